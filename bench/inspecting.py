"""What the inspector costs a crowd of foragers, and how smooth its map of them is in Chromium."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import countryside
from model import BenchError, Figures, Metric, Setup

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from chromium import Browser
from talker import Talker

NPCS = 10_000
SECONDS = 20
FILMED_MS = 5_000

UNWATCHED = Metric("CPU with the port open, over without", "x", lower_is_better=True, bound=1.1)
WATCHED = Metric("CPU with the page open, over without", "x", lower_is_better=True)
FRAMES = Metric("frames of the map", "1/s", bound=30)
METRICS = (UNWATCHED, WATCHED, FRAMES)

# The map is cleared once for each frame that is painted.
COUNT_FRAMES = """
const [ms, done] = arguments;
const pen = document.getElementById("map").getContext("2d");
const clear = pen.clearRect.bind(pen);
let frames = 0;
pen.clearRect = (...box) => (frames++, clear(...box));
setTimeout(() => done(frames / (ms / 1000)), ms);
"""


def measure(setup: Setup) -> Figures:
    """All three runs are in real time, as a watched one is."""
    with _run(setup):
        pass
    alone = _cpu_seconds(setup)
    with _run(setup, "--inspect", "0"):
        pass
    unwatched = _cpu_seconds(setup)
    page = Browser()
    try:
        with _run(setup, "--inspect", "0") as wits:
            page.driver.get(wits.expect("the inspector is at").split()[-1])
            page.expect("#title", f"{NPCS:,} NPCs")
            time.sleep(SECONDS / 4)
            frames = page.driver.execute_async_script(COUNT_FRAMES, FILMED_MS)
    finally:
        page.driver.quit()
    return {
        UNWATCHED.name: unwatched / alone,
        WATCHED.name: _cpu_seconds(setup) / alone,
        FRAMES.name: frames,
    }


@contextmanager
def _run(setup: Setup, *options: str) -> Iterator[Talker]:
    scenario = setup.scratch / "scenario.yaml"
    scenario.write_text(json.dumps(countryside.scenario(NPCS, [], steps_a_second=10)))
    limits = ["--for", str(SECONDS), "--stats", str(setup.scratch / "stats.json")]
    wits = Talker([setup.wits, "run", scenario, *limits, *options], {})
    try:
        yield wits
        if wits.wait() != 0:
            raise BenchError("\n".join(["wits failed", *wits.lines[-5:]]))
    finally:
        wits.kill()


def _cpu_seconds(setup: Setup) -> float:
    stats = json.loads((setup.scratch / "stats.json").read_text())
    if stats["game_seconds"] != SECONDS:
        raise BenchError(f"the run ended after {stats['game_seconds']} of {SECONDS} game seconds")
    return float(stats["cpu_seconds"])
