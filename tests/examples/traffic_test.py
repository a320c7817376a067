"""examples/traffic, judged by its story and scores, and saved in mid-drive."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "traffic"


class TrafficTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = shutil.copytree(EXAMPLE, scratch_folder(self) / "traffic")

    def play(self, *options: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [WITS, "run", ".", "--fast", "--stats", "stats.json", *options],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=True,
        )

    def test_the_injured_are_rescued_and_all_others_get_through(self) -> None:
        done = self.play("--for", "400")
        stats = json.loads((self.folder / "stats.json").read_bytes())
        self.assertEqual(done.stderr, "")
        self.assertEqual(stats["scores"], {"rescued": 2, "trips": 46})
        self.assertRegex(done.stdout, r"(?s)hit a deer.*is blocked.*is clear.*is in hospital")
        self.assertGreater(stats["counters"]["goal-interrupted"], 10, "few took the old road")

    def test_a_drive_fails_if_its_road_has_moved_since_the_save(self) -> None:
        self.play("--for", "10", "--state", "saved.db")
        scenario = self.folder / "scenario.yaml"
        scenario.write_text(scenario.read_text("utf-8").replace("[60, 15]", "[60, 70]"), "utf-8")
        notices = self.play("--for", "1", "--state", "saved.db").stderr
        self.assertRegex(notices, r"driver-1\b.*off-road")


if __name__ == "__main__":
    unittest.main()
