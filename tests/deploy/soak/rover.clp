; Moves from node to node with a token from the space, and writes to the auditor from each.

(use "answers.clp" reckoning)

(defbelief stub (slot from) (slot number))
(defgoal tour (?legs) (public))

(defplan carry-tokens (for (tour ?legs))
  =>
  (loop-for-count ?legs
    (in (token ?id ?trips))
    (migrate (one-of watch folk stage services))
    (out (token ?id (+ ?trips 1)))
    (tally-up tours 1)
    (tell auditor (stub (from (self)) (number (tally-of tours))))
    (wait 0.3))
  (rd-count (token ? ?)))
