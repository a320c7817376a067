; A rule joins a new fact with one of those held, and its conclusion goes with its support.
(defbelief owns (slot thing))
(defbelief missing (slot thing))
(defrule worry (logical (owns (thing ?t)) (missing (thing ?t))) => (assert (worried ?t)))
(defplan fill (for (fill-rules ?n)) => (assert (owns (thing ?n))))
(defplan work (for (work-rules ?i)) =>
  (assert (owns (thing 1)))
  (bind ?missing (assert (missing (thing 1))))
  (wait-until (worried 1))
  (retract ?missing))
