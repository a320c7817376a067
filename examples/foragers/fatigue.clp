; A gatherer tires by fuzzy rules, and rests between errands when it is weary enough.

(use gatherer)
(use "story.clp")

(deffuzzy paces (range 0 800)
  (set few (falling 150 400))
  (set many (rising 200 600)))

(deffuzzy loads (range 0 25)
  (set few (falling 6 14))
  (set many (rising 8 18)))

(deffuzzy fatigue (range 0 10)
  (set fresh (triangle 0 0 5))
  (set weary (triangle 3 6 9))
  (set spent (triangle 7 10 10)))

(defcontroller fatigue (?paces ?loads)
  (rule (?paces few) (?loads few) => fresh)
  (rule (or (?paces many) (?loads many)) (or (?paces not very many) (?loads not many)) => weary)
  (rule (?paces very many) (?loads many) => spent))

; What it has done since it last rested.
(defbelief toil (slot paces (default 0)) (slot loads (default 0)) (key))
(deffacts rested (toil))

(defrule count-an-errand
  (errand (x ?x) (y ?y))
  =>
  (if (holds (home (x ?home-x) (y ?home-y)) (toil (paces ?paces) (loads ?loads))) then
    (assert (toil (paces (+ ?paces (* 2 (distance ?x ?y ?home-x ?home-y)))) (loads (+ ?loads 1))))))

(defgoal rest ()
  (when (toil (paces ?paces) (loads ?loads))
        (test (> (degree (fatigue not fresh) (fatigue ?paces ?loads)) 0.9))
        (not (errand)))
  (desirability (fatigue ?paces ?loads)))

(defplan sit-down (for (rest))
  (toil (paces ?paces) (loads ?loads))
  =>
  (bind ?fatigue (fatigue ?paces ?loads))
  (narrate "I am " (best-set fatigue ?fatigue) " after " ?loads " errands, and must sit down.")
  (wait ?fatigue)
  (assert (toil)))

(deftest rests-after-long-errands
  (assert (toil (paces 700) (loads 20)))
  (expect (print "I am spent after 20 errands"))
  (expect (holds (toil (paces 0) (loads 0))) :within 10))

(deftest carries-on-after-short-ones
  (assert (toil (paces 100) (loads 5)))
  (forbid (goal (rest)) :for 60))
