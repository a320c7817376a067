; Bids for what explorers find, fetches it, and drops it at home, where there must be a depot.
;
; A rationality of 1 brings the most valuable first, 0 brings any, and -1 brings the least valuable.

(use foraging)

; How many seconds a find may wait its turn.
(deftrait memory (default 120) (range 1 1000000))
; It makes no bid for a find that would wait behind this many.
(deftrait workload (default 3) (range 1 1000))

; The finds that it has won, and the one that it is fetching.
(defbelief resource (slot id) (slot kind) (slot value) (slot x) (slot y)
  (key id) (forget-after (dna memory)))
(defbelief errand (slot id) (slot kind) (slot value) (slot x) (slot y) (key))

(defevent delivered (slot id) (slot kind) (slot value))
(defevent missed (slot id) (slot kind) (slot reason))

(deffunction finds-before (?value)
  (length$ (find-all-facts ((?won resource)) (>= (* (dna rationality) (- ?won:value ?value)) 0))))

(defbid (take-on ?id ?kind ?value ?x ?y)
  (position (x ?here-x) (y ?here-y))
  (bind ?load (finds-before ?value))
  (test (< ?load (dna workload)))
  => (* (+ 1 ?load) (+ 1 (distance ?here-x ?here-y ?x ?y))))

(defplan accept (for (take-on ?id ?kind ?value ?x ?y))
  =>
  (adopt (claim ?id ?kind ?value ?x ?y)))

(defgoal claim (?id ?kind ?value ?x ?y) (background))

; The tuple goes back by itself, however this plan or this NPC ends.
(defplan hold-the-claim (for (claim ?id ?kind ?value ?x ?y))
  =>
  (if (inp (unclaimed ?id) :hold) then
    (assert (resource (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y)))
    (wait-until (not (resource (id ?id))) (not (errand (id ?id))))))

(defgoal gather ()
  (at-start) (repeat))

(defplan collect (for (gather))
  (cost (/ 1 (max ?value 0.001)))
  (home)
  (not (carrying))
  ?find <- (resource (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y))
  =>
  (assert (errand (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y)))
  (if (not (try (do (move-to ?x ?y)) (do (pick-up ?id)))) then
    (assert (missed (id ?id) (kind ?kind) (reason (failure-reason)))))
  (retract ?find)
  (finally (if (holds ?errand <- (errand) (not (carrying))) then (retract ?errand))))

(defplan carry-home (for (gather))
  (carrying (id ?id) (kind ?kind))
  =>
  (achieve (go-home))
  (bind ?depot (do (drop ?id)))
  (if (holds ?errand <- (errand (id ?id) (value ?value)))
    then (retract ?errand) else (bind ?value 0))
  (if (eq ?depot TRUE) then (fail no-depot-at-home))
  (score delivered 1)
  (score value ?value)
  (assert (delivered (id ?id) (kind ?kind) (value ?value)))
  (do (say for-hire)))

(defgoal seek-work ()
  (at-start) (repeat (random 3 8)) (layer -1))

(defplan call-from-home (for (seek-work))
  (home)
  =>
  (achieve (go-home))
  (do (say for-hire)))

(deftest wins-a-find-and-brings-it-home
  (perceive (position (x 0) (y 0)))
  (on (action (pick-up ?id)) (perceive (carrying (id ?id) (kind ruby))))
  (on (action (drop ?id)) (perceive (not (carrying (id ?id)))) (return storehouse))
  (out (unclaimed r1))
  (receive scout cfp (take-on r1 ruby 20 3 4))
  (expect (message scout propose 6))
  (receive scout accept-proposal (take-on r1 ruby 20 3 4))
  (expect (action (move-to 3 4)))
  (expect (action (pick-up r1)))
  (expect (action (move-to 0 0)))
  (expect (score value 20))
  (expect (action (say for-hire))))

(deftest leaves-a-find-that-another-has-claimed
  (perceive (position (x 0) (y 0)))
  (receive scout request (take-on r1 ruby 20 3 4))
  (forbid (action (pick-up ?)) :for 60))

(deftest a-rational-one-fetches-the-best-first
  (assert (home (x 0) (y 0))
          (resource (id m1) (value 1) (x 1) (y 1)) (resource (id r1) (value 20) (x 9) (y 9)))
  (expect (action (pick-up r1)))
  (expect (action (pick-up m1))))

(deftest a-contrary-one-fetches-the-worst-first
  (dna rationality -1)
  (assert (home (x 0) (y 0))
          (resource (id m1) (value 1) (x 1) (y 1)) (resource (id r1) (value 20) (x 9) (y 9)))
  (expect (action (pick-up m1)))
  (expect (action (pick-up r1))))

(deftest gives-up-a-find-that-has-gone
  (assert (home (x 0) (y 0)) (resource (id r1) (value 20) (x 9) (y 9)))
  (on (action (pick-up r1)) (fail gone))
  (expect (belief (missed (id r1) (reason gone))))
  (expect (holds (not (resource)) (not (errand)))))

(deftest makes-no-bid-when-it-has-enough-to-do
  (dna workload 1)
  (perceive (position (x 0) (y 0)))
  (assert (resource (id r1) (value 20) (x 9) (y 9)))
  (receive scout cfp (take-on m1 mushroom 1 3 4))
  (expect (message scout refuse)))
