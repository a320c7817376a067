"""What a workload is, and what it measures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

Figures = Mapping[str, float]
"""One sample: a value for each metric, by the metric's name."""


class BenchError(Exception):
    """A run failed, or did not do the work that it was given."""


@dataclass(frozen=True)
class Setup:
    wits: Path
    shared: Path  # the workloads that Wits and Jason have in common
    data: Path  # outside data, such as competition problems
    scratch: Path  # removed when the benchmark ends


@dataclass(frozen=True)
class Metric:
    """One line of the report. A ratio says how many times better Wits is."""

    name: str
    unit: str
    lower_is_better: bool = False
    from_jason: Callable[[Figures], float] | None = None  # reads a row of its runner
    required_ratio: float | None = None
    aim_ratio: float | None = None
    bound: float | None = None  # the worst value that passes, whatever Jason does


@dataclass(frozen=True)
class Workload:
    name: str
    measure: Callable[[Setup], Figures]  # one sample; raises BenchError
    metrics: tuple[Metric, ...]
    jason_case: str | None = None  # None: the project's own, needing no shared file
    data: str | None = None  # the folder that it needs in Setup.data
    is_long: bool = False  # one sample takes minutes, so no more are taken
