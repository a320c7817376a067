"""The cases in the folder $WITS_TEST_CASES give the same output under `wits up --split`."""

# Presets: release

import json
import os
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import execute, run_all
from run_cases import Case, read_cases, run_case, write_files

WITS = Path(os.environ["WITS"])
FOLDER = os.environ.get("WITS_TEST_CASES", "")
LONGEST_GAME_SECONDS = 35


def suits_real_time(case: Case) -> bool:
    """Whether it runs, is brief, and never looks at the clock."""
    arguments = case.arguments()
    if arguments[0] != "run" or case.text("exit").strip() == "2":
        return False
    if any("(now)" in case.text(name) for name, _ in case.sections):
        return False
    with TemporaryDirectory() as scratch:
        write_files(case, Path(scratch))
        execute([WITS, *arguments, "--stats", "stats.json"], Path(scratch))
        stats = json.loads(Path(scratch, "stats.json").read_text())
    is_brief: bool = stats["game_seconds"] <= LONGEST_GAME_SECONDS
    return is_brief and stats["counters"]["born"] <= 50 and stats["counters"]["rounds"] <= 3000


@unittest.skipUnless(FOLDER, "WITS_TEST_CASES names no folder of outside cases")
class OutsideCasesTest(unittest.TestCase):
    def test_a_process_for_each_brain_and_body_changes_nothing(self) -> None:
        cases = [case for path in sorted(Path(FOLDER).rglob("*.case")) for case in read_cases(path)]
        chosen = list(filter(suits_real_time, cases))
        self.assertEqual(
            run_all(chosen, lambda case: run_case(WITS, case, split=True), per_core=2), 0
        )


if __name__ == "__main__":
    unittest.main()
