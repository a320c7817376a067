; One of many plans is chosen by the goal's argument. The benchmark writes those for `say-line`.
(defplan work (for (work-plans ?i)) => (achieve (say-line (+ 1 (mod (* ?i 7) ?*load*)))))
