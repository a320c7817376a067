; Gretel goes from crumb to crumb, and stops in any region until it is safe.

(use "story.clp")

(defgoal follow () (at-start) (resume))

(defplan follow
  (for (follow))
  =>
  (wait 20)
  (narrate "sets out")
  (while (not (rdp (end-of-trail) :within 1.5))
    (in (crumb ?x ?y) :within 3)
    (do (move-to ?x ?y))
    (score crumbs 1)
    (narrate "picks up a crumb at " (round ?x) ", " (round ?y)))
  (out (arrived (self)) :at (self))
  ; This waits until a bag with food in it is in her own hands.
  (in (food ?first) (food ?second) :tag bag :within 0)
  (narrate "shares the " ?first " and the " ?second))

; A higher layer, so that it suspends the walk.
(defgoal take-care (?region)
  (when (entered-region (name ?region)))
  (layer 1))

(defplan take-care
  (for (take-care ?region))
  =>
  (narrate "stops in the " ?region " region")
  (rd (safe) :space ?region)
  (narrate "reads that it is safe, and goes on"))

(deftest follows-the-nearest-crumbs-and-is-handed-the-food
  (scenario)
  (forbid (action (move-to ? ?)) :for 19)
  (expect (score crumbs 1))
  (expect (print "shares the bread and the apple") :within 300))

(deftest waits-in-a-region-until-it-is-safe
  (assert (entered-region (name swamp)))
  (expect (print "stops in the swamp region"))
  (forbid (success (take-care swamp)) :for 30)
  (out (safe) :space swamp)
  (expect (success (take-care swamp)) :within 0))
