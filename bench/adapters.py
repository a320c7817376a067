"""What an adapter costs the game's own thread in a frame, against a real node.

Each game in games/ finds the node in WITS_ADDRESS. In each frame it reports a pose and a `mood`
for every NPC and updates its adapter, whose skill `step` finishes at once. It times only that, and
sleeps between frames. After WITS_BENCH_FRAMES timed frames it prints one line, `bench {JSON}`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from child import QUOTED_ERROR_LINES, launch
from model import BenchError, Figures, Metric, Setup, Workload

GAMES = Path(__file__).resolve().parent / "games"
ADAPTERS = GAMES.parents[1] / "bridge" / "adapters"
CROWDS = (100, 1_000)
FRAMES = 100
TIME_LIMIT_SECONDS = 120

RULES = """\
(use b2b)
(defbelief mood (slot level (type FLOAT)) (key))
(defaction step (?x))
(defrule notice (sees (kind gem)) =>)
(defgoal walk () (at-start))
(defplan walk (for (walk)) (position) (mood) => (while TRUE do (do (step 1.5))))
"""

Command = Sequence[str | Path]


def _cost(npcs: int) -> Metric:
    return Metric(f"a frame of {npcs:,} NPCs", "ms", lower_is_better=True)


ACTIONS = Metric(f"actions at {CROWDS[-1]:,} NPCs", "a frame")


def workload(name: str, port: str, prepare: Callable[[Setup], Command]) -> Workload:
    """`port` is --tcp or --zmq. `prepare` builds the game if it must, and gives its command."""

    def measure(setup: Setup) -> Figures:
        command, figures = prepare(setup), {}
        for npcs in CROWDS:
            figures[_cost(npcs).name], figures[ACTIONS.name] = _play(setup, port, command, npcs)
        return figures

    return Workload(f"adapter-{name}", measure, (*map(_cost, CROWDS), ACTIONS))


def _play(setup: Setup, port: str, command: Command, npcs: int) -> tuple[float, float]:
    rules = setup.scratch / "walker.clp"
    rules.write_text(RULES)
    scenario = {"npcs": {"n": {"count": npcs, "kb": [str(rules)]}}}
    with launch(setup, scenario, port, "0", "--workers", "1") as wits:
        variables = {
            "WITS_ADDRESS": _await_address(setup.scratch / "stderr"),
            "WITS_BENCH_FRAMES": str(FRAMES),
            "PYTHONPATH": str(ADAPTERS / "python"),
            "LUA_PATH": f"{ADAPTERS / 'love'}/?.lua;{ADAPTERS / 'love'}/?/init.lua;;",
        }
        try:
            game = subprocess.run(
                command,
                env=os.environ | variables,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=TIME_LIMIT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise BenchError(f"the game did not finish in {TIME_LIMIT_SECONDS} s") from None
        wits.interrupt()
        wits.finish()
    line = re.search(r"^bench (.*)$", game.stdout, re.MULTILINE)
    if game.returncode or not line:
        said = game.stdout.splitlines()[-QUOTED_ERROR_LINES:]
        raise BenchError("\n".join([f"the game ended with status {game.returncode}", *said]))
    measured = json.loads(line[1])
    # Without lockstep, an action and its result take a few frames between them.
    if measured["actions"] < npcs * FRAMES / 5:
        raise BenchError(f"{npcs} NPCs took only {measured['actions']} actions in {FRAMES} frames")
    return measured["ms_per_frame"], measured["actions"] / FRAMES


def _await_address(stderr: Path) -> str:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while not (found := re.search(r"listening on \w+ (\S+)\n", stderr.read_text())):
        if time.monotonic() > deadline:
            raise BenchError(f"wits did not listen:\n{stderr.read_text()}")
        time.sleep(0.02)
    return found[1]


def _godot_game(setup: Setup) -> Command:
    sources, project = setup.scratch / "godot4", setup.scratch / "godot3"
    if not project.exists():
        shutil.copytree(ADAPTERS / "godot", sources)
        shutil.copytree(GAMES / "godot", sources / "bench")
        subprocess.run([sys.executable, sources / "for_godot3.py", project], check=True)
    return ["godot3-server", "--path", project, "res://bench/main.tscn"]


def _csharp_game(setup: Setup) -> Command:
    game = setup.scratch / "game.exe"
    sources = [GAMES / "BenchGame.cs", *ADAPTERS.glob("csharp/package/Runtime/*.cs")]
    subprocess.run(["mcs", "-langversion:7.2", "-optimize+", f"-out:{game}", *sources], check=True)
    return ["mono", game]


WORKLOADS = (
    workload("python", "--zmq", lambda _: [sys.executable, "-B", GAMES / "python_game.py"]),
    workload("panda3d", "--zmq", lambda _: [sys.executable, "-B", GAMES / "panda3d_game.py"]),
    workload("love", "--tcp", lambda _: ["love", GAMES / "love"]),
    workload("godot", "--tcp", _godot_game),
    workload("csharp", "--tcp", _csharp_game),
)
