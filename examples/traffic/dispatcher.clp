; Warns the motorists, and finds an ambulance for each of the injured.
(use "highway.clp")

(defgoal close (?road) (during (emergency (road ?road))) (background))
(defplan warn-the-motorists (for (close ?road))
  =>
  (narrate "The " ?road " is blocked.")
  (tell motorists (blocked (road ?road)))
  (wait-until (not (emergency (road ?road))))
  (finally
    (narrate "The " ?road " is clear.")
    (untell motorists (blocked (road ?road)))))

(defgoal send-help (?victim) (when (emergency (victim ?victim))) (background))
(defplan ask-until-one-is-free (for (send-help ?victim))
  =>
  (while (not (try (auction (members medic) (rescue ?victim))))
    (wait 5)))

(deftest has-both-tourists-taken-to-hospital
  (scenario)
  (expect (print "The highway is blocked.") :within 100)
  (expect (print "The highway is clear.") :within 200)
  (expect (success (send-help tourist-2)) :within 100))
