; An NPC that has a home, and can go back to it.
;
; Home is what the scenario's beliefs say, or else the place named home, or else where it was born.

(use b2b)

(defbelief home (slot x (type NUMBER)) (slot y (type NUMBER)) (key))

(defgoal settle ()
  (at-start) (background)
  (achieved (home)))

(defplan settle-down (for (settle))
  (or (place (name home) (x ?x) (y ?y))
      (and (position (x ?x) (y ?y)) (not (place (name home)))))
  =>
  (assert (home (x ?x) (y ?y))))

(defplan walk-home (for (go-home))
  (home (x ?x) (y ?y))
  =>
  (do (move-to ?x ?y)))

(deftest settles-at-the-place-named-home
  (perceive (position (x 1) (y 1)) (place (name home) (x 7) (y 8)))
  (adopt (go-home))
  (expect (action (move-to 7 8))))

(deftest settles-where-it-was-born-if-no-place-is-home
  (perceive (position (x 1) (y 2)) (place (name well) (x 7) (y 8)))
  (expect (holds (home (x 1.0) (y 2.0)))))

(deftest keeps-a-home-that-it-was-given
  (assert (home (x 3) (y 4)))
  (perceive (place (name home) (x 7) (y 8)))
  (forbid (plan settle-down) :for 10))
