; The host is told a belief, which replaces one of those that it holds.
(defbelief rumour (slot about) (slot n) (key about) (public))
(defplan fill (for (fill-tell ?n)) => (tell host (rumour (about ?n))))
(defplan work (for (work-tell ?i)) => (tell host (rumour (about (index)) (n ?i))))
