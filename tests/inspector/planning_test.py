"""A planned course of action in the repl, and as its domain is reloaded."""

import subprocess
import unittest

from inspected import WITS
from walker import DOMAIN, WalkerTest

from talker import DEADLINE_SECONDS


class PlanningTest(WalkerTest):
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
