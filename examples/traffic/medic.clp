; Drives to the lay-by, walks to the injured, and takes them to hospital.
(use "highway.clp")

(defbelief on-call)

(defbid (rescue ?victim) (not (on-call)) => (index))

(defplan fetch-by-ambulance (for (rescue ?victim))
  =>
  (assert (on-call))
  (narrate "On my way to " ?victim ".")
  (do (drive-to lay-by))
  (do (approach ?victim))
  (wait 20)
  (tell ?victim (stretcher))
  (untell dispatcher (emergency (victim ?victim)))
  (achieve (return-to-the-ambulance))
  (do (drive-to hospital))
  (narrate ?victim " is in hospital.")
  (score rescued 1)
  (finally (if (holds ?call <- (on-call)) then (retract ?call))))

(defplan walk-back (for (return-to-the-ambulance))
  (place (name lay-by) (x ?x) (y ?y))
  =>
  (do (move-to ?x ?y)))

(deftest fetches-the-injured
  (perceive (place (name lay-by) (x 3) (y 4)))
  (receive dispatcher request (rescue tourist-1))
  (expect (action (approach tourist-1)))
  (expect (message tourist-1 inform (stretcher)))
  (expect (action (drive-to hospital)))
  (expect (score rescued 1)))
