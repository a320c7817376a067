; `sender` tells 100,000 numbers, and `receiver` complains of any that is out of turn.
(defevent number (slot n) (slot text) (public))
(defglobal ?*last* = 0)

(defgoal count-up ())
(defplan count-up (for (count-up)) =>
  (loop-for-count (?n 1 100000)
    (tell receiver (number (n ?n) (text "<a & \"b\">")))
    (if (= ?n 50000) then (in (go-on))))
  (request receiver (sum-up))
  (stop-run))

(defrule check (number (n ?n) (text "<a & \"b\">")) =>
  (if (<> ?n (+ ?*last* 1)) then (printout t "wrong: " ?n " after " ?*last* crlf))
  (bind ?*last* ?n)
  (if (= ?n 1000) then (printout t "under way" crlf)))

(defgoal release ())
(defplan release (for (release)) => (out (go-on)))

(defgoal sum-up () (public))
(defplan sum-up (for (sum-up)) => (printout t "got " ?*last* crlf))
