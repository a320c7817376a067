"""examples/rovers, judged by its trace and scores, and with a player in the inspector."""
# Presets: release

import json
import os
import unittest
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from chromium import Browser
from harness import ROOT, execute
from talker import Talker

WITS = os.environ["WITS"]
EXAMPLE = ROOT / "examples" / "rovers"


class RoversTest(unittest.TestCase):
    def play(self, *options: str) -> list[Any]:
        with TemporaryDirectory() as scratch:
            command = [WITS, "run", str(EXAMPLE), "--fast", "--for", "400", "--trace", "t"]
            done = execute([*command, *options], Path(scratch))
            self.assertEqual(done.returncode, 0, done.stderr)
            return [json.loads(line) for line in Path(scratch, "t").read_text().splitlines()]

    def test_every_rover_brings_samples_with_nobody_to_approve(self) -> None:
        for seed in range(1, 6):
            events = self.play("--seed", str(seed))
            scores = [each for each in events if each["event"] == "score"]
            samples = Counter(each["who"] for each in scores if each["what"] == "samples")
            self.assertEqual(len(samples), 4, seed)
            self.assertGreaterEqual(min(samples.values()), 3, seed)

    def test_rovers_meet_every_level_and_every_mishap(self) -> None:
        events = self.play()
        self.assertLessEqual(
            {"sample-broke", "stuck-in-sand", "timeout", "in-use", "denied"},
            {each["why"] for each in events if each["event"] == "action-failed"},
        )
        for rover in ("venus-rover-1", "mars-rover-1"):
            said = {each["what"] for each in events if each["who"] == rover}
            for distance in ("away", "near", "overhead"):
                self.assertTrue(f"The satellite is {distance}." in said, (rover, distance))

    def test_the_number_of_workers_changes_nothing(self) -> None:
        self.assertEqual(self.play("--workers", "1"), self.play("--workers", "4"))

    def test_the_player_sees_the_plan_and_approves_an_image(self) -> None:
        page = Browser()
        self.addCleanup(page.driver.quit)
        run = Talker([WITS, "run", EXAMPLE, "--inspect", "0", "--paused"], {})
        self.addCleanup(run.kill)
        page.driver.get(run.expect("the inspector is at ").split()[-1])
        page.click("#play")
        page.expect("#approvals", "take-image", "venus-rover")
        page.click("#play")
        page.click(".approval [data-npc]")
        page.expect("#mind .deed.now", "(take-image ")
        page.click(".approval button.yes")
        page.click("#play")
        page.expect("#mind .planned", "done(take-image ")
        self.assertEqual(page.errors(), [])


if __name__ == "__main__":
    unittest.main()
