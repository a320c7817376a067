"""examples/crowd and examples/deploy, judged by their scores."""

import json
import os
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, execute

# Presets: release asan


class CrowdsTest(unittest.TestCase):
    def play(self, example: str, seed: int) -> tuple[str, dict[str, float]]:
        command = [os.environ["WITS"], "run", str(ROOT / "examples" / example), "--fast"]
        with TemporaryDirectory() as folder:
            done = execute([*command, "--for=400", f"--seed={seed}", "--stats=s"], Path(folder))
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            return done.stdout, json.loads(Path(folder, "s").read_bytes())["scores"]

    def test_every_commuter_arrives_though_the_gate_closes(self) -> None:
        for seed in (1, 2, 3):
            with self.subTest(seed=seed):
                story, scores = self.play("crowd", seed)
                self.assertIn("The gate is closed.", story)
                self.assertEqual(scores, {"arrived": 60})

    def test_every_soldier_arrives(self) -> None:
        story, scores = self.play("deploy", 1)
        self.assertEqual(story.count("is in place."), 3)
        self.assertEqual(scores, {"arrived": 30})


if __name__ == "__main__":
    unittest.main()
