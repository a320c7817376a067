"""Runs the scenario of scale.py through each interface, and reads the CPU clock at its marks."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from child import launch
from model import BenchError, Setup

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from servers import Prosody
from talker import Talker

PATIENCE_SECONDS = 900
FRAME_SECONDS = 0.25  # in which even a distant NPC gets to think
ROLL_CALL = (
    '(defrule roll-call (test (eq (self) host)) (not (absent {})) => (printout t "here" crlf))'
)

Scenario = Mapping[str, object]
Marks = list[tuple[str, float]]
"""The label of each stretch of work, with the CPU seconds used before it."""


def cpu_seconds(*pids: int) -> float:
    """Linux numbers each process's CPU clock after its id."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def write(setup: Setup, scenario: Scenario) -> str:
    path = setup.scratch / "scenario.yaml"
    path.write_text(json.dumps(scenario))
    return str(path)


def through_command(setup: Setup, scenario: Scenario) -> Marks:
    """A save is timed with the exit that follows it, and a load with the start before it."""
    state = setup.scratch / "scale.db"
    for leftover in setup.scratch.glob("scale.db*"):
        leftover.unlink()
    world = {**scenario, "world": {}}
    options = ("--workers", "1", "--state", str(state), "--save-every", f"{PATIENCE_SECONDS}")
    with launch(setup, world, *options, "--fast", timeout=PATIENCE_SECONDS) as wits:
        labels = (word for line in wits.lines() for word in line.split()[1:])
        marks = [(label, cpu_seconds(wits.pid)) for label in labels]
        marks += [("save", marks[-1][1]), ("end", wits.finish().cpu_seconds)] if marks else []
    if notices := (setup.scratch / "stderr").read_text().strip():
        raise BenchError(notices[:1000])
    roll_call = setup.scratch / "roll-call.clp"
    roll_call.write_text(ROLL_CALL.format(1))
    with launch(setup, world, *options, "--watch", timeout=PATIENCE_SECONDS) as wits:
        next(wits.lines())
        marks += [("load", 0), ("reload", cpu_seconds(wits.pid))]
        roll_call.write_text(ROLL_CALL.format(2))
        next(wits.lines())
        marks.append(("end", cpu_seconds(wits.pid)))
    with launch(setup, world, command="check") as wits:
        return [*marks, ("check", 0), ("end", wits.finish().cpu_seconds)]


def through_library(setup: Setup, scenario: Scenario) -> Marks:
    program = setup.wits.with_name("bench_scale")
    command = [str(program), write(setup, scenario), str(setup.scratch / "scale.wits")]
    try:
        ran = subprocess.run(
            command, capture_output=True, text=True, check=True, timeout=PATIENCE_SECONDS
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as failure:
        raise BenchError(f"{failure} {failure.stderr!s:.1000}") from None
    return [(label, float(used)) for label, used in map(str.split, ran.stdout.splitlines())]


@contextmanager
def connect(port: int) -> Iterator[Callable[[Mapping[str, object]], Any]]:
    with (
        socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as engine,
        engine.makefile("rb") as answers,
    ):
        engine.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def exchange(frame: Mapping[str, object]) -> Any:
            engine.sendall(json.dumps(frame).encode() + b"\n")
            answer = json.loads(answers.readline() or '{"errors": ["wits has ended"]}')
            if "errors" in answer:
                raise BenchError(answer["errors"][0])
            return answer

        yield exchange


def play(talkers: Sequence[Talker]) -> Marks:
    """A lockstep engine at the first one's port. Its own CPU time is not counted."""
    pids = [each.process.pid for each in talkers]
    marks: Marks = []
    with connect(int(talkers[0].expect("listening on tcp").rsplit(":")[-1])) as exchange:
        exchange({"hello": 1, "actions": ["turn", "zoom", "mark"], "lockstep": True})
        frame: dict[str, object] = {}
        for number in count():
            actions = exchange({**frame, "time": number * FRAME_SECONDS}).get("actions", [])
            labels = [each["args"]["label"] for each in actions if each["action"] == "mark"]
            marks += [(label, cpu_seconds(*pids)) for label in labels]
            if faults := [line for each in talkers for line in each.having(".clp:")]:
                raise BenchError(faults[0])
            if "end" in labels:
                break
            zooms = [each for each in actions if each["action"] == "zoom"]
            frame = {
                "results": [{"id": each["id"], "ok": True} for each in actions],
                "detail": [{"npc": each["npc"], **each["args"]} for each in zooms],
            }
        for task in ("save", "load"):
            marks.append((task, cpu_seconds(*pids)))
            exchange({task: "scale"})
    return [*marks, ("end", cpu_seconds(*pids))]


def _play_with(variables: Mapping[str, str], *commands: Sequence[str]) -> Marks:
    talkers = [Talker(command, variables) for command in commands]
    try:
        return play(talkers)
    except AssertionError as failure:
        raise BenchError(str(failure)) from None
    finally:
        for each in talkers:
            each.kill()


def _run(setup: Setup, scenario: Scenario) -> list[str]:
    saves = str(setup.scratch / "saves")
    return [str(setup.wits), "run", write(setup, scenario), "--workers", "1", "--saves", saves]


def through_bridge(setup: Setup, scenario: Scenario) -> Marks:
    return _play_with({}, [*_run(setup, scenario), "--tcp", "0"])


def through_xmpp(setup: Setup, scenario: Scenario) -> Marks:
    """The host, the services and the engine are on one node, and the other brains on another.
    The server's CPU time is not counted."""
    nodes = {"stage": {"brains": "host"}, "minds": {"brains": ["n", "mayfly"]}}
    run = _run(setup, {**scenario, "nodes": nodes})
    commands = [*run, "--node", "stage", "--tcp", "0"], [*run, "--node", "minds"]
    with Prosody(list(nodes), tls_name="localhost") as server:
        return _play_with(server.environment, *commands)


DRIVERS = {
    "command": through_command,
    "wits.h": through_library,
    "bridge": through_bridge,
    "xmpp": through_xmpp,
}
