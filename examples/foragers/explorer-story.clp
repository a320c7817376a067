; What an explorer has to say. Its behaviour is all in the stereotype.

(use explorer)
(use "story.clp")

(defrule introduce
  =>
  (narrate (if (> (dna roaming) 20)
             then "I will see what lies at the ends of the world."
             else "I will look around, but not far from home.")))

; It auctions every find, and tells us only of the good ones.
(defrule announce-an-award
  (awarded (kind ?kind) (value ?value&:(>= ?value 10)) (x ?x) (y ?y) (to ?winner))
  =>
  (narrate "A " ?kind " worth " ?value " " (whereabouts ?x ?y) "! The " ?winner " wins the bid."))

(defbelief mused (forget-after 60))

(defrule muse
  (strolled (x ?x) (y ?y))
  (home (x ?home-x) (y ?home-y))
  (not (mused))
  =>
  (assert (mused))
  (bind ?paces (round (distance ?x ?y ?home-x ?home-y)))
  (narrate "I am " (whereabouts ?x ?y) ", " ?paces " paces out"
           (if (> (dna roaming) 20) then ", and I want to see more." else ". That is far enough.")))

(deftest tells-only-of-a-good-find
  (perceive (place (name well) (x 3) (y 4)))
  (forbid (print "mushroom"))
  (assert (awarded (kind mushroom) (value 2) (x 3) (y 4) (to ann))
          (awarded (kind ruby) (value 20) (x 3) (y 4) (to bob)))
  (expect (print "A ruby worth 20 near the well! The bob wins the bid.")))

(deftest a-timid-one-stays-near-home
  (kind timid-explorer)
  (perceive (position (x 0) (y 0)))
  (expect (print "not far from home"))
  (expect (print "That is far enough.")))
