; Strolls about its home whenever it has nothing better to do.

(use homing)

; How far from home it dares to go, along x and along y.
(deftrait roaming (default 20) (range 0 1000000))

(defevent strolled (slot x) (slot y))

(deffunction draw-near (?middle ?least ?most)
  (bind ?low (max ?least (- ?middle (dna roaming))))
  (bind ?high (min ?most (+ ?middle (dna roaming))))
  (+ ?low (* (- ?high ?low) (/ (random 0 1000) 1000))))

(defquery spot-near-home (?x ?y)
  (home (x ?home-x) (y ?home-y))
  (bounds (min-x ?min-x) (min-y ?min-y) (max-x ?max-x) (max-y ?max-y))
  (bind ?x (draw-near ?home-x ?min-x ?max-x))
  (bind ?y (draw-near ?home-y ?min-y ?max-y)))

(defquery spot-near-home (?x ?y)
  (home (x ?home-x) (y ?home-y))
  (not (bounds))
  (bind ?x (draw-near ?home-x -1e9 1e9))
  (bind ?y (draw-near ?home-y -1e9 1e9)))

(defgoal wander ()
  (at-start) (repeat 0.5) (layer -1))

; It does not know the map, so there may be no way to the spot.
(defplan stroll (for (wander))
  (spot-near-home ?x ?y)
  =>
  (if (try (do (move-to ?x ?y))) then
    (assert (strolled (x ?x) (y ?y)))))

(deftest strolls-no-further-than-it-dares
  (dna roaming 2)
  (assert (home (x 10) (y 10)))
  (forbid (holds (strolled (x ?x) (y ?y)) (test (> (max (abs (- ?x 10)) (abs (- ?y 10))) 2))))
  (expect (belief (strolled)))
  (wait 60))

(deftest stays-within-the-world
  (assert (home (x 0) (y 0)))
  (perceive (bounds (min-x 0) (min-y 0) (max-x 3) (max-y 3)))
  (forbid (holds (strolled (x ?x) (y ?y)) (test (not (and (<= 0 ?x 3) (<= 0 ?y 3))))))
  (expect (belief (strolled)))
  (wait 60))

(deftest tries-elsewhere-when-there-is-no-way
  (assert (home (x 0) (y 0)))
  (on (action (move-to ? ?)) (fail unreachable))
  (forbid (belief (strolled)))
  (expect (action (move-to ? ?)))
  (expect (action (move-to ? ?)) :within 1))
