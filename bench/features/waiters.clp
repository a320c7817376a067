; A lock is taken and put back, while others wait for it and for a tuple that has not come.
; Twenty NPCs share each lock, since they can only pass it on one after another.
(defgoal await-turn (?n) (background))
(defplan await-turn (for (await-turn ?n)) => (in (lock 0) (ticket ?n)))
(defplan fill (for (fill-waiters ?n)) => (adopt (await-turn (- 0 ?n))))
(defplan work (for (work-waiters ?)) =>
  (bind ?me (index))
  (bind ?door (div (- ?me 1) 20))
  (if (= 1 (mod ?me 20)) then (out (lock ?door) :once))
  (out (ticket ?me))
  (in (lock ?door) (ticket ?me))
  (out (lock ?door)))
