; Moves from node to node with a token from the space, and writes to the auditor from each.

(use "answers.clp" reckoning)

(defbelief stub (slot from) (slot number))
(defgoal tour (?legs) (public))

(defplan carry-and-put-back (for (carry ?id ?trips))
  =>
  (migrate (one-of watch folk stage services))
  (finally (out (token ?id (+ ?trips 1)))))

(defplan carry-tokens (for (tour ?legs))
  =>
  (loop-for-count ?legs
    (in (token ?id ?trips))
    (achieve (carry ?id ?trips))
    (tally-up tours 1)
    (tell auditor (stub (from (self)) (number (tally-of tours))))
    (wait 0.3))
  (rd-count (token ? ?)))
