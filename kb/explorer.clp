; Roams, values what it sees, and auctions it among its crew of gatherers. It carries nothing.

(use wanderer)
(use foraging)

(deftrait crew-size (default 6) (range 1 100))
; How many seconds pass before it offers a find again.
(deftrait patience (default 60) (range 1 1000000))

(defevent awarded (slot id) (slot kind) (slot value) (slot x) (slot y) (slot to))

; The gatherers that it has heard, the latest first.
(defbelief crew (multislot names) (key))
(deffacts explorer (crew))

(defrule hire
  (heard (from ?name) (what for-hire))
  =>
  (holds (crew (names $?names)))
  (bind ?names (create$ ?name (delete-member$ ?names ?name)))
  (assert (crew (names (subseq$ ?names 1 (round (dna crew-size)))))))

(defgoal offer-find (?id ?kind ?value ?x ?y)
  (when (sees (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y) (portable TRUE))
        (test (and (numberp ?value) (> ?value 0)))
        (crew (names ? $?)))
  (background) (repeat (dna patience)) (cooldown (dna patience)))

; The pause spreads out finds that are seen together, so that each bid allows for the last award.
(defplan hold-an-auction (for (offer-find ?id ?kind ?value ?x ?y))
  (crew (names $?crew))
  =>
  (wait (/ (random 0 20) 10))
  (out (unclaimed ?id) :once :for 600)
  (if (not (rdp (unclaimed ?id))) then (return))
  (try (bind ?winner (auction ?crew (take-on ?id ?kind ?value ?x ?y)))
       (assert (awarded (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y) (to ?winner)))))

(defgoal look-round ()
  (when (strolled)))

(defplan turn-about (for (look-round))
  =>
  (try (loop-for-count 3 (do (turn 90)))))

; Now and then it comes home, to hear who is out of work.
(defgoal check-in ()
  (at-start) (repeat 180))

(defplan listen-at-home (for (check-in))
  (home)
  =>
  (achieve (go-home))
  (try (within 10 (wait-until (heard (what for-hire))))))

(deftest auctions-a-find-among-those-that-it-has-heard
  (on (message ann cfp) (reply propose 9))
  (on (message bob cfp) (reply propose 4))
  (on (message bob accept-proposal) (reply inform))
  (perceive (heard (from ann) (what for-hire)) (heard (from bob) (what for-hire)))
  (perceive (sees (id r1) (kind ruby) (value 20) (x 3) (y 4) (portable TRUE)))
  (expect (message space request (out (unclaimed r1))))
  (expect (message ann reject-proposal))
  (expect (belief (awarded (id r1) (to bob)))))

(deftest keeps-the-latest-in-a-small-crew
  (dna crew-size 2)
  (perceive (heard (from ann) (what for-hire)))
  (perceive (heard (from bob) (what for-hire)))
  (perceive (heard (from cat) (what for-hire)))
  (expect (holds (crew (names cat bob)))))

(deftest offers-nothing-that-is-worthless-or-fixed
  (perceive (heard (from ann) (what for-hire)))
  (perceive (sees (id s1) (kind stone) (value 0) (portable TRUE))
            (sees (id w1) (kind well) (value 9) (portable FALSE)))
  (forbid (goal (offer-find ? ? ? ? ?)) :for 120))

(deftest listens-at-home-and-then-looks-round-after-a-stroll
  (assert (home (x 5) (y 6)))
  (expect (action (move-to 5 6)))
  (expect (belief (strolled)))
  (expect (action (turn 90))))
