; A mind that does as the game asks, so that a test can be one straight script.

(use b2b)

(deftrait bravery (default 0.5) (range 0 1))

(defbelief price (slot item) (slot coins) (key item) (public))
(defbelief note (slot n) (slot text (type STRING)) (multislot words) (key n) (public))

(defaction echo (?value))
(defaction hammer (?seconds))
(defaction fly ())

(defgoal echo (?value) (public))
(defplan echo (for (echo ?value)) => (return (do (echo ?value))))

(defgoal hammer (?seconds) (public))
(defplan hammer (for (hammer ?seconds)) => (do (hammer ?seconds)))

(defbelief chore)
(defgoal toil () (when (chore)) (background))
(defplan toil (for (toil)) => (do (hammer 1000)))

(defgoal fly () (public))
(defplan fly (for (fly)) => (do (fly)))

(defgoal run (?x ?y) (public))
(defplan run (for (run ?x ?y)) => (do (steer ?x ?y)))

(defgoal courage () (public) (background))
(defplan courage (for (courage)) => (return (dna bravery)))

(defgoal locate () (public))
(defplan locate (for (locate))
  (position (x ?x) (y ?y) (z ?z) (heading ?heading))
  =>
  (return (create$ ?x ?y ?z (round ?heading))))

(defgoal level () (public))
(defplan level (for (level)) (detail (level ?level)) => (return ?level))

(defgoal count-notes () (public))
(defplan count-notes (for (count-notes)) => (return (length$ (find-all-facts ((?n note)) TRUE))))

(defgoal breed () (public))
(defplan breed (for (breed)) => (printout t "un bébé" crlf) (return (spawn wolf)))

(defgoal die () (public))
(defplan die (for (die)) => (despawn))

(defgoal spin () (public))
(defplan spin (for (spin)) => (assert (spinning)))
(defrule spin (spinning) => (while TRUE do (random)))
