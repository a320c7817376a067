"""A kill in the middle of a save, or among saves of changes, leaves the last finished one."""

import os
import random
import re
import subprocess
import time
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

# Presets: release
KILLS = 200
SCENARIO = "npcs: {clerk: {kb: [clerk.clp], count: 3}}"
# The count lives in a belief, a plan's variable and a tuple, which agree only in a whole save.
RULES = """
(defbelief count (slot n) (key))
(defgoal work () (at-start))
(defplan work (for (work))
  =>
  (loop-for-count (?i 200) (out (ballast (self) ?i "to make a save of many pages")))
  (out (count (self) 0))
  (assert (count (n 0)))
  (bind ?n 0)
  (while TRUE
    (in (count (self) ?stored))
    (holds (count (n ?believed)))
    (if (= (index) 1) then (printout t ?n " " ?stored " " ?believed crlf))
    (bind ?n (+ ?n 1))
    (assert (count (n ?n)))
    (out (count (self) ?n))
    (wait 1)))
"""


def is_in_mid_save(journal: Path) -> bool:
    """SQLite's journal has a header from just before the file is first touched until the commit."""
    return journal.exists() and any(journal.read_bytes()[:8])


def stamp_of(changes: Path) -> bytes:
    """It begins the file, and is new once a run has added to a whole save of its own."""
    return changes.read_bytes()[:8] if changes.exists() else b""


def run_and_kill(folder: Path, delay: float, *, among_changes: bool) -> tuple[int, str]:
    """Aims at the run's first save, which is whole, or else at those that follow."""
    journal, changes, output = folder / "s.db-journal", folder / "s.db-changes", folder / "output"
    command = [os.environ["WITS"], "run", ".", "--fast", "--state=s.db", "--save-every=0.001"]
    old_stamps = (stamp_of(changes), b"", bytes(8))
    with output.open("wb") as sink, subprocess.Popen(command, cwd=folder, stdout=sink) as wits:
        while wits.poll() is None and not output.stat().st_size:  # written as a save begins
            time.sleep(0.0001)
        while wits.poll() is None and stamp_of(changes) in old_stamps:
            if not among_changes and is_in_mid_save(journal):
                break
            time.sleep(0.0001)
        time.sleep(delay)
        wits.kill()
    return wits.returncode, output.read_text()


class Kills(unittest.TestCase):
    def counts(self, output: str) -> list[int]:
        rows = re.findall(r"\[clerk-1\] (\d+) (\d+) (\d+)\n", output)
        self.assertEqual([row for row in rows if len(set(row)) > 1], [])
        return [int(row[0]) for row in rows]

    def test_no_kill_loses_a_finished_save(self) -> None:
        dice = random.Random(1)
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "scenario.yaml").write_text(SCENARIO)
            (folder / "clerk.clp").write_text(RULES)
            kills, resumed_at, printed = 0, [0], -1
            while kills < KILLS:
                self.assertLess(len(resumed_at), 50 * KILLS, "kills seldom land in a save")
                among_changes = len(resumed_at) % 4 == 0
                delay = dice.uniform(0, 0.004 if among_changes else 0.0002)
                status, output = run_and_kill(folder, delay, among_changes=among_changes)
                self.assertEqual(status, -9)
                counts = self.counts(output)
                kills += is_in_mid_save(folder / "s.db-journal")
                self.assertEqual(counts, list(range(counts[0], counts[-1] + 1)))
                self.assertTrue(resumed_at[-1] <= counts[0] <= printed + 1)
                resumed_at.append(counts[0])
                printed = max(printed, counts[-1])
        self.assertGreater(len(set(resumed_at)), 1, "no save was ever finished")


if __name__ == "__main__":
    unittest.main()
