; A belief fades, beside others that will later.
(defbelief glimpse (slot n) (forget-after 0.001))
(defbelief memory (slot n) (forget-after 1000000))
(defplan fill (for (fill-fading ?n)) => (assert (memory (n ?n))))
(defplan work (for (work-fading ?i)) => (assert (glimpse (n ?i))) (wait-until (not (glimpse))))
