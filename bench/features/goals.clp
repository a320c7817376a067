; A goal is triggered, chosen and achieved, beside others that wait for a belief.
(defbelief chore (slot n))
(defgoal tidy (?n) (when (chore (n ?n))) (achieved (not (chore (n ?n)))))
(defplan tidy (for (tidy ?n)) (test (> ?n 0)) ?chore <- (chore (n ?n)) => (retract ?chore))
(defplan fill (for (fill-goals ?n)) => (assert (chore (n (- 0 ?n)))))
(defplan work (for (work-goals ?i)) => (assert (chore (n ?i))) (wait-until (not (chore (n ?i)))))
