"""Percept to action: through wits.h, and over ZeroMQ in lockstep."""

import json
import re
import resource
import statistics
import subprocess
import time

import zmq
from child import launch
from model import BenchError, Figures, Metric, Setup
from throughput import RATE, rate

# As Jason's workload: a belief that changes starts a plan, which does one action.
MOVER = """
(defbelief pos (slot n) (key))
(defaction move (?n))
(defgoal advance (?n) (when (pos (n ?n))))
(defplan advance (for (advance ?n)) => (do (move ?n)))
"""
WALKER = """
(use b2b)
(defgoal advance (?x ?y) (when (position (x ?x) (y ?y))))
(defplan advance (for (advance ?x ?y)) => (do (move-to (+ ?x 0.25) ?y)))
"""

ROUNDS = 1000
BUDGET_SECONDS = 0.002
WARM_UP_FRAMES = 50
FRAMES = 1000
PATIENCE_MS = 60_000

BUDGETED = Metric("step with a 2 ms budget, p99", "ms", lower_is_better=True, bound=3)
EMBEDDED_METRICS = (rate(required=2, aim=3), BUDGETED)
MEDIAN = Metric("frame, median", "ms", lower_is_better=True)
TAIL = Metric("frame, p99", "ms", lower_is_better=True, bound=5)
LOCKSTEP_METRICS = (MEDIAN, TAIL)


def _scenario(setup: Setup, rules: str, npcs: int) -> dict[str, object]:
    (setup.scratch / "npc.clp").write_text(rules)
    return {"npcs": {"n": {"count": npcs, "kb": "npc.clp"}}}


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run_embedded(setup: Setup, npcs: int, rounds: int, budget: float) -> list[float]:
    command = [setup.wits.with_name("bench_embedded"), setup.scratch, npcs, rounds, budget]
    ran = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if ran.returncode != 0:
        raise BenchError(f"bench_embedded did not do its work: {ran.stderr[:300]}")
    return [float(word) for word in ran.stdout.split()]


def measure_embedded(setup: Setup, npcs: int) -> Figures:
    """The CPU time is the whole process's: the game's side, start-up and exit included."""
    (setup.scratch / "scenario.yaml").write_text(json.dumps(_scenario(setup, MOVER, npcs)))
    before = _children_cpu_seconds()
    done, _, _ = _run_embedded(setup, npcs, ROUNDS, 0)
    cpu_seconds = _children_cpu_seconds() - before
    _, tail, _ = _run_embedded(setup, npcs, ROUNDS // 10, BUDGET_SECONDS)
    return {RATE: done / cpu_seconds, BUDGETED.name: tail * 1000}


def await_port(setup: Setup) -> str:
    for _ in range(PATIENCE_MS // 10):
        if found := re.search(r"listening on \w+ (\S+)\n", (setup.scratch / "stderr").read_text()):
            return found[1]
        time.sleep(0.01)
    raise BenchError("wits opened no port")


def _play(engine: zmq.Socket[bytes], npcs: int) -> list[float]:
    engine.send_json({"hello": 1, "actions": ["move-to"], "lockstep": True})
    names = [each["npc"] for each in json.loads(engine.recv())["npcs"]]
    places = {name: {"x": 0.125, "y": number * 0.37} for number, name in enumerate(names)}
    results: list[object] = []
    spans = []
    for frame in range(WARM_UP_FRAMES + FRAMES):
        percepts = [{"npc": name, "add": "position", "slots": places[name]} for name in names]
        message = json.dumps(
            {"time": frame / 60, "percepts": percepts, "results": results}
        ).encode()
        began = time.perf_counter()
        engine.send(message)
        answer = engine.recv()
        spans.append((time.perf_counter() - began) * 1000)
        actions = json.loads(answer).get("actions", [])
        if len(actions) != npcs:
            raise BenchError(f"{len(actions)} of {npcs} NPCs acted in frame {frame}")
        places = {each["npc"]: each["args"] for each in actions}
        results = [{"id": each["id"], "ok": True} for each in actions]
    return spans[WARM_UP_FRAMES:]


def measure_lockstep(setup: Setup, npcs: int) -> Figures:
    """From sending a frame to having its answer. The engine's own JSON is its adapter's cost."""
    scenario = _scenario(setup, WALKER, npcs)
    with (
        launch(setup, scenario, "--zmq", "0", "--exit-with-engine") as wits,
        zmq.Context() as context,
    ):
        with context.socket(zmq.DEALER) as engine:
            engine.setsockopt(zmq.RCVTIMEO, PATIENCE_MS)
            engine.setsockopt(zmq.LINGER, 0)
            engine.connect(f"tcp://{await_port(setup)}")
            try:
                spans = _play(engine, npcs)
            except zmq.Again:
                raise BenchError("wits did not answer a frame") from None
        wits.finish()
    return {
        MEDIAN.name: statistics.median(spans),
        TAIL.name: statistics.quantiles(spans, n=100)[98],
    }
