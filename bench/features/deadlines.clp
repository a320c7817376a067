; One goal is chosen from a queue of goals with deadlines, and another joins it.
(defbelief may-deliver)
(defgoal deliver (?n) (deadline (+ 100000 (mod (* ?n 7919) 10007))))
(defplan deliver (for (deliver ?)) => (wait-until ?leave <- (may-deliver)) (retract ?leave))
(defplan fill (for (fill-deadlines ?n)) => (adopt (deliver ?n)))
(defplan work (for (work-deadlines ?i)) =>
  (adopt (deliver ?i))
  (assert (may-deliver))
  (wait-until (not (may-deliver))))
(defplan clear (for (clear-deadlines)) => (abandon (deliver ?)))
