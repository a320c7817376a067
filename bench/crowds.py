"""Proto's rounds, beside the same flock written directly in C."""

import json
import subprocess
from pathlib import Path

from model import BenchError, Figures, Metric, Setup, Workload

STOCK_LIBRARY = Path(__file__).resolve().parents[1] / "kb" / "groups.proto"
ROUNDS = 300
MOST_DISAGREEMENT = 0.01

ROUND = Metric("flock of 10,000, a round", "ms", lower_is_better=True, bound=10)
SLOWEST = Metric("its slowest round", "ms", lower_is_better=True)
NEIGHBOURS = Metric("neighbours of each", "bodies")
OVER_C = Metric("against the flock in C", "x its time", lower_is_better=True, bound=3)
GROWTH = Metric("100,000 against 10,000", "x its time", lower_is_better=True, bound=12)
DISTANCE = Metric("distance-to of 10,000, a round", "ms", lower_is_better=True)


def _time(setup: Setup, way: str, bodies: int) -> Figures:
    command = [setup.wits.parent / "bench_flocks", STOCK_LIBRARY, way, bodies, ROUNDS]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise BenchError(f"bench_flocks ended with status {done.returncode}")
    figures: Figures = json.loads(done.stdout)
    return figures


def _measure(setup: Setup) -> Figures:
    scripted, direct = _time(setup, "flock", 10_000), _time(setup, "direct", 10_000)
    if abs(scripted["outcome"] / direct["outcome"] - 1) > MOST_DISAGREEMENT:
        raise BenchError("the two flocks did not travel equally far")
    return {
        ROUND.name: scripted["mean_ms"],
        SLOWEST.name: scripted["worst_ms"],
        NEIGHBOURS.name: direct["neighbours"],
        OVER_C.name: scripted["mean_ms"] / direct["mean_ms"],
        GROWTH.name: _time(setup, "flock", 100_000)["mean_ms"] / scripted["mean_ms"],
        DISTANCE.name: _time(setup, "distance", 10_000)["mean_ms"],
    }


WORKLOAD = Workload("crowds", _measure, (ROUND, SLOWEST, NEIGHBOURS, OVER_C, GROWTH, DISTANCE))
