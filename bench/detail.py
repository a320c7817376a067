"""Labourers and foragers with all of them near, and again with 95% far from the one observer."""

import json
import math
import random
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import countryside
from child import launch
from engines import await_port
from model import BenchError, Figures, Metric, Setup, Workload

# It walks to a spot near its home, digs there, and counts what it has dug.
LABOURER = """
(use b2b)
(defbelief home (slot x) (slot y) (key))
(defbelief dug (slot loads) (key))
(deffacts start (dug (loads 0)))
(defaction dig () (needs (dug (loads ?n))) (effects (dug (loads (+ ?n 1)))) (duration 3) (shown 1))
(defgoal work () (at-start) (repeat))
(defplan settle (for (work)) (not (home)) (position (x ?x) (y ?y)) =>
  (assert (home (x (max 15 (min ?x 984))) (y (max 15 (min ?y 984))))))
(defplan labour (for (work)) (home (x ?x) (y ?y)) =>
  (do (move-to (+ ?x (random -15 15)) (+ ?y (random -15 15))))
  (do (dig))
  (if (holds (detail (level 0))) then (score far 1) else (score near 1)))
"""
NPCS, SIDE, SPEED, FRAME_SECONDS = 10_000, 1000, 2, 0.1
SANDBOX_SECONDS, BRIDGE_SECONDS = 120, 60
# With its margin for leaving, this covers 5% of the field. All within it have full detail.
RANGES = [122, 122]
FAR_SHARE = (0.94, 0.96)

FORAGERS, FORAGER_SECONDS, FORAGER_STEPS_A_SECOND = 2000, 300, 10
FORAGER_TALLY = """
(defrule tally (delivered) =>
  (if (holds (detail (level 0))) then (score far 1) else (score near 1)))
"""
# Foragers live in camps, so the share that is far comes in coarser steps.
FORAGER_FAR_SHARE = (0.93, 0.97)

SANDBOX_CPU = Metric("sandbox: CPU falls", "x", bound=5)
SANDBOX_WORK = Metric("sandbox: work still done", "%", bound=95)
BRIDGE_CPU = Metric("bridge: CPU falls", "x", bound=5)
TRAFFIC = Metric("bridge: traffic falls", "x", bound=5)
BRIDGE_WORK = Metric("bridge: work still done", "%", bound=95)
FORAGER_CPU = Metric("foragers: CPU falls", "x", bound=5)
FORAGER_WORK = Metric("foragers: work still done", "%", bound=95)

Json = dict[str, Any]


@dataclass(frozen=True)
class Run:
    cpu_seconds: float  # of the whole process, with its start
    loads: float
    traffic_bytes: int = 0


class Game:
    """Animates what it is given to do, and sends the pose of each body that has moved."""

    def __init__(self, names: list[str]) -> None:
        dice = random.Random(1)
        self.places = {
            name: complex(dice.uniform(0, SIDE), dice.uniform(0, SIDE)) for name in names
        }
        self.walks: dict[int, tuple[str, complex]] = {}
        self.digs: dict[int, float] = {}

    def first_frame(self) -> Json:
        abilities = {"npc": "*", "add": "abilities", "slots": {"speed": SPEED}}
        return {"time": 0, "poses": list(map(self.pose, self.places)), "percepts": [abilities]}

    def pose(self, name: str) -> Json:
        at = self.places[name]
        return {"npc": name, "x": round(at.real, 2), "y": round(at.imag, 2)}

    def take(self, answer: Json) -> None:
        if "errors" in answer:
            raise BenchError(answer["errors"][0])
        for number in answer.get("cancel", ()):
            self.walks.pop(number, None)
            self.digs.pop(number, None)
        for item in answer.get("placed", ()):
            self.places[item["npc"]] = complex(item["x"], item["y"])
        for item in answer.get("actions", ()):
            if item["action"] == "dig":
                self.digs[item["id"]] = answer["time"] + item["duration"] - item.get("elapsed", 0)
            else:
                self.walks[item["id"]] = item["npc"], complex(item["args"]["x"], item["args"]["y"])

    def frame(self, time: float) -> Json:
        ended = [number for number, due in self.digs.items() if due <= time + 1e-6]
        poses, stride = [], SPEED * FRAME_SECONDS
        for number, (name, goal) in self.walks.items():
            ahead = goal - self.places[name]
            if abs(ahead) <= stride:
                ended.append(number)
            self.places[name] += ahead * min(stride / (abs(ahead) or math.inf), 1)
            poses.append(self.pose(name))
        self.take({"cancel": ended})
        return {"time": time, "poses": poses, "results": [{"id": n, "ok": True} for n in ended]}


def _play(address: str, is_observed: bool) -> int:
    """Gives the bytes that have gone either way."""
    host, _, port = address.rpartition(":")
    traffic = 0
    with socket.create_connection((host, int(port))) as link, link.makefile("rb") as answers:

        def exchange(message: Json) -> Json:
            nonlocal traffic
            line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
            link.sendall(line)
            reply = answers.readline()
            traffic += len(line) + len(reply)
            answer: Json = json.loads(reply)
            return answer

        welcome = exchange({"hello": 1, "actions": ["move-to", "dig"], "lockstep": True})
        game = Game([each["npc"] for each in welcome["npcs"]])
        player = {"observer": "player", "x": SIDE / 2, "y": SIDE / 2, "ranges": RANGES}
        game.take(exchange(game.first_frame() | {"observers": [player] * is_observed}))
        for frame in range(1, round(BRIDGE_SECONDS / FRAME_SECONDS) + 1):
            game.take(exchange(game.frame(round(frame * FRAME_SECONDS, 6))))
    return traffic


def _run(setup: Setup, is_bridged: bool, is_observed: bool) -> Run:
    (setup.scratch / "labourer.clp").write_text(LABOURER)
    player = {"player": {"at": [SIDE / 2, SIDE / 2], "ranges": RANGES}}
    scenario = {
        "npcs": {"labourer": {"count": NPCS, "kb": "labourer.clp"}},
        "world": {"size": [SIDE, SIDE], "observers": player if is_observed else {}},
    }
    stats = setup.scratch / "stats.json"
    way = (
        ["--tcp", "0", "--exit-with-engine"]
        if is_bridged
        else ["--fast", f"--for={SANDBOX_SECONDS}"]
    )
    with launch(
        setup, scenario, *way, "--workers", "1", "--stats", str(stats), timeout=300
    ) as wits:
        traffic = _play(await_port(setup), is_observed) if is_bridged else 0
        cpu_seconds = wits.finish().cpu_seconds
    return Run(cpu_seconds, _loads(stats, FAR_SHARE if is_observed else (0, 0)), traffic)


def _run_foragers(setup: Setup, is_observed: bool) -> Run:
    (setup.scratch / "tally.clp").write_text(FORAGER_TALLY)
    scenario = countryside.scenario(FORAGERS, ["tally.clp"], FORAGER_STEPS_A_SECOND)
    side = str(scenario["world"]["map"]).index("\n")
    player = {"at": [side / 2, side / 2], "ranges": [each * side / SIDE for each in RANGES]}
    scenario["world"]["observers"] = {"player": player} if is_observed else {}
    stats = setup.scratch / "stats.json"
    options = ["--fast", f"--for={FORAGER_SECONDS}", "--workers", "1", "--stats", str(stats)]
    with launch(setup, scenario, *options, timeout=300) as wits:
        cpu_seconds = wits.finish().cpu_seconds
    return Run(cpu_seconds, _loads(stats, FORAGER_FAR_SHARE if is_observed else (0, 0)))


def _loads(stats: Path, far_share: tuple[float, float]) -> float:
    scores = json.loads(stats.read_text())["scores"]
    loads: float = scores.get("near", 0) + scores.get("far", 0)
    share = scores.get("far", 0) / max(loads, 1)
    if not loads or not far_share[0] <= share <= far_share[1]:
        raise BenchError(f"{share:.1%} of {loads} loads were far away")
    return loads


def _measure(setup: Setup) -> Figures:
    near, far = _run(setup, False, False), _run(setup, False, True)
    bridged_near, bridged_far = _run(setup, True, False), _run(setup, True, True)
    foraging_near, foraging_far = _run_foragers(setup, False), _run_foragers(setup, True)
    return {
        SANDBOX_CPU.name: near.cpu_seconds / far.cpu_seconds,
        SANDBOX_WORK.name: 100 * far.loads / near.loads,
        BRIDGE_CPU.name: bridged_near.cpu_seconds / bridged_far.cpu_seconds,
        TRAFFIC.name: bridged_near.traffic_bytes / bridged_far.traffic_bytes,
        BRIDGE_WORK.name: 100 * bridged_far.loads / bridged_near.loads,
        FORAGER_CPU.name: foraging_near.cpu_seconds / foraging_far.cpu_seconds,
        FORAGER_WORK.name: 100 * foraging_far.loads / foraging_near.loads,
    }


WORKLOAD = Workload(
    "detail",
    _measure,
    (SANDBOX_CPU, SANDBOX_WORK, BRIDGE_CPU, TRAFFIC, BRIDGE_WORK, FORAGER_CPU, FORAGER_WORK),
)
