"""`wits plan` beside pyperplan and Fast Downward, whole process against whole process."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from model import BenchError, Figures, Metric, Setup, Workload

# A peer is stopped after this and counted as done, so its ratio is a lower bound.
PATIENCE_SECONDS = 10
WITS_RUNS = 5
DOWNWARD = Path(sysconfig.get_path("platlib"), "up_fast_downward/downward/fast-downward.py")
PEERS = {
    "pyperplan": ([sys.executable, "-m", "pyperplan", "-s", "gbf", "-H", "hff"], 20),
    "Fast Downward": ([sys.executable, str(DOWNWARD), "--alias", "lama-first"], 2),
}

TOTAL = Metric("all problems", "ms", lower_is_better=True)
RATIOS = {
    peer: (
        Metric(f"{peer}, total", "x", bound=bound),
        Metric(f"{peer}, geometric mean", "x", bound=bound),
        Metric(f"{peer}, least", "x"),
    )
    for peer, (_, bound) in PEERS.items()
}


def measure(setup: Setup) -> Figures:
    # The peers write beside their input.
    folder = setup.scratch / "pddl"
    for file in setup.data.glob("pddl/*/*.pddl"):
        (folder / file.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / file.parent.name / file.name)
    problems = sorted(file for file in folder.glob("*/*.pddl") if file.name != "domain.pddl")
    ours: list[float] = []
    theirs: dict[str, list[float]] = {peer: [] for peer in PEERS}
    for problem in problems:
        runs = [_seconds([str(setup.wits), "plan"], problem) for _ in range(WITS_RUNS)]
        if max(runs) >= PATIENCE_SECONDS:
            raise BenchError(f"wits plan did not solve {problem.name}")
        ours.append(median(runs))
        for peer, (command, _) in PEERS.items():
            theirs[peer].append(_seconds(command, problem))
    figures = {TOTAL.name: sum(ours) * 1e3}
    for peer, (total, mean, least) in RATIOS.items():
        ratios = [slow / quick for slow, quick in zip(theirs[peer], ours, strict=True)]
        figures[total.name] = sum(theirs[peer]) / sum(ours)
        figures[mean.name] = geometric_mean(ratios)
        figures[least.name] = min(ratios)
    return figures


def _seconds(command: Sequence[str], problem: Path) -> float:
    started = time.perf_counter()
    with subprocess.Popen(
        [*command, "domain.pddl", problem.name],
        cwd=problem.parent,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        # The timeout of subprocess polls, which would add milliseconds.
        watchdog = threading.Timer(PATIENCE_SECONDS, os.killpg, [process.pid, signal.SIGKILL])
        watchdog.start()
        said = process.communicate()[1].decode(errors="replace")
        seconds = time.perf_counter() - started
        watchdog.cancel()
    if process.returncode and seconds < PATIENCE_SECONDS:
        raise BenchError(f"{' '.join(command)} failed on {problem.name}:\n{said}")
    return seconds


METRICS = (TOTAL, *(metric for metrics in RATIOS.values() for metric in metrics))
WORKLOAD = Workload("planners", measure, METRICS, data="pddl")
