; A tuple is put among others, and taken.
(defplan fill (for (fill-tuples ?n)) => (out (job 0 ?n)))
(defplan work (for (work-tuples ?i)) => (bind ?me (index)) (out (job ?me ?i)) (in (job ?me ?n)))
