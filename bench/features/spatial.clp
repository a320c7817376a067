; A tuple is put at a place among others, and taken by range.
(defplan fill (for (fill-spatial ?n)) => (out (trail ?n) :at (mod ?n 100) (+ 2 (div ?n 100))))
(defplan work (for (work-spatial ?i)) =>
  (out (trail ?i) :at (index) 0)
  (in (trail ?n) :within 0.4 :at (index) 0))
