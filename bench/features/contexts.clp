; One of many plans is chosen by a belief. The benchmark writes those for `behave-as-told`.
(defbelief mood (slot n) (key))
(defplan work (for (work-contexts ?i)) =>
  (assert (mood (n (+ 1 (mod (* ?i 7) ?*load*)))))
  (achieve (behave-as-told)))
