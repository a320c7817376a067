; The brain only says where to go. The body steps round the others, and finds another way when
; the gate closes.
(use b2b)

(defgoal commute () (at-start))
(defplan cross-to-the-other-hall (for (commute))
  (position (x ?x) (y ?y))
  (bounds (max-x ?width))
  =>
  (wait (* 0.8 (index)))
  (do (move-to (- ?width ?x) ?y))
  (score arrived 1))

(deftest crosses-to-the-spot-opposite
  (perceive (position (x 3) (y 4)) (bounds (max-x 43)))
  (expect (action (move-to 40 4)))
  (expect (score arrived 1)))
