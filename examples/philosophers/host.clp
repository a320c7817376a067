; The host lays both tables.

(defgoal lay-tables () (at-start))

(defplan lay-tables
  (for (lay-tables))
  =>
  (bind ?chairs (nearby 5 chair :at table))
  (foreach ?chair ?chairs
    (out (chopstick ?chair-index) :space table)
    (out (between ?chair-index (+ 1 (mod ?chair-index (length$ ?chairs)))) :space ?chair))
  (foreach ?chopstick (nearby 20 chopstick)
    (out (unused ?chopstick) :space ?chopstick))
  (foreach ?seat (create$ ?chairs (nearby 20 stool))
    (out (vacant ?seat) :space ?seat))
  (printout t "Dinner is served" crlf))

(deftest lays-both-tables
  (scenario)
  (expect (message space request (out (chopstick 5))))
  (expect (message space request (out (vacant stool-5))))
  (expect (print "Dinner is served")))
