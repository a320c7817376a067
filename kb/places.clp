; Gets about by the names of places.

(use b2b)
(use reckoning)

(defgoal go-to (?place))
(defgoal linger (?place))

(defplan walk-to-a-place (for (go-to ?place))
  (place (name ?place) (x ?x) (y ?y))
  =>
  (do (move-to ?x ?y)))

; The stereotypes carry on when a walk fails, so without the note a misspelt name would go unseen.
(defplan own-up-to-an-unknown-place (for (go-to ?place))
  (cost 1000)
  (test (not (failure-reason)))
  (exists (place))
  (not (place (name ?place)))
  =>
  (printout wwarning "there is no place '" ?place "' to go to" crlf)
  (fail unknown-place))

; It does not know the map, so there may be no way to the spot.
(defplan step-about-and-pause (for (linger ?place))
  (place (name ?place) (x ?x) (y ?y))
  =>
  (try (do (move-to (+ ?x (between -2 2)) (+ ?y (between -2 2)))))
  (wait (between 2 6)))

(defquery nearest-place (?x ?y ?place)
  (place (name ?place) (x ?px) (y ?py))
  (not (and (place (x ?qx) (y ?qy))
            (test (< (distance ?x ?y ?qx ?qy) (distance ?x ?y ?px ?py))))))

(deftest walks-to-a-place-by-its-name
  (perceive (place (name well) (x 3) (y 4)) (place (name inn) (x 9) (y 9)))
  (adopt (go-to inn))
  (expect (action (move-to 9 9))))

(deftest fails-for-a-place-that-is-not-there
  (perceive (place (name well) (x 3) (y 4)))
  (adopt (go-to wel))
  (expect (failure (go-to wel) unknown-place)))

(deftest lingers-though-there-is-no-way-to-the-spot
  (on (action (move-to ? ?)) (fail unreachable))
  (perceive (place (name well) (x 3) (y 4)))
  (adopt (linger well))
  (expect (success (linger well)) :within 6))

(deftest names-the-nearest-place
  (perceive (place (name well) (x 3) (y 4)) (place (name inn) (x 9) (y 9)))
  (wait 1)
  (if (holds (nearest-place 7 7 ?place)) then (assert (nearest ?place)))
  (expect (holds (nearest inn))))
