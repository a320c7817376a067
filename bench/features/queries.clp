; A query joins two of the beliefs held.
(defbelief parent (slot of) (slot is))
(defquery grandparent (?of ?is) (parent (of ?of) (is ?mid)) (parent (of ?mid) (is ?is)))
(defplan fill (for (fill-queries ?n)) => (assert (parent (of ?n) (is (+ ?n 1)))))
(defplan work (for (work-queries ?)) =>
  (assert (parent (of 0) (is 1)) (parent (of 1) (is 2)))
  (if (not (holds (grandparent 0 ?who))) then (fail unanswered)))
