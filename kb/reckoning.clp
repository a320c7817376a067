; Small sums and draws that many minds need.

(deffunction distance (?x1 ?y1 ?x2 ?y2)
  (sqrt (+ (** (- ?x2 ?x1) 2) (** (- ?y2 ?y1) 2))))

(deffunction between (?least ?most)
  (+ ?least (* (- ?most ?least) (/ (random 0 999999) 1000000))))

(deffunction chance (?probability)
  (< (between 0 1) ?probability))

(deffunction one-of ($?choices)
  (nth$ (random 1 (length$ ?choices)) ?choices))

(deftest measures-distance-in-a-straight-line
  (score paces (distance 1 1 4 5))
  (expect (score paces 5)))

(deftest draws-within-the-bounds-and-by-the-odds
  (progn
    (bind ?hits 0)
    (loop-for-count 1000
      (if (chance 0.25) then (bind ?hits (+ ?hits 1)))
      (if (or (not (<= 2 (between 2 3) 3)) (chance 0) (not (chance 1))) then (assert (stray)))
      (assert (drawn (one-of a b))))
    (assert (hits ?hits)))
  (expect (holds (hits ?n&:(< 200 ?n 300)) (drawn a) (drawn b) (not (stray)))))
