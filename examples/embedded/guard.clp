; A guard walks its round until it hears something.
(use b2b)

(defgoal patrol () (at-start) (repeat))
(defplan patrol (for (patrol)) =>
  (do (move-to 10 0))
  (do (move-to 0 0)))

(defgoal investigate (?x ?y) (when (heard (x ?x) (y ?y))) (layer 1))
(defplan investigate (for (investigate ?x ?y)) =>
  (printout t "Who goes there?" crlf)
  (do (move-to ?x ?y))
  (printout t "Only a cat." crlf))

(deftest leaves-its-round-for-a-noise
  (expect (action (move-to 10 0)))
  (perceive (heard (x 3) (y 4)))
  (expect (action (move-to 3 4)))
  (expect (print "Only a cat.")))
