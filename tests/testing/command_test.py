"""`wits test` and `wits new`: the shipped tests pass, and each kind of check can fail."""

import os
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from scratch import scratch_folder

ROOT = Path(__file__).resolve().parents[2]
RULES = """
(use b2b)
(defbelief mood (slot is) (multislot why) (key))
(defgoal work (?n))
(defplan toil (for (work ?n)) =>
  (assert (mood (is keen) (why a b)))
  (printout t "at work" crlf)
  (score effort 2)
  (delegate bob (work 3))
  (race (do (move-to ?n 7)) (wait 0.5))
  (if (> ?n 1) then (fail tired)))
(defplan idle (for (idle)) => (+ 1 (sym-cat a)))
"""
# What a working NPC does, and something like it that it does not.
OBSERVATIONS = [
    ("(action (move-to 1 7.0))", "(action (move-to ?n ?n))"),
    ("(cancel move-to)", "(cancel turn)"),
    ("(message bob request (work ?))", "(message bob request (work 4))"),
    ("(belief (mood (why a ?)))", "(belief (mood (why a)))"),
    ("(holds (mood (is ~sad)))", "(holds (mood (is sad)))"),
    ("(goal (work 2))", "(goal (work 3))"),
    ("(success (work 1))", "(success (work 2))"),
    ("(failure (work 2) tired)", "(failure (work 2) bored)"),
    ("(plan toil)", "(plan idle)"),
    ('(print "t wo")', '(print "at play")'),
    ("(score effort 2)", "(score effort 3)"),
]


def wits(folder: Path, *args: str) -> subprocess.CompletedProcess[str]:
    command = [os.environ["WITS"], *args]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


class Testing(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits tést ")

    def failures(self, bodies: list[str]) -> list[str | None]:
        """Each test's failure, as the JUnit file gives it."""
        tests = [f"(deftest t{at} {body})" for at, body in enumerate(bodies)]
        (self.folder / "a&b.clp").write_text("\n".join([RULES, *tests]), "utf-8")
        done = wits(self.folder, "test", "--junit", "out.xml")
        self.assertEqual((done.returncode, done.stderr), (1, ""))
        root = ElementTree.parse(self.folder / "out.xml").getroot()
        found = [case.findtext("failure") for case in root.iter("testcase")]
        self.assertEqual(root.get("failures"), str(len(found) - found.count(None)))
        return found

    def test_every_stereotype_and_example_has_tests_that_pass_and_reach_every_plan(self) -> None:
        done = wits(ROOT, "test", "kb", "examples")
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
        self.assertNotIn("no test reached", done.stdout)
        examples = {path.parent for path in ROOT.glob("examples/*/*.clp")}
        for path in [*ROOT.glob("kb/*.clp"), *examples]:
            self.assertIn(f"ok   {path.relative_to(ROOT).as_posix()}", done.stdout)

    def test_each_observation_passes_and_fails_both_ways(self) -> None:
        checks = [
            (f"(adopt (work 1)) (adopt (work 2)) ({verb} {what} {limit} 5)", passes == happens)
            for pair in OBSERVATIONS
            for what, happens in zip(pair, (True, False), strict=True)
            for verb, limit, passes in (("expect", ":within", True), ("forbid", ":for", False))
        ]
        found = self.failures([body for body, _ in checks])
        for (body, passes), failure in zip(checks, found, strict=True):
            self.assertEqual(failure is None, passes, f"{body}\n{failure}")

    def test_expectations_are_met_in_order_and_once(self) -> None:
        found = self.failures(
            [
                "(adopt (work 1)) (expect (score effort)) (expect (plan toil))",
                "(adopt (work 1)) (expect (plan toil)) (expect (plan toil))",
                "(adopt (work 1)) (wait 5) (assert (other)) (expect (plan toil))",
                "(adopt (work 1)) (expect (success (work 1)) :within 0.4)",
                "(adopt (work 1)) (forbid (plan toil))",
                "(adopt (work 1)) (wait 5) (expect (plan toil) :within 0)",
            ]
        )
        self.assertEqual([failure is None for failure in found], [False] * 5 + [True])

    def test_an_error_fails_the_test_at_its_line(self) -> None:
        [failure] = self.failures(["(adopt (idle)) (expect (plan idle))"])
        self.assertRegex(failure or "", r"^a&b.clp:12:\d+: a run-time error\n")

    def test_the_results_never_replace_a_rule_file(self) -> None:
        source = "(deftest t (forbid (action)))"
        (self.folder / "a.clp").write_text(source, "utf-8")
        self.assertEqual(wits(self.folder, "test", "--junit", "a.clp").returncode, 2)
        self.assertEqual((self.folder / "a.clp").read_text("utf-8"), source)

    def test_a_new_project_checks_tests_and_runs(self) -> None:
        self.assertEqual(wits(self.folder, "new", "my games/first").returncode, 0)
        project = self.folder / "my games" / "first"
        self.assertIn("all is well", wits(project, "check", ".").stderr)
        self.assertIn("1 passed, 0 failed", wits(project, "test").stdout)
        done = wits(project, "run", ".", "--fast", "--for", "60")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("[guard] Halt, visitor!", done.stdout)

    def test_a_new_project_replaces_nothing(self) -> None:
        (self.folder / "guard.clp").write_text("mine", "utf-8")
        self.assertEqual(wits(self.folder, "new", ".").returncode, 2)
        self.assertEqual(wits(self.folder, "new", "guard.clp").returncode, 2)
        self.assertEqual([path.read_text("utf-8") for path in self.folder.iterdir()], ["mine"])


if __name__ == "__main__":
    unittest.main()
