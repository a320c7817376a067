"""A kill in the middle of a save leaves the last whole one."""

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


class Kills(unittest.TestCase):
    def counts(self, output: str) -> list[int]:
        rows = re.findall(r"\[clerk-1\] (\d+) (\d+) (\d+)\n", output)
        self.assertEqual([row for row in rows if len(set(row)) > 1], [])
        return [int(row[0]) for row in rows]

    def test_no_kill_loses_a_whole_save(self) -> None:
        dice = random.Random(1)
        command = [os.environ["WITS"], "run", ".", "--fast", "--state=s.db", "--save-every=0.001"]
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "scenario.yaml").write_text(SCENARIO)
            (folder / "clerk.clp").write_text(RULES)
            kills, resumed_at, printed = 0, [0], -1
            while kills < KILLS:
                self.assertLess(len(resumed_at), 50 * KILLS, "kills seldom land in a save")
                with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as wits:
                    assert wits.stdout
                    output = wits.stdout.readline()  # written as a save begins
                    time.sleep(dice.uniform(0, 0.004))
                    while wits.poll() is None and not is_in_mid_save(folder / "s.db-journal"):
                        time.sleep(0.0001)
                    wits.kill()
                    counts = self.counts((output + wits.stdout.read()).decode())
                self.assertEqual(wits.returncode, -9)
                kills += is_in_mid_save(folder / "s.db-journal")
                self.assertEqual(counts, list(range(counts[0], counts[-1] + 1)))
                self.assertTrue(resumed_at[-1] <= counts[0] <= printed + 1)
                resumed_at.append(counts[0])
                printed = max(printed, counts[-1])
        self.assertGreater(len(set(resumed_at)), 1, "no save was ever finished")


if __name__ == "__main__":
    unittest.main()
