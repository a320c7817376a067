; Keeps a daily routine: what to do, and where, from each hour of the day.

(use places)

; Seconds of game time in a day, and the hour at which the game begins.
(deftrait day-length (default 1440) (range 1 1000000000))
(deftrait first-hour (default 8) (range 0 24))

(defbelief routine (slot from (type NUMBER) (range 0 24)) (slot do) (slot at) (key from))
(defbelief clock (slot day) (slot hour) (key))
(defbelief duty (slot do) (slot at) (key))
(defevent began (slot do) (slot at))

(deffunction hours-passed ()
  (+ (dna first-hour) (/ (* 24 (now)) (dna day-length))))

(deffunction hours-since (?then ?hour)
  (mod (+ 24 (- ?hour ?then)) 24))

(defgoal keep-time ()
  (at-start) (background) (repeat))

; The extra microseconds keep rounding from waking it just short of the hour.
(defplan strike-the-hour (for (keep-time))
  =>
  (bind ?hours (integer (hours-passed)))
  (assert (clock (day (+ 1 (div ?hours 24))) (hour (mod ?hours 24))))
  (wait (+ 2e-6 (* (- (+ ?hours 1) (hours-passed)) (/ (dna day-length) 24)))))

(defrule follow-the-routine
  (clock (hour ?hour))
  (routine (from ?from) (do ?activity) (at ?place))
  (not (routine (from ?other&:(< (hours-since ?other ?hour) (hours-since ?from ?hour)))))
  =>
  (assert (duty (do ?activity) (at ?place))))

(defgoal attend (?activity ?place)
  (during (duty (do ?activity) (at ?place))) (repeat 1) (layer -1))

(defplan go-and-get-on-with-it (for (attend ?activity ?place))
  (exists (place))
  =>
  (achieve (go-to ?place))
  (assert (began (do ?activity) (at ?place)))
  (while TRUE (achieve (spend-time ?activity ?place)) (wait 0.5)))

; Any plan of the author's goes first.
(defplan hang-about (for (spend-time ? ?place))
  (cost 1000)
  =>
  (achieve (linger ?place)))

(deftest goes-where-the-hour-says-day-after-day
  (dna day-length 240)
  (assert (routine (from 6) (do work) (at mill)) (routine (from 22) (do sleep) (at hut)))
  (perceive (place (name mill) (x 9) (y 9)) (place (name hut) (x 1) (y 1)))
  (expect (action (move-to 9 9)))
  (expect (belief (began (do work))))
  (expect (plan hang-about))
  (forbid (action (move-to 1 1)) :for 138)
  (expect (action (move-to 1 1)) :within 2)
  (expect (holds (clock (day 2) (hour 5)) (duty (do sleep))) :within 80)
  (expect (belief (began (do work))) :within 12))

(deftest before-the-first-entry-keeps-to-the-last-of-yesterday
  (dna first-hour 3)
  (assert (routine (from 6) (do work) (at mill)) (routine (from 22) (do sleep) (at hut)))
  (expect (goal (attend sleep hut)) :within 1))
