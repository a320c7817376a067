"""An NPC that has planned a walk, and waits in the middle of it."""

from inspected import Inspected, InspectorTest

DOMAIN = """
(define (domain town) (:requirements :negative-preconditions)
  (:predicates (at ?p) (road ?a ?b) (flooded ?p) {more})
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to) {also})
    :effect (and (not (at ?from)) (at ?to))))
"""
# The short cut fails, and the walker stops at place 2 until it is told to go on.
WALKER = """
(use "town.pddl")
(defrule map =>
  (assert (at 0) (road 0 30) (flooded 4) (road 3 x) (road x y) (road y 5))
  (loop-for-count (?i 0 29) (assert (road ?i (+ ?i 1)))))
(defgoal travel () (at-start))
(defplan travel (for (travel)) => (printout t "sets out" crlf) (bind ?end 30)
  (plan-for (at ?end) :optimal) (printout t "arrives" crlf))
(defplan walk (for (walk ?from ?to)) =>
  (printout t "walks to " ?to "." crlf)
  (if (and (eq ?from 0) (eq ?to 30)) then (fail locked))
  (if (eq ?from 2) then (wait-until (go-on))))
"""


class WalkerTest(InspectorTest):
    def start_walker(self) -> Inspected:
        self.write("town.pddl", DOMAIN.format(more="", also=""))
        run = self.start("run", self.write("walker.clp", WALKER), "--inspect", "0", "--watch")
        run.expect("walks to 3.")
        return run
