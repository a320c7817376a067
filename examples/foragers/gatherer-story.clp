; What a gatherer has to say. Its behaviour is in the stereotype and in fatigue.clp.

(use gatherer)
(use "fatigue.clp")
(use "story.clp")

(defglobal ?*loads* = 0 ?*worth* = 0)

(defrule introduce
  =>
  (narrate (if (> (dna rationality) 0.5) then "I always fetch the best that I know of."
            else (if (< (dna rationality) -0.5) then "Whatever is sensible, I do the opposite."
                  else "I fetch whatever takes my fancy."))))

(defrule announce-a-choice
  (errand (id ?id) (kind ?kind) (value ?value) (x ?x) (y ?y))
  =>
  (bind ?finds (length$ (find-all-facts ((?find resource)) TRUE)))
  (bind ?best ?value)
  (do-for-all-facts ((?find resource)) (> ?find:value ?best) (bind ?best ?find:value))
  (narrate "I go for the " ?kind " worth " ?value " " (whereabouts ?x ?y)
           (if (< ?value ?best) then (str-cat ", though I know of one worth " ?best ".")
            else (if (> ?finds 1) then (str-cat ", the best of " ?finds " finds.") else "."))))

(defrule announce-a-miss
  (missed (kind ?kind) (reason ?reason))
  =>
  (if (eq ?reason unreachable)
    then (narrate "I can find no way to that " ?kind ".")
    else (narrate "I am too late: the " ?kind " has gone.")))

(defrule announce-a-delivery
  (delivered (kind ?kind) (value ?value))
  =>
  (bind ?*loads* (+ ?*loads* 1))
  (bind ?*worth* (+ ?*worth* ?value))
  (narrate "The " ?kind " is home."))

(defgoal take-stock ()
  (at-start) (repeat) (background))

(defplan count-the-haul (for (take-stock))
  =>
  (wait 120)
  (narrate "So far I have brought home " ?*loads* (if (= ?*loads* 1) then " find" else " finds")
           ", worth " ?*worth* " in all."))

(deftest a-contrary-one-owns-up-to-its-choice
  (kind contrary-gatherer)
  (assert (home (x 0) (y 0))
          (resource (id m1) (kind mushroom) (value 1) (x 1) (y 1))
          (resource (id r1) (kind ruby) (value 20) (x 9) (y 9)))
  (expect (print "though I know of one worth 20.")))

(deftest the-crew-brings-finds-home-and-takes-stock
  (scenario)
  (expect (score delivered 1) :within 120)
  (expect (print "So far I have brought home") :within 120))
