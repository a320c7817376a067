"""examples/philosophers and examples/breadcrumbs, judged by their stories and scores."""

# Presets: asan tsan

import json
import os
import re
import subprocess
import unittest
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

WITS = Path(os.environ["WITS"]).resolve()
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
LINE = re.compile(r"\[(.*?)\] (\d+):(\d\d) (.*)")
SHORTEST_MEAL = 10


@dataclass(frozen=True)
class Line:
    who: str
    second: int
    what: str


def run(example: str, *options: str) -> tuple[list[Line], dict[str, float]]:
    with TemporaryDirectory() as folder:
        stats = Path(folder, "stats.json")
        done = subprocess.run(
            [WITS, "run", EXAMPLES / example, "--fast", "--for", "400", "--stats", stats, *options],
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        if done.returncode or done.stderr:
            raise AssertionError(done.stderr)
        scores = json.loads(stats.read_text("utf-8"))["scores"]
    found = LINE.findall(done.stdout)
    return [Line(who, int(m) * 60 + int(s), what) for who, m, s, what in found], scores


class PhilosophersTest(unittest.TestCase):
    def check_table(self, meals: list[Line]) -> None:
        pairs = {(meal.who, frozenset(re.findall(r"\d+", meal.what)[:2])) for meal in meals}
        sharers = Counter(chopstick for _, pair in pairs for chopstick in pair)
        self.assertEqual(len(pairs), 5, "each keeps to its own two")
        self.assertEqual(sharers, dict.fromkeys("12345", 2))
        self.assertGreaterEqual(min(Counter(meal.who for meal in meals).values()), 3)
        for chopstick in sharers:
            users = {who for who, pair in pairs if chopstick in pair}
            starts = [meal.second for meal in meals if meal.who in users]
            gaps = [later - earlier for earlier, later in pairwise(starts)]
            self.assertGreaterEqual(min(gaps), SHORTEST_MEAL, "neighbours ate at once")

    def test_all_eat_and_neighbours_never_together(self) -> None:
        for seed in range(1, 6):
            story, scores = run("philosophers", "--seed", str(seed))
            meals = [line for line in story if line.what.startswith("eats")]
            seats = {line.what for line in story if line.what.startswith("sits")}
            self.assertEqual(len(seats), 10)
            # At most two at each table are still eating when the run ends.
            self.assertIn(len(meals) - scores["meals"], range(5))
            for kind in ("situated", "spatial"):
                with self.subTest(seed=seed, kind=kind):
                    self.check_table([meal for meal in meals if meal.who.startswith(kind)])

    def test_workers_change_nothing(self) -> None:
        self.assertEqual(
            run("philosophers", "--workers", "1"), run("philosophers", "--workers", "3")
        )


class BreadcrumbsTest(unittest.TestCase):
    def test_gretel_follows_waits_and_gets_the_satchel(self) -> None:
        story, scores = run("breadcrumbs")

        def when(who: str, what: str) -> int:
            (line,) = (line for line in story if line.who == who and line.what.startswith(what))
            return line.second

        crumbs = [line for line in story if line.what.startswith("picks up a crumb")]
        eastings = [int(re.findall(r"\d+", crumb.what)[0]) for crumb in crumbs]
        self.assertEqual(scores["crumbs"], len(crumbs))
        self.assertEqual(eastings, sorted(eastings))
        self.assertGreater(eastings[-1], 35)

        stopped, safe = when("gretel", "stops"), when("hansel", "sees the water fall")
        self.assertGreater(safe - stopped, 30)
        self.assertEqual(when("gretel", "reads that it is safe"), safe)
        self.assertEqual([crumb for crumb in crumbs if stopped < crumb.second < safe], [])
        self.assertEqual(
            when("gretel", "shares the bread and the apple"), when("hansel", "hands gretel")
        )


if __name__ == "__main__":
    unittest.main()
