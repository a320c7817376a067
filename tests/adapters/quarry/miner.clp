; It walks from far away up to an observer, and there asks twice to blast.
(use b2b)
(defbelief powder (slot kegs) (key) (shown 1))
(deffacts stock (powder (kegs 9)))
(defaction blast (?site) (needs (powder (kegs ?n))) (duration 0.5) (approve 1) (rollback))

(defgoal work () (public))
(defplan work (for (work)) =>
  (do (move-to 50 0))
  (try (do (blast pit)))
  (bind ?first (failure-reason))
  (try (do (blast hill)))
  (return (str-cat ?first " " (failure-reason))))
