; A lock is taken and put back, while others wait for it and for a tuple that has not come.
(defgoal await-turn (?n) (background))
(defplan await-turn (for (await-turn ?n)) => (in (lock) (ticket ?n)))
(defplan fill (for (fill-waiters ?n)) => (adopt (await-turn (- 0 ?n))))
(defplan work (for (work-waiters ?)) =>
  (bind ?me (index))
  (if (= ?me 1) then (out (lock) :once))
  (out (ticket ?me))
  (in (lock) (ticket ?me))
  (out (lock)))
