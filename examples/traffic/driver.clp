; Drives east. The vehicle keeps its distance by itself; the brain only chooses the way.
(use "highway.clp")

(defgoal travel () (at-start) (resume))
(defplan take-the-highway (for (travel))
  =>
  (join motorists)
  (wait (* (index) (if (eq (kind) trucker) then 37 else 5)))
  (do (drive-to east))
  (score trips 1)
  (despawn))

; It interrupts the journey, which then goes on from the village.
(defgoal avoid-the-jam ()
  (when (blocked (road highway)) (driving (toward exit)))
  (layer 1))
(defplan take-the-old-road (for (avoid-the-jam))
  =>
  (try (do (drive-to village))))

(deftest turns-off-at-the-exit-once-it-is-warned
  (on (action (drive-to east)) (perceive (driving (road highway) (toward exit))) (wait 100))
  (expect (action (drive-to east)))
  (receive dispatcher inform (blocked (road highway)))
  (expect (action (drive-to village)))
  (expect (action (drive-to east))))

(deftest stays-on-the-highway-past-the-exit
  (perceive (driving (road highway) (toward forest)))
  (receive dispatcher inform (blocked (road highway)))
  (forbid (action (drive-to village)) :for 60))
