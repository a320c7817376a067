; A `when` on a query gains an answer, and loses it.
(defbelief armed (slot who))
(defbelief hostile (slot who))
(defquery threat (?who) (hostile (who ?who)) (armed (who ?who)))
(defgoal shun (?who) (when (threat ?who)) (background))
(defplan shun (for (shun ?who)) (test (= ?who 0)) ?foe <- (hostile (who 0)) => (retract ?foe))
(defplan ignore (for (shun ?)) =>)
(defplan fill (for (fill-when-query ?n)) => (assert (armed (who ?n)) (hostile (who ?n))))
(defplan work (for (work-when-query ?)) =>
  (assert (armed (who 0)) (hostile (who 0)))
  (wait-until (not (hostile (who 0)))))
