; The chopsticks are objects in the world. Only where they lie says who shares them.

(use "dining.clp")

(defrule arrive => (adopt (dine stool)))

(defplan have-meal
  (for (have-meal ?))
  =>
  (bind ?since (now))
  (in (unused ?one) (unused ?other) :tag chopstick :within 2.1 :hold)
  (achieve (eat ?one ?other ?since)))

(deftest sits-down-and-eats-with-what-is-in-reach
  (scenario)
  (expect (print "sits down on stool"))
  (expect (print "eats with chopstick-") :within 120)
  (expect (score meals 1)))
