"""examples/foragers, judged by its story, trace and statistics."""

import json
import os
import re
import shutil
import subprocess
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "foragers"
TIME_LIMIT_SECONDS = 300
SEEDS = range(1, 6)
GATHERERS = ("rational-gatherer", "impulsive-gatherer", "contrary-gatherer")

FLEEING = """
(defgoal gather () (at-start) (repeat) (resume))
(defgoal startle () (when (errand)) (background) (cooldown 1000))
(defplan startle (for (startle)) (home) => (wait-until (moving)) (adopt (flee)))
(defgoal flee () (layer 1))
(defplan flee (for (flee)) => (wait 1))
"""


def slot(fact: str, name: str) -> str:
    found = re.search(rf"\({name} ([^)]*)\)", fact)
    assert found, f"{fact} has no {name}"
    return found[1]


@dataclass
class Run:
    story: str
    stats: Any
    trace: str

    def events(self, who: str) -> Iterator[Any]:
        mark = f'"who":"{who}"'
        return (json.loads(line) for line in self.trace.splitlines() if mark in line)

    def beliefs(self, who: str, name: str) -> list[str]:
        added = (event["what"] for event in self.events(who) if event["event"] == "belief-added")
        return [fact for fact in added if fact.startswith(f"({name} ")]

    def choices(self, who: str) -> Iterator[tuple[int, list[int]]]:
        """The value of each errand, with those of all the finds that it then knew."""
        known: dict[str, int] = {}
        for event in self.events(who):
            what = event.get("what", "")
            if event["event"] == "belief-added" and what.startswith("(resource "):
                known[slot(what, "id")] = int(slot(what, "value"))
            elif event["event"] == "belief-removed" and what.startswith("(resource "):
                del known[slot(what, "id")]
            elif event["event"] == "belief-added" and what.startswith("(errand "):
                yield int(slot(what, "value")), list(known.values())


class ForagersTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(shutil.copytree(EXAMPLE, scratch_folder(self) / "foragers"))

    def play(self, options: str, *, traced: bool = False) -> Run:
        options += " --fast --stats stats" + " --trace trace" * traced
        done = subprocess.run(
            [WITS, "run", ".", *options.split()],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        stats = json.loads((self.folder / "stats").read_text("utf-8"))
        return Run(done.stdout, stats, (self.folder / "trace").read_text("utf-8") if traced else "")

    def test_every_gatherer_delivers_in_a_short_story_for_any_seed(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed=seed):
                run = self.play(f"--for 120 --seed {seed}")
                self.assertEqual(run.story.count(" is home."), run.stats["scores"]["delivered"])
                for name in GATHERERS:
                    self.assertRegex(run.story, rf"\[{name}\] .* is home\.")
                self.assertIn(" wins the bid.", run.story)
                self.assertLess(len(run.story.splitlines()), 80)
                for line in run.story.splitlines():
                    self.assertRegex(line, r"^\[[a-z-]+\] +\d:\d\d  [A-Z].*\.$")

    def test_they_are_still_delivering_after_an_hour(self) -> None:
        story = self.play("--for 3600").story
        for name in GATHERERS:
            self.assertRegex(story, rf"\[{name}\] +5\d:\d\d .* is home\.")

    def test_rationality_decides_which_find_comes_first(self) -> None:
        run = self.play("--for 600", traced=True)
        rational, impulsive, contrary = (
            [(value, known) for value, known in run.choices(name) if len(set(known)) > 1]
            for name in GATHERERS
        )
        self.assertGreater(min(len(rational), len(contrary)), 3)
        self.assertTrue(all(value == max(known) for value, known in rational), rational)
        self.assertTrue(all(value == min(known) for value, known in contrary), contrary)
        self.assertTrue(any(value != max(known) for value, known in impulsive), impulsive)
        self.assertTrue(any(value != min(known) for value, known in impulsive), impulsive)

    def test_no_two_gatherers_hold_one_find(self) -> None:
        holders: dict[str, str] = {}
        won = 0
        for event in map(json.loads, self.play("--for 600", traced=True).trace.splitlines()):
            if event["event"] == "belief-added" and event["what"].startswith("(resource "):
                self.assertNotIn(slot(event["what"], "id"), holders, event)
                holders[slot(event["what"], "id")] = event["who"]
                won += 1
            elif event["event"] == "belief-removed" and event["what"].startswith("(resource "):
                self.assertEqual(holders.pop(slot(event["what"], "id")), event["who"])
        self.assertGreater(won, 30)

    def test_another_seed_gives_another_story(self) -> None:
        self.assertNotEqual(self.play("--for 15 --seed 2").story, self.play("--for 15").story)

    def test_the_bold_explorer_goes_further(self) -> None:
        run = self.play("--for 300", traced=True)
        home = float(slot(run.beliefs("bold-explorer", "home")[0], "x"))
        bold, timid = (
            [abs(float(slot(fact, "x")) - home) for fact in run.beliefs(name, "strolled")]
            for name in ("bold-explorer", "timid-explorer")
        )
        self.assertLessEqual(max(timid), 8)
        self.assertGreater(mean(bold), 2 * mean(timid))

    def test_only_percepts_that_a_rule_mentions_are_sent(self) -> None:
        with (self.folder / "explorer-story.clp").open("a", encoding="utf-8") as rules:
            rules.write("(defrule nod (sees-npc) =>)")
        run = self.play("--for 5", traced=True)
        self.assertNotEqual(run.beliefs("bold-explorer", "sees-npc"), [])
        self.assertEqual(run.beliefs("rational-gatherer", "sees-npc"), [])

    def test_an_interrupted_walk_gets_one_cancel_and_is_issued_again(self) -> None:
        with (self.folder / "gatherer-story.clp").open("a", encoding="utf-8") as rules:
            rules.write(FLEEING)
        run = self.play("--for 120", traced=True)
        for name in GATHERERS:
            actions = [
                (event["event"], event["what"])
                for line in run.trace.splitlines()
                if f'"who":"{name}' in line and '"event":"action-' in line
                for event in [json.loads(line)]
            ]
            cancels = [at for at, (event, _) in enumerate(actions) if event == "action-cancelled"]
            self.assertEqual(len(cancels), 1, actions)
            walk, cancel, again = actions[cancels[0] - 1 : cancels[0] + 2]
            self.assertEqual((walk[0], cancel[1]), ("action-started", "move-to"))
            self.assertEqual(again, walk)

    def test_a_crowd_gives_one_story_and_one_trace_for_any_workers(self) -> None:
        path = self.folder / "scenario.yaml"
        path.write_text(path.read_text("utf-8").replace("{kb:", "{count: 30, kb:"), "utf-8")
        alone = self.play("--for 12 --workers 1", traced=True)
        self.assertEqual(alone.stats["counters"]["born"], 150)
        self.assertGreater(alone.stats["scores"]["delivered"], 0)
        for workers in (2, 8):
            with self.subTest(workers=workers):
                run = self.play(f"--for 12 --workers {workers}", traced=True)
                self.assertGreater(run.stats["counters"]["parallel-rounds"], 50)
                # Not assertEqual, whose diff of long texts takes minutes.
                self.assertTrue(run.story == alone.story, "the stories differ")
                self.assertTrue(run.trace == alone.trace, "the traces differ")


if __name__ == "__main__":
    unittest.main()
