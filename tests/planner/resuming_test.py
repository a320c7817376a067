"""A plan-for that is saved after each of its slices goes just as one that never is."""

import os
import subprocess
import unittest
from pathlib import Path

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
ROADS = 11_000

DOMAIN = """
(define (domain town) (:predicates (at ?p) (road ?a ?b))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to))
    :effect (and (not (at ?from)) (at ?to))))
"""
# The copy of the roads is under way when those around its bookmark go, and one is added.
RULES = """
(use "town.pddl")
(deffacts map (at 0) (road 0 a) {roads})
(defplan walk (for (walk ? ?to)) => (printout t ?to " at " (now) crlf))
(defgoal main () (at-start))
(defplan main (for (main)) =>
  (parallel
    (progn (wait 0.005)
           (loop-for-count (?i 4900 5100) (if (holds ?gone <- (road ?i ?)) then (retract ?gone)))
           (assert (road a b)))
    (plan-for (at b)))
  (if (not (try (plan-for (at c)))) then (printout t (failure-reason) " at " (now) crlf)))
"""


class ResumingTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self)
        roads = " ".join(f"(road {place} x)" for place in range(1, ROADS))
        (self.folder / "town.pddl").write_text(DOMAIN)
        (self.folder / "a.clp").write_text(RULES.format(roads=roads))

    def output_of(self, *options: str) -> str:
        command = [str(WITS), "run", "a.clp", "--fast", *options]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=120, check=True
        ).stdout

    def test_copying_searching_and_checking_all_go_on(self) -> None:
        whole = self.output_of()
        self.assertRegex(whole, r"^\[a\] a at 0\.\d+\n\[a\] b at .*\n\[a\] no-plan at .*\n$")
        slices = round(float(whole.split()[-1]) / 0.01)
        pieces = [self.output_of("--state", "a.db", "--for", "0.01") for _ in range(slices + 1)]
        self.assertEqual("".join(pieces), whole)


if __name__ == "__main__":
    unittest.main()
