#!/usr/bin/env python3
"""Times each feature through each interface at each size, in microseconds of CPU an operation.

Name features, interfaces or sizes to run only those, as in: scale.py wits rules bridge 10k-held

The file features/NAME.clp has a plan for (work-NAME ?i), which is one operation. It may have one
for (fill-NAME ?n), which adds one of the things held, and one for (clear-NAME). The NPC `host`
requests each operation of every other NPC, which under an engine then does an action too. The
feature `baseline` is the cost of that alone.
"""

import sys
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from model import BenchError, Figures, Metric, Setup, Workload
from scale_drivers import DRIVERS

FOLDER = Path(__file__).resolve().with_name("features")
FEATURES = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.clp"))}
CHORES = ("save", "load", "reload", "check")  # for each NPC and each thing held
WHOLE = ("nesting", "recursion")  # an operation goes through all that is held, and counts as many
NEEDS_ENGINE = ("detail",)
MOST_PLANS = 1_000
WRITTEN_PLANS = {
    "plans": "(defplan line-{0} (for (say-line {0})) =>)",
    "contexts": "(defplan mood-{0} (for (behave-as-told)) (mood (n {0})) =>)",
    "triggers": "(defgoal cued-{0} () (when (cue (n {0})))) (defplan p (for (cued-{0})) =>)",
}
# The blanks overfill the command's buffer and its pipe, so it waits there until the mark is read.
MARKS = f"""(defaction mark (?label))
(deffunction say-mark (?label)
  (printout t ?label crlf) (loop-for-count 512 (printout t "{" " * 256}")) (printout t crlf))"""
# Enough for a steady reading. A lone NPC's every operation is a frame.
CROWD_OPERATIONS = 10_000
LONE_OPERATIONS = {"command": 20_000, "wits.h": 10_000, "bridge": 400, "xmpp": 40}
MOST_GROWTH = 8  # while the size grows 100 or 1,000 times; caches alone can account for 5


@dataclass(frozen=True)
class Size:
    npcs: int
    held: int = 0  # beliefs, goals, tuples and so on in each; of plans, at most MOST_PLANS
    grown_from: str | None = None


SIZES = {
    "1-npc": Size(1),
    "1k-npcs": Size(1_000),
    "100k-npcs": Size(100_000, grown_from="1k-npcs"),
    "10-held": Size(1, 10),
    "10k-held": Size(1, 10_000, grown_from="10-held"),
}

Table = dict[tuple[str, str], dict[str, float]]
"""By feature and interface, then by size."""


def _held(feature: str, size: Size) -> int:
    return max(1, min(size.held, MOST_PLANS) if feature in WRITTEN_PLANS else size.held)


def _rounds(feature: str, interface: str, size: Size) -> int:
    wanted = LONE_OPERATIONS[interface] if size.npcs == 1 else CROWD_OPERATIONS
    return max(1, wanted // size.npcs // (_held(feature, size) if feature in WHOLE else 1))


def _conduct(features: Sequence[str], interface: str, size: Size) -> str:
    """The rules by which the host takes everyone through the features, a mark before each."""
    has_engine = interface != "command"
    mark = "(do (mark {}))" if has_engine else "(say-mark {}) (wait 1)"
    rules = [MARKS, "(defgoal conduct () (background))"]
    steps = []
    for name in features:
        stages = {
            "fill": f"(loop-for-count (?n {size.held}) (achieve (fill-{name} ?n)))",
            "work": f"(achieve (work-{name} ?i))" + (" (do (turn 0))" if has_engine else ""),
            "clear": f"(achieve (clear-{name}))",
        }
        for stage, body in stages.items():
            if stage != "work" and not (size.held and f"({stage}-{name}" in FEATURES[name]):
                continue
            goal = f"all-{stage}-{name}"
            rules.append(f"(defgoal {goal} (?i) (public) (background))")
            rules.append(
                f"(defplan all (for ({goal} ?i)) => (bind ?*load* {_held(name, size)}) {body})"
            )
            rounds = _rounds(name, interface, size) if stage == "work" else 1
            steps.append(mark.format(name if stage == "work" else "pause"))
            steps.append(f"(loop-for-count (?i {rounds}) (request ?all ({goal} ?i)))")
        if name in WRITTEN_PLANS:
            rules += map(WRITTEN_PLANS[name].format, range(1, _held(name, size) + 1))
    steps = ["(wait 1)", "(bind ?all (members n))", *steps, mark.format("end")]
    steps.append("" if has_engine else "(stop-run)")
    return "\n".join([*rules, "(defplan conduct (for (conduct)) =>", *steps, ")"])


def _run(setup: Setup, features: Sequence[str], interface: str, size: Size) -> dict[str, float]:
    features = [name for name in features if interface != "command" or name not in NEEDS_ENGINE]
    (setup.scratch / "start.clp").write_text("(use b2b) (defglobal ?*load* = 1)")
    (setup.scratch / "conduct.clp").write_text(_conduct(features, interface, size))
    (setup.scratch / "roll-call.clp").write_text("")
    files = [str(FOLDER / f"{name}.clp") for name in features]
    kind = {"kb": ["start.clp", *files, "conduct.clp", "roll-call.clp"]}
    kinds = {
        "host": {**kind, "goals": "(conduct)"},
        "n": {**kind, "count": size.npcs},
        "mayfly": {"kb": str(FOLDER / "spawn.clp"), "count": 0},
    }
    marks = DRIVERS[interface](setup, {"npcs": kinds, "limits": {"goals": 1_000_000}})
    seconds = {label: after - before for (label, before), (_, after) in pairwise(marks)}
    if missed := set(features) - set(seconds):
        raise BenchError(f"{', '.join(sorted(missed))} did not run through {interface}")
    operations = {name: size.npcs * max(size.held, 1) for name in CHORES if name in seconds}
    for name in features:
        parts = _held(name, size) if name in WHOLE else 1
        operations[name] = size.npcs * _rounds(name, interface, size) * parts
    return {name: 1e6 * seconds[name] / number for name, number in operations.items()}


def measure_table(setup: Setup, words: Collection[str] = ()) -> Table:
    def chosen(names: Collection[str]) -> list[str]:
        return [name for name in names if name in words] or list(names)

    table: Table = {}
    for interface in chosen(DRIVERS):
        for size in chosen(SIZES):
            print(f"  {interface}, {size}", file=sys.stderr)
            for name, cost in _run(setup, chosen(FEATURES), interface, SIZES[size]).items():
                table.setdefault((name, interface), {})[size] = cost
    return table


def growth(costs: dict[str, float]) -> float:
    """The most that an operation's cost is multiplied by, from a small size to its large one."""
    pairs = [(size, SIZES[size].grown_from) for size in costs]
    return max((costs[big] / costs[small] for big, small in pairs if small in costs), default=0)


def as_text(table: Table) -> str:
    lines = [f"{'µs an operation':20}" + "".join(f"{size:>11}" for size in SIZES)]
    for (name, interface), costs in sorted(table.items(), key=lambda row: row[0][0]):
        cells = "".join(f"{costs[size]:11,.1f}" if size in costs else " " * 11 for size in SIZES)
        flag = f"  GROWS {growth(costs):.0f}x" if growth(costs) > MOST_GROWTH else ""
        lines.append(f"{name:12}{interface:8}{cells}{flag}".rstrip())
    return "\n".join(lines)


def measure(setup: Setup) -> Figures:
    table = measure_table(setup)
    print(as_text(table), file=sys.stderr)
    return {
        f"{name}, growth": max(growth(costs) for row, costs in table.items() if row[0] == name)
        for name, _ in table
    }


METRICS = tuple(
    Metric(f"{name}, growth", "x", lower_is_better=True, bound=MOST_GROWTH)
    for name in (*FEATURES, *CHORES)
)
WORKLOAD = Workload("scale", measure, METRICS, is_long=True)


def main() -> None:
    known = [*FEATURES, *DRIVERS, *SIZES]
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(known):
        sys.exit(f"{__doc__}\nUsage: scale.py WITS_BINARY [{' | '.join(known)}]...")
    with tempfile.TemporaryDirectory(prefix="wits-bench-") as scratch:
        setup = Setup(Path(sys.argv[1]).resolve(), Path(), Path(), Path(scratch))
        print(as_text(measure_table(setup, sys.argv[2:])))


if __name__ == "__main__":
    main()
