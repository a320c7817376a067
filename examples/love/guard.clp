; Walks about until he sees the thief.

(use b2b)

(defgoal patrol () (at-start) (repeat 1))

(defplan walk-a-beat (for (patrol))
  =>
  (do (move-to (random 60 740) (random 60 540))))

(defgoal chase (?who) (when (sees (id ?who))) (layer 1) (cooldown 3))

(defplan give-chase (for (chase ?who))
  =>
  (printout t "Stop, " ?who "!" crlf)
  (if (try (do (approach ?who)))
    then (printout t "Got you." crlf)
    else (printout t "He has got away." crlf)))

(deftest chases-the-thief-and-goes-back-to-his-beat
  (on (action (approach thief)) (wait 2) (fail gone))
  (expect (action (move-to ? ?)))
  (perceive (sees (id thief)))
  (expect (print "He has got away."))
  (expect (action (move-to ? ?))))
