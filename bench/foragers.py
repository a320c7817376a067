"""The shipped explorer and gatherer in the sandbox: a crowd's speed, and a long run's memory."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import countryside
from child import Child, launch
from model import BenchError, Figures, Metric, Setup
from throughput import SPEEDUP

CROWD_SECONDS = 60
CROWD_STEPS_A_SECOND = 10
HOUR = 3600
DAY_HOURS = 24
WARM_UP_HOURS = 4
# A day has about as many finds, auctions and errands at this rate, and far fewer positions.
DAY_STEPS_A_SECOND = 1
TIME_LIMIT_SECONDS = 1200

SPEED = Metric("game time over wall time", "x", bound=1)
BELIEFS = Metric("new beliefs", "per NPC-s")
DELIVERED = Metric("delivered", "objects")
MISSED = Metric("errands that missed", "%", lower_is_better=True)
PEAK = Metric("peak memory", "MiB", lower_is_better=True)
RESIDENT = Metric("resident memory", "MiB", lower_is_better=True)
# Not 0, since each NPC keeps the room that it needed at its busiest moment.
GROWTH = Metric("growth after warm-up", "MiB", lower_is_better=True, bound=0.5)
CROWD_METRICS = (SPEED, BELIEFS, DELIVERED, PEAK)
WORKER_METRICS = (SPEEDUP,)
DAY_METRICS = (GROWTH, RESIDENT, SPEED, DELIVERED, MISSED)

# Counts the gatherers that deliver after a given time, and the misses.
TALLY_RULES = """\
(defrule tally (delivered) (not (tallied)) =>
  (if (>= (now) {since}) then (assert (tallied)) (score working-gatherers 1)))
(defrule tally-a-miss (missed) => (score missed 1))
"""

# Speaks at every half past, so that the process is still there to be measured the last time.
CLOCK_RULES = f"""\
(defgoal chime () (at-start) (repeat {HOUR // 2}))
(defplan chime (for (chime)) => (wait {HOUR // 2}) (printout t "done" crlf))
"""


def measure_crowd(setup: Setup, npcs: int) -> Figures:
    with _launch(setup, npcs, CROWD_SECONDS, CROWD_STEPS_A_SECOND, working_since=0) as wits:
        usage = wits.finish()
    stats = _checked_stats(setup, npcs, CROWD_SECONDS)
    return {
        SPEED.name: CROWD_SECONDS / usage.wall_seconds,
        BELIEFS.name: stats["counters"]["belief-added"] / npcs / CROWD_SECONDS,
        DELIVERED.name: stats["scores"]["delivered"],
        PEAK.name: stats["peak_memory_bytes"] / 2**20,
    }


def measure_workers(setup: Setup, npcs: int) -> Figures:
    spans, scores = [], []
    for workers in (1, 2):
        with _launch(setup, npcs, CROWD_SECONDS, CROWD_STEPS_A_SECOND, 0, workers) as wits:
            spans.append(wits.finish().wall_seconds)
        scores.append(_checked_stats(setup, npcs, CROWD_SECONDS)["scores"])
    if scores[0] != scores[1]:
        raise BenchError("one worker and two did not play the same game")
    return {SPEEDUP.name: spans[0] / spans[1]}


def measure_day(setup: Setup, npcs: int) -> Figures:
    seconds = DAY_HOURS * HOUR
    resident = []
    with _launch(setup, npcs, seconds, DAY_STEPS_A_SECOND, working_since=seconds - HOUR) as wits:
        for _ in range(DAY_HOURS):
            wits.await_done(1)
            resident.append(wits.memory_mib("VmRSS"))
        usage = wits.finish()
    scores = _checked_stats(setup, npcs, seconds)["scores"]
    delivered, missed = scores["delivered"], scores.get("missed", 0)
    return {
        GROWTH.name: max(resident[WARM_UP_HOURS:]) - resident[WARM_UP_HOURS - 1],
        RESIDENT.name: resident[-1],
        SPEED.name: seconds / usage.wall_seconds,
        DELIVERED.name: delivered,
        MISSED.name: 100 * missed / (delivered + missed),
    }


@contextmanager
def _launch(
    setup: Setup, npcs: int, seconds: int, steps_a_second: int, working_since: int, workers: int = 2
) -> Iterator[Child]:
    (setup.scratch / "tally.clp").write_text(TALLY_RULES.format(since=working_since))
    (setup.scratch / "clock.clp").write_text(CLOCK_RULES)
    scenario = countryside.scenario(npcs, ["tally.clp"], steps_a_second)
    scenario["npcs"]["clock"] = {"kb": ["clock.clp"]}
    options = ["--fast", "--for", str(seconds), "--stats", str(setup.scratch / "stats.json")]
    options += ["--workers", str(workers)]
    with launch(setup, scenario, *options, timeout=TIME_LIMIT_SECONDS) as wits:
        yield wits


def _checked_stats(setup: Setup, npcs: int, seconds: int) -> Any:
    stats = json.loads((setup.scratch / "stats.json").read_text())
    if stats["game_seconds"] != seconds:
        raise BenchError(f"the run ended after {stats['game_seconds']} of {seconds} game seconds")
    working, gatherers = stats["scores"].get("working-gatherers", 0), npcs // 2
    if working < 0.75 * gatherers:
        raise BenchError(f"only {working} of {gatherers} gatherers were delivering")
    return stats
