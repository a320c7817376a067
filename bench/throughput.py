"""Operations per CPU-second of the whole process, start-up and exit included."""

import math
from dataclasses import dataclass

from child import Usage, launch
from model import BenchError, Figures, Metric, Setup

MIN_SECONDS = 2.0
HEADROOM = 1.3  # so that a slightly quicker repeat still lasts long enough
MAX_GROWTH = 30
MAX_ROUNDS = 10**8

RATE = "rate"
SPEEDUP = Metric("two workers over one", "x", bound=1.7)


def rate(required: float, aim: float) -> Metric:
    return Metric(
        RATE,
        "ops/CPU-s",
        from_jason=lambda row: row["ops"] / row["cpu"],
        required_ratio=required,
        aim_ratio=aim,
    )


@dataclass
class Throughput:
    """Each of `chains` does `rounds` operations in a row, and then prints `done`."""

    rule_file: str
    npcs: int
    chains: int
    rounds: int = 10  # grows until a run is long enough, and stays for later samples

    def measure(self, setup: Setup) -> Figures:
        usage = self._run_long_enough(setup)
        return {RATE: self.chains * self.rounds / usage.cpu_seconds}

    def measure_with_speedup(self, setup: Setup) -> Figures:
        figures = self.measure(setup)
        one = self._run(setup, "--workers", "1")
        two = self._run(setup, "--workers", "2")
        return {**figures, SPEEDUP.name: one.wall_seconds / two.wall_seconds}

    def _run_long_enough(self, setup: Setup) -> Usage:
        while self.rounds <= MAX_ROUNDS:
            usage = self._run(setup)
            seconds = min(usage.wall_seconds, usage.cpu_seconds)
            if seconds >= MIN_SECONDS:
                return usage
            goal = HEADROOM * MIN_SECONDS
            growth = goal / max(seconds, goal / MAX_GROWTH)
            self.rounds = math.ceil(self.rounds * growth)
        raise BenchError("more rounds take no more time, so the work is not being done")

    def _run(self, setup: Setup, *options: str) -> Usage:
        kind = {
            "count": self.npcs,
            "kb": [str(setup.shared / "wits" / self.rule_file)],
            "dna": {"rounds": self.rounds},
        }
        with launch(setup, {"npcs": {"n": kind}}, "--fast", *options) as wits:
            usage = wits.finish()
            wits.check_done(self.chains)
        return usage
