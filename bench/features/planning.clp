; A plan of two steps is found and carried out, beside beliefs that the domain does not read.
(use "rooms.pddl")
(deffacts house (inside hall) (passage hall yard) (passage yard barn) (passage barn yard)
  (passage yard hall))
(defplan pass (for (pass ?from ?to)) =>)
(defplan fill (for (fill-planning ?n)) => (assert (trivia ?n)))
(defplan work (for (work-planning ?)) =>
  (bind ?room (if (holds (inside hall)) then barn else hall))
  (plan-for (inside ?room)))
