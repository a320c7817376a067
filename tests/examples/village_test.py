"""examples/village in the sandbox, judged by its scores."""

import json
import os
import unittest

from harness import ROOT, execute
from scratch import scratch_folder

# Presets: release asan

DAY = 240
VILLAGERS = 9
BEHAVIOURS = {
    "guards": ["patrolling", "investigating", "answered-call", "chasing", "gave-up", "returning"],
    "gossip": ["gossiped", "misheard"],
    "fleeing": ["saw-wolf", "joined-flight", "sheltered"],
    "the shop": ["pies-sold", "thefts", "scolded", "forgiven", "fined"],
    "wolves": ["wolves", "wolves-slain"],
}


class VillageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self)

    def play(self, seconds: int, *options: str) -> tuple[str, dict[str, float]]:
        command = [os.environ["WITS"], "run", str(ROOT / "examples" / "village"), "--fast"]
        done = execute([*command, f"--for={seconds}", "--stats=s", *options], self.folder)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout, json.loads((self.folder / "s").read_bytes())["scores"]

    def test_every_behaviour_shows_within_ten_days(self) -> None:
        days, wrongly_accused = 10, 0.0
        for seed in (1, 2, 3):
            with self.subTest(seed=seed):
                _, scores = self.play(days * DAY, f"--seed={seed}")
                for who, names in BEHAVIOURS.items():
                    self.assertEqual([name for name in names if name not in scores], [], who)
                for activity in ("work", "trade", "drink", "sleep"):
                    self.assertGreaterEqual(scores[activity], 0.8 * days * VILLAGERS, activity)
                self.assertGreaterEqual(scores["bought"], days * VILLAGERS)
                self.assertEqual(scores["coins-paid"], scores["coins-taken"])
                self.assertGreater(scores["joined-flight"], scores["saw-wolf"])
                self.assertLess(scores["misheard"], scores["gossiped"])
                wrongly_accused += scores.get("wrongly-accused", 0)
        self.assertGreater(wrongly_accused, 0)

    def test_saves_and_workers_change_nothing(self) -> None:
        whole, scores = self.play(DAY, "--workers=1")
        parts = [self.play(DAY // 8, "--workers=2", "--state=village.db") for _ in range(8)]
        self.assertEqual("".join(story for story, _ in parts), whole)
        self.assertEqual(parts[-1][1], scores)


if __name__ == "__main__":
    unittest.main()
