#!/usr/bin/env python3
"""Measures Wits, beside Jason when JASON_CLASSPATH is set.

WITS_BENCH_WORKLOADS names the folder of workloads that the two have in common,
and WITS_TEST_DATA that of outside data.
Exit status: 0 fine; 1 a workload failed or missed a target; 2 nothing ran.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import jason
import report
from model import BenchError, Setup, Workload
from results import Result
from workloads import WORKLOADS

DEFAULT_SHARED = Path(__file__).resolve().parents[2] / "shared" / "bench"


def main() -> int:
    arguments = parse_arguments()
    shared = Path(os.environ.get("WITS_BENCH_WORKLOADS") or DEFAULT_SHARED).resolve()
    data = Path(os.environ.get("WITS_TEST_DATA") or DEFAULT_SHARED.with_name("data")).resolve()
    workloads = [each for each in choose(arguments.workloads, shared) if has_data(each, data)]
    if not workloads:
        note("Nothing was measured.")
        return 2
    with_jason = bool(os.environ.get("JASON_CLASSPATH"))
    if not with_jason:
        note("JASON_CLASSPATH is not set: measuring Wits alone, and checking no ratio.")
    with tempfile.TemporaryDirectory(prefix="wits-bench-") as scratch:
        setup = Setup(arguments.wits.resolve(), shared, data, Path(scratch))
        results = measure(setup, workloads, arguments.repeats, with_jason)
    print(report.as_text(results))
    if arguments.json:
        arguments.json.write_text(report.as_json(results))
    return 0 if all(result.passed for result in results) else 1


def parse_arguments() -> argparse.Namespace:
    names = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("wits", type=Path, metavar="WITS_BINARY", help="a release build of wits")
    add("workloads", nargs="*", default=[], help=f"default: {' '.join(names)}")
    add("--repeats", type=int, default=3, metavar="N", help="samples (default: 3)")
    add("--json", type=Path, metavar="FILE", help="also write every sample there")
    arguments = parser.parse_intermixed_args()
    for name in arguments.workloads:
        if name not in names:
            parser.error(f"no workload '{name}'; choose from {', '.join(names)}")
    if arguments.repeats < 1:
        parser.error("--repeats must be 1 or more")
    if not shutil.which(arguments.wits.resolve()):
        parser.error(f"{arguments.wits} is not a program; build it with ./dev build")
    if arguments.json and not arguments.json.parent.is_dir():
        parser.error(f"--json: there is no folder {arguments.json.parent}")
    return arguments


def choose(names: Sequence[str], shared: Path) -> list[Workload]:
    """Gives none at all if one that was asked for by name cannot run."""
    wanted = [workload for workload in WORKLOADS if not names or workload.name in names]
    lacking = [workload.name for workload in wanted if workload.jason_case]
    if not lacking or (shared / "wits").is_dir():
        return wanted
    note(
        f"There are no shared workloads in {shared}, so these cannot run: "
        f"{', '.join(lacking)}. Set WITS_BENCH_WORKLOADS to their folder."
    )
    return [] if names else [w for w in wanted if w.name not in lacking]


def has_data(workload: Workload, data: Path) -> bool:
    if workload.data is None or (data / workload.data).is_dir():
        return True
    note(f"There is no {data / workload.data}, so {workload.name} cannot run. Set WITS_TEST_DATA.")
    return False


def measure(
    setup: Setup, workloads: Sequence[Workload], repeats: int, with_jason: bool
) -> list[Result]:
    """Takes the samples in turns, so that a busy spell falls on everything alike."""
    results = [Result(workload) for workload in workloads]
    for repeat in range(1, repeats + 1):
        for result in results:
            if result.error is None and not (result.workload.is_long and result.wits):
                note(f"[{repeat}/{repeats}] {result.workload.name}")
                add_sample(setup, result, with_jason)
    return results


def add_sample(setup: Setup, result: Result, with_jason: bool) -> None:
    try:
        result.wits.append(result.workload.measure(setup))
        if with_jason and result.workload.jason_case:
            result.jason.append(jason.measure(setup, result.workload))
    except (BenchError, OSError) as error:
        result.error = str(error)


def note(text: str) -> None:
    print(text, file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
