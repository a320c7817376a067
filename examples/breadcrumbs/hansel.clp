; Hansel leaves tuples along his way, closes the ford behind him, and carries a satchel.

(use "story.clp")

(defgoal journey () (at-start))

(defplan journey
  (for (journey))
  =>
  (bag satchel)
  (out (food bread) :space satchel)
  (achieve (walk-to oak))
  (out (food apple) :space satchel)
  (narrate "picks an apple for his satchel")
  (achieve (walk-to ford))
  (region caution :radius 2.5)
  (narrate "finds the ford in flood, and marks it")
  (achieve (walk-to well))
  (wait 60)
  (out (safe) :space caution)
  (narrate "sees the water fall")
  (achieve (walk-to cottage))
  (out (end-of-trail) :at (self))
  (rd (arrived ?who) :within 2)
  (bag satchel :on ?who)
  (narrate "hands " ?who " the satchel"))

(defplan walk-to
  (for (walk-to ?place))
  (place (name ?place) (x ?x) (y ?y))
  =>
  (race
    (do (move-to ?x ?y))
    (while TRUE (wait 5) (achieve (drop-crumb))))
  (achieve (drop-crumb))
  (narrate "reaches the " ?place))

; The birds eat it after five minutes.
(defplan drop-crumb
  (for (drop-crumb))
  (position (x ?x) (y ?y))
  =>
  (out (crumb ?x ?y) :at ?x ?y :for 300))

(deftest drops-a-crumb-every-five-seconds-of-a-walk
  (abandon (journey))
  (perceive (position (x 1) (y 2)) (place (name oak) (x 9) (y 9)))
  (on (action (move-to 9 9)) (wait 7) (perceive (position (x 9) (y 9))))
  (adopt (walk-to oak))
  (expect (message space request (out (crumb 1 2))) :within 5)
  (expect (message space request (out (crumb 9 9))) :within 2)
  (expect (print "reaches the oak")))

(deftest hands-over-the-satchel-at-the-end
  (scenario)
  (expect (print "finds the ford in flood"))
  (expect (print "hands gretel the satchel") :within 300))
