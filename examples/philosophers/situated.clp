; The chopsticks are tuples on the table, and each chair knows which two it stands between.

(use "dining.clp")

(defrule arrive => (adopt (dine chair)))

; Both are taken or neither, so there is no deadlock. :hold puts them back when the plan ends.
(defplan have-meal
  (for (have-meal ?chair))
  =>
  (bind ?since (now))
  (rd (between ?left ?right) :space ?chair)
  (in (chopstick ?left) (chopstick ?right) :space table :hold)
  (achieve (eat (sym-cat "chopstick " ?left) ?right ?since)))

(deftest eats-only-once-both-chopsticks-are-free
  (abandon (dine ?))
  (out (between 1 2) :space chair-1)
  (out (chopstick 1) :space table)
  (adopt (have-meal chair-1))
  (forbid (plan eat) :for 30)
  (out (chopstick 2) :space table)
  (expect (print "eats with chopstick 1 and 2, after waiting 30 s")))

(deftest sits-down-and-eats-among-the-others
  (scenario)
  (expect (print "sits down on chair"))
  (expect (score meals 1) :within 120))
