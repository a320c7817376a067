; Each of two beliefs drives the other out.
(defbelief alive (slot who))
(defbelief dead (slot who))
(defconflict life (alive (who ?who)) (dead (who ?who)))
(defplan fill (for (fill-conflicts ?n)) => (assert (alive (who ?n))))
(defplan work (for (work-conflicts ?)) =>
  (assert (dead (who 1)) (alive (who 1)))
  (if (holds (dead (who 1))) then (fail kept)))
