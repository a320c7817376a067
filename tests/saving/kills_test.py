"""A kill in the middle of a save, or among saves of changes, leaves the last finished one."""

import os
import random
import re
import subprocess
import time
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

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


def read_past_changes(output: IO[bytes], changes: Path) -> bytes:
    """Until this run has added to a whole save of its own, whose stamp begins the file."""
    lines, stamp = b"", stamp_of(changes)
    while stamp_of(changes) in (stamp, b"", bytes(8)) and (more := output.read(65536)):
        lines += more
    return lines


def stamp_of(changes: Path) -> bytes:
    return changes.read_bytes()[:8] if changes.exists() else b""


class Kills(unittest.TestCase):
    def counts(self, output: str) -> list[int]:
        rows = re.findall(r"\[clerk-1\] (\d+) (\d+) (\d+)\n", output)
        self.assertEqual([row for row in rows if len(set(row)) > 1], [])
        return [int(row[0]) for row in rows]

    def test_no_kill_loses_a_whole_save(self) -> None:
        self.kill_again_and_again(among_changes=False)

    def test_no_kill_loses_saved_changes(self) -> None:
        self.kill_again_and_again(among_changes=True)

    def kill_again_and_again(self, *, among_changes: bool) -> None:
        dice = random.Random(1)
        command = [os.environ["WITS"], "run", ".", "--fast", "--state=s.db", "--save-every=0.001"]
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "scenario.yaml").write_text(SCENARIO)
            (folder / "clerk.clp").write_text(RULES)
            journal = folder / "s.db-journal"
            kills, resumed_at, printed = 0, [0], -1
            while kills < KILLS:
                self.assertLess(len(resumed_at), 50 * KILLS, "kills seldom land in a save")
                with subprocess.Popen(
                    command, cwd=folder, stdout=subprocess.PIPE, bufsize=0
                ) as wits:
                    assert wits.stdout
                    output = wits.stdout.readline()  # written as a save begins
                    time.sleep(dice.uniform(0, 0.004))
                    if among_changes:
                        output += read_past_changes(wits.stdout, folder / "s.db-changes")
                    while not (among_changes or wits.poll() or is_in_mid_save(journal)):
                        time.sleep(0.0001)
                    wits.kill()
                    counts = self.counts((output + wits.stdout.read()).decode())
                self.assertEqual(wits.returncode, -9)
                kills += 4 if among_changes else is_in_mid_save(journal)
                self.assertEqual(counts, list(range(counts[0], counts[-1] + 1)))
                self.assertTrue(resumed_at[-1] <= counts[0] <= printed + 1)
                resumed_at.append(counts[0])
                printed = max(printed, counts[-1])
        self.assertGreater(len(set(resumed_at)), 1, "no save was ever finished")


if __name__ == "__main__":
    unittest.main()
