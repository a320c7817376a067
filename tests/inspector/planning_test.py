"""A planned course of action in the page and the repl, and as its domain is reloaded."""
# Presets: release asan

import subprocess
import unittest

from inspected import WITS, Inspected, InspectorTest

from chromium import Browser
from talker import DEADLINE_SECONDS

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


class PlanningTest(InspectorTest):
    def start_walker(self) -> Inspected:
        self.write("town.pddl", DOMAIN.format(more="", also=""))
        run = self.start("run", self.write("walker.clp", WALKER), "--inspect", "0", "--watch")
        run.expect("walks to 3.")
        return run

    def test_the_repl_lists_what_is_done_and_to_come(self) -> None:
        said = subprocess.run(
            [WITS, "repl", self.start_walker().url, "walker"],
            input="goals\n",
            capture_output=True,
            encoding="utf-8",
            timeout=DEADLINE_SECONDS,
            check=True,
        ).stdout
        lines = [" ".join(line.split()) for line in said.splitlines()]
        self.assertEqual(
            lines[2:7],
            [
                "planned for (at 30)",
                "done (walk 0 1)",
                "done (walk 1 2)",
                "now (walk 2 3)",
                "then (walk 3 4)",
            ],
        )
        self.assertEqual(lines[-3:-1], ["and 3 more", "has failed: (walk 0 30)"])

    def test_the_page_does_too(self) -> None:
        run = self.start_walker()
        page = Browser()
        self.addCleanup(page.driver.quit)
        page.driver.get(run.url)
        page.click("#roster [data-npc=walker]")
        page.expect("#mind .planned", "Planned for", "(at 30)", "and 3 actions more")
        for stage, action in {"done": "0 1", "now": "2 3", "then": "3 4", "failed": "0 30"}.items():
            page.expect(f"#mind .deed.{stage}", f"(walk {action})")
        self.assertEqual(page.errors(), [])

    def test_a_new_precondition_applies_from_the_next_action(self) -> None:
        run = self.start_walker()
        self.write("town.pddl", DOMAIN.format(more="", also="(not (flooded ?to))"))
        run.expect("reloaded the rules")
        run.evaluate("walker", "(assert (go-on))")
        run.expect("arrives")
        self.assertEqual((len(run.having("sets out")), run.having("walks to 4.")), (1, []))
        events = str(run.ask("events", npc="walker", kinds="surprised"))
        self.assertIn("(not (flooded 4))", events)

    def test_a_new_predicate_starts_the_plan_afresh(self) -> None:
        run = self.start_walker()
        self.write("town.pddl", DOMAIN.format(more="(tired)", also=""))
        run.expect("sets out", 2)
        run.evaluate("walker", "(assert (go-on))")
        run.expect("arrives")
        self.assertEqual(len(run.having("walks to 1.")), 1)


if __name__ == "__main__":
    unittest.main()
