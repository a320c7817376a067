; Sends the rovers out, and when they are back counts everything and everyone. soak.py reads it.

(use b2b)

(defbelief stub (slot from) (slot number) (public))
(defbelief last-stub (slot from) (slot number) (key from))
(defbelief grudge (slot against))
(defgoal tour (?legs))
(defgoal roll-call ())

(defrule check-stub ?stub <- (stub (from ?rover) (number ?number))
  =>
  (retract ?stub)
  (bind ?due (if (holds (last-stub (from ?rover) (number ?last))) then (+ ?last 1) else 1))
  (if (<> ?number ?due) then (printout t "WRONG " ?rover " sent " ?number " for " ?due crlf))
  (assert (last-stub (from ?rover) (number ?number))))

; Wolves of one litter write in no fixed order. If none is missing or doubled, n add up to n(n+1)/2.
(defevent cub (slot number) (public))
(defglobal ?*cubs* = 0 ?*cub-sum* = 0)
(defrule count-cub (cub (number ?number))
  => (bind ?*cubs* (+ ?*cubs* 1)) (bind ?*cub-sum* (+ ?*cub-sum* ?number)))

(defgoal audit () (at-start))

(defplan keep-auditing (for (audit))
  =>
  (loop-for-count (?id 10) (out (token ?id 0)))
  (tell shopkeeper (grudge (against phantom)))
  (bind ?everyone (create$ (members guard) (members farmer) (members fisher) (members weaver)
                           (members shopkeeper) (members player) (members rover)))
  (loop-for-count (?number 1000000000)
    (if (not (try (within 120 (request (members rover) (tour 8)))))
     then (printout t "FAILED " ?number " tour " (failure-reason) crlf))
    (foreach ?name ?everyone
      (if (try (bind ?account (request ?name (roll-call))))
       then (printout t "ACCOUNT " ?number " " ?name ?account crlf)
       else (printout t "FAILED " ?number " " ?name " " (failure-reason) crlf)))
    (try (achieve (sum-up ?number)))
    (wait 1)))

(defplan sum-up (for (sum-up ?number))
  =>
  (rd-all (token ?ids ?trips))
  (bind ?remembers (ask shopkeeper (grudge (against phantom))))
  (bind ?heads 0)
  (foreach ?kind (create$ guard farmer fisher weaver shopkeeper player rover)
    (bind ?heads (+ ?heads (length$ (members ?kind)))))
  (printout t "AUDIT " ?number " time=" (integer (now)) " heads=" ?heads
              " cubs=" ?*cubs* " cub-sum=" ?*cub-sum*
              " wolves=" (length$ (members wolf)) " tokens=" (length$ ?ids)
              " ids=" (+ 0 0 (expand$ ?ids)) " trips=" (+ 0 0 (expand$ ?trips))
              " remembers=" (if ?remembers then 1 else 0) crlf))
