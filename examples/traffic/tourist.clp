; They follow each other far too closely. The first meets a deer in the forest.
(use "highway.clp")

(defgoal travel () (at-start))
(defplan take-the-highway (for (travel))
  =>
  (wait 26)
  (do (drive-to east)))

(defbelief animal (slot kind) (key))
(defrule meet-a-deer (position (x ?x&:(> ?x 305))) (test (= (index) 1)) (not (animal))
  =>
  (assert (animal (kind "a deer"))))

(defgoal crash (?into)
  (when (animal (kind ?into)))
  (when (vehicle-ahead (name ?into) (kind tourist) (speed 0.0) (gap ?gap&:(< ?gap 1))))
  (layer 1))

(defplan call-for-help (for (crash ?into))
  (driving (road ?road))
  =>
  (do (brake 12))
  (narrate "Crash! I have hit " ?into ".")
  (wait 20)
  (tell dispatcher (emergency (victim (self)) (road ?road)))
  (wait-until (stretcher))
  (despawn))

(deftest calls-for-help-after-running-into-the-car-ahead
  (perceive (driving (road highway))
            (vehicle-ahead (name tourist-9) (kind tourist) (speed 0.0) (gap 0.3)))
  (expect (action (brake ?)))
  (expect (message dispatcher inform (emergency (road highway)))))
