; What a driver and its vehicle say to each other. Speeds are in lengths a second.

; Held while it is on a road, with the next junction.
(defbelief driving
  (slot road) (slot toward) (slot speed (type FLOAT))
  (key))

; The nearest vehicle in sight along its route, even beyond a junction. The gap is from bumper to
; bumper.
(defbelief vehicle-ahead
  (slot name) (slot kind) (slot gap (type FLOAT)) (slot speed (type FLOAT))
  (key))

; Takes the quickest roads, and leaves them at the junction.
(defaction drive-to (?junction) (uses legs))
; Comes to a stop, and stays in its lane.
(defaction brake (?deceleration) (uses legs))
