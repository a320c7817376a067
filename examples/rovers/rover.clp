; A rover images each site and brings a sample from it to the lander. How is up to the planner.
(use b2b "rovers.pddl")

; What the player sees of a rover depends on how near the satellite is.
(defbelief holding (slot site) (key) (shown 1))
(defbelief battery (slot level) (key) (shown 2))

(defrule notice-the-satellite (detail (level ?level))
  =>
  (printout t "The satellite is " (nth$ (+ ?level 1) (create$ away near overhead)) "." crlf))

(deffacts charged (battery (level 3)) (next 0 1) (next 1 2) (next 2 3))

; The cost of a drive. Where there is no track there is no cost, and so no drive.
(defquery distance (?from ?to ?length)
  (or (track ?from ?to) (track ?to ?from))
  (place (name ?from) (x ?x1) (y ?y1))
  (place (name ?to) (x ?x2) (y ?y2))
  (bind ?length (sqrt (+ (** (- ?x1 ?x2) 2) (** (- ?y1 ?y2) 2)))))

; Their preconditions and effects are those of the domain.
(defaction drive (?from ?to ?before ?after) (moves ?to) (rollback) (shown 1))
(defaction take-sample (?site) (duration 6) (claims ?site) (shown 1))
(defaction take-image (?site) (duration 2) (approve 8) (shown 2))
(defaction recharge (?lander ?before) (duration 5) (claims ?lander) (shown 2))
(defaction sunbathe (?before ?after) (duration 10) (shown 2))
(defaction unload () (duration 3) (shown 1))

(defgoal study (?site)
  (when (site ?site))
  (desirability (+ 1 (mod (random) 9)))
  (repeat 5))

; So that the site is studied afresh next time.
(deffunction retract-results (?site)
  (if (holds ?image <- (imaged ?site)) then (retract ?image))
  (if (holds ?sample <- (delivered ?site)) then (retract ?sample)))

(defplan image-and-sample (for (study ?site))
  =>
  (plan-for (imaged ?site) (delivered ?site) :optimal)
  (score images 1)
  (retract-results ?site))

; The player has not allowed the image, or something has failed three times.
(defplan only-sample (for (study ?site)) (cost 2)
  =>
  (printout t "At the " ?site ": " (failure-reason) ". I will settle for a sample." crlf)
  (plan-for (delivered ?site) :optimal)
  (retract-results ?site))

; An action of the domain that is a written plan.
(defplan unload-at-the-lander (for (deliver ?site ?lander))
  =>
  (do (unload))
  (score samples 1)
  (printout t "A sample from the " ?site " is at the " ?lander "." crlf))

; The tests run a rover of Venus, which knows three of its places.
(deffunction study-only-the-dome ()
  (assert (place (name venera)) (place (name dome) (x 5.0)) (place (name plain) (y 4.0)))
  (abandon (study ?))
  (adopt (study dome)))

(deftest brings-a-sample-and-an-image
  (approve (take-image ?))
  (study-only-the-dome)
  (expect (action (drive venera dome 3 2)))
  (expect (action (take-sample dome)))
  (expect (score samples 1))
  (expect (score images 1)))

(deftest charges-before-it-sets-out
  (study-only-the-dome)
  (assert (battery (level 1)))
  (expect (action (recharge venera 1)))
  (expect (action (drive venera dome 3 2))))

(deftest drives-round-a-bad-track
  (on (action (drive venera dome ? ?)) (fail stuck-in-sand))
  (study-only-the-dome)
  (expect (action (drive plain dome ? ?)))
  (expect (score samples 1)))

(deftest does-without-an-image-that-is-denied
  (deny (take-image ?))
  (study-only-the-dome)
  (forbid (score images))
  (expect (plan only-sample))
  (expect (score samples 1)))
