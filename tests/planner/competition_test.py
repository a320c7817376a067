# Presets: release
"""`wits plan` on competition problems, in $WITS_TEST_DATA/pddl. pyperplan judges the plans."""

import csv
import os
import subprocess
import unittest
from pathlib import Path

from pyperplan.grounding import ground
from pyperplan.pddl.parser import Parser

WITS = Path(os.environ["WITS"]).resolve()
DATA = os.environ.get("WITS_TEST_DATA")


def plan(problem: Path, *options: str) -> list[str]:
    command = [str(WITS), "plan", str(problem.with_name("domain.pddl")), str(problem), *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert not done.stderr, done.stderr
    return done.stdout.splitlines()


class Judge:
    def __init__(self, problem: Path) -> None:
        parser = Parser(str(problem.with_name("domain.pddl")), str(problem))
        parsed = parser.parse_problem(parser.parse_domain())
        self.task = ground(parsed, remove_irrelevant_operators=False)
        self.operators = {operator.name: operator for operator in self.task.operators}

    def accepts(self, steps: list[str]) -> bool:
        state = self.task.initial_state
        for step in steps:
            if step not in self.operators or not self.operators[step].applicable(state):
                return False
            state = self.operators[step].apply(state)
        return bool(self.task.goal_reached(state))


@unittest.skipUnless(DATA, "WITS_TEST_DATA is not set")
class CompetitionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(str(DATA), "pddl")

    def test_each_problem_gets_a_valid_plan_with_no_needless_step(self) -> None:
        problems = sorted(self.folder.glob("*/p*.pddl"))
        self.assertGreaterEqual(len(problems), 25)
        for problem in problems:
            with self.subTest(problem=problem):
                judge, steps = Judge(problem), plan(problem)
                self.assertTrue(judge.accepts(steps))
                for at in range(len(steps)):
                    self.assertFalse(judge.accepts(steps[:at] + steps[at + 1 :]))

    def test_optimal_plans_have_the_known_costs(self) -> None:
        rows = csv.DictReader(
            (self.folder / "optimal.tsv").read_text().splitlines(), delimiter="\t"
        )
        known = [row for row in rows if row["optimal_cost"] != "unknown"]
        self.assertTrue(known)
        for row in known:
            with self.subTest(problem=row["problem"]):
                problem = self.folder / row["problem"]
                steps = plan(problem, "--optimal")
                self.assertTrue(Judge(problem).accepts(steps))
                self.assertEqual(len(steps), int(row["optimal_cost"]))


if __name__ == "__main__":
    unittest.main()
