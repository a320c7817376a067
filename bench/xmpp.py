"""Two nodes through a real server over TLS, beside two SPADE processes through the same one."""

import json
import socket
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from model import BenchError, Figures, Metric, Setup

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from servers import Ejabberd, Prosody, Service
from talker import Talker

ACCOUNTS = ["stage", "minds", "ping", "pong"]
WITS_MESSAGES, SPADE_MESSAGES = 500_000, 10_000
TRIPS = 2_000
CROWD = 10_000

RATE = Metric("messages", "1/s")
SPADE_RATE = Metric("SPADE's messages", "1/s")
TRIP = Metric("request and reply", "ms", lower_is_better=True)
SPADE_TRIP = Metric("SPADE's request and reply", "ms", lower_is_better=True)
RATE_RATIO = "messages over SPADE's"
TRIP_RATIO = "SPADE's round trip over Wits's"
REFLEX = "percept to action, median"
ONLINE = f"{CROWD:,} NPCs online"


def metrics(*, has_targets: bool) -> tuple[Metric, ...]:
    def target(bound: float) -> float | None:
        return bound if has_targets else None

    return (
        RATE,
        SPADE_RATE,
        Metric(RATE_RATIO, "x", bound=target(20)),
        TRIP,
        SPADE_TRIP,
        Metric(TRIP_RATIO, "x", bound=target(1)),
        Metric(REFLEX, "ms", lower_is_better=True, bound=target(1)),
        Metric(ONLINE, "s", lower_is_better=True, bound=target(2)),
    )


TALK_RULES = f"""
(defevent number (slot n) (public))
(defgoal echo (?n) (public))
(defgoal drive ())
(defglobal ?*heard* = 0)

(defplan drive (for (drive)) =>
  (request pong (echo 0))
  (printout t "trips begin" crlf)
  (loop-for-count (?n 1 {TRIPS}) (request pong (echo ?n)))
  (printout t "trips end" crlf)
  (loop-for-count (?n 1 {WITS_MESSAGES}) (tell pong (number (n ?n)))))
(defplan echo (for (echo ?n)) => (return ?n))
(defrule hear (number (n ?n)) =>
  (bind ?*heard* (+ ?*heard* 1))
  (if (= ?*heard* {WITS_MESSAGES}) then (printout t "flood ends" crlf)))
"""

REFLEX_RULES = """
(defevent poke (slot n))
(defaction flinch (?n))
(defgoal react (?n) (when (poke (n ?n))))
(defplan react (for (react ?n)) => (do (flinch ?n)))
"""

# An NPC is online once its body has acted and the directory lists it, both on the other node.
CROWD_RULES = """
(defevent here (public))
(defaction turn (?degrees))
(defgoal arrive () (at-start))
(defplan arrive (for (arrive)) => (do (turn 0)) (offer company) (tell clerk (here)))
"""

CLERK_RULES = f"""
(defevent here (public))
(defglobal ?*heard* = 0)
(defrule count (here) =>
  (bind ?*heard* (+ ?*heard* 1))
  (if (= ?*heard* {CROWD}) then (printout t "all online" crlf)))
"""


@contextmanager
def running(server: Service, *commands: Sequence[str | Path]) -> Iterator[list[Talker]]:
    with ExitStack() as stack:
        started: list[Talker] = []
        for command in commands:
            started.append(Talker(command, server.environment))
            stack.callback(started[-1].kill)
        try:
            yield started
        except AssertionError as failure:
            raise BenchError(str(failure)) from None


def nodes(setup: Setup, scenario: Mapping[str, object], *stage_options: str) -> list[list[str]]:
    path = setup.scratch / "scenario.yaml"
    path.write_text(json.dumps(scenario))
    command = [str(setup.wits), "run", str(path), "--node"]
    return [[*command, "stage", *stage_options], [*command, "minds"]]


def kind(setup: Setup, name: str, rules: str, **settings: object) -> dict[str, object]:
    (setup.scratch / f"{name}.clp").write_text(rules)
    return {name: {"kb": f"{name}.clp", **settings}}


def rate_and_trip(ping: Talker, pong: Talker, messages: int) -> tuple[float, float]:
    """Messages a second, and the mean milliseconds of a round trip. The flood follows the trips."""
    turn = ping.time_of("trips end")
    trip = 1000 * (turn - ping.time_of("trips begin")) / TRIPS
    return messages / (pong.time_of("flood ends") - turn), trip


def talk_in_wits(setup: Setup, server: Service) -> tuple[float, float]:
    scenario = {
        "npcs": kind(setup, "ping", TALK_RULES, goals="(drive)") | kind(setup, "pong", TALK_RULES),
        "nodes": {"stage": {"brains": "ping"}, "minds": {"brains": "pong"}},
    }
    with running(server, *nodes(setup, scenario)) as (ping, pong):
        return rate_and_trip(ping, pong, WITS_MESSAGES)


def talk_in_spade(server: Service) -> tuple[float, float]:
    def command(role: str) -> list[str]:
        program = Path(__file__).with_name("spade_peer.py")
        return [sys.executable, str(program), role, f"{SPADE_MESSAGES}", f"{TRIPS}"]

    with running(server, command("pong")) as (pong,):
        pong.expect("ready")
        with running(server, command("ping")) as (ping,):
            return rate_and_trip(ping, pong, SPADE_MESSAGES)


def time_reflexes(port: int) -> list[float]:
    """Plays an engine in lockstep, with a percept in each frame and an action in each answer."""
    with socket.create_connection(("127.0.0.1", port)) as engine, engine.makefile("rb") as answers:
        engine.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def exchange(frame: Mapping[str, object]) -> tuple[float, bytes]:
            line = json.dumps(frame).encode() + b"\n"
            began = time.perf_counter()
            engine.sendall(line)
            answer = answers.readline()
            return time.perf_counter() - began, answer

        exchange({"hello": 1, "actions": ["flinch"], "lockstep": True})
        exchange({"time": 0})
        samples = []
        results: list[object] = []
        for number in range(1, TRIPS + 1):
            percept = {"npc": "cat", "add": "poke", "slots": {"n": number}}
            seconds, answer = exchange(
                {"time": number / 60, "percepts": [percept], "results": results}
            )
            actions = json.loads(answer).get("actions", [])
            if [action["args"] for action in actions] != [{"n": number}]:
                raise BenchError(f"percept {number} was answered by {answer.decode()}")
            samples.append(seconds)
            results = [{"id": actions[0]["id"], "ok": True}]
        return samples


def reflex_seconds(setup: Setup, server: Service) -> float:
    scenario = {"npcs": kind(setup, "cat", REFLEX_RULES)}
    with running(server, *nodes(setup, scenario, "--tcp", "0")) as (stage, _):
        return median(time_reflexes(int(stage.expect("listening on tcp").rsplit(":")[-1])))


def online_seconds(setup: Setup, server: Service) -> float:
    scenario = {
        "npcs": kind(setup, "n", CROWD_RULES, count=CROWD) | kind(setup, "clerk", CLERK_RULES),
        "world": {},
        "nodes": {"stage": {"brains": "clerk", "bodies": "n"}, "minds": {"brains": "n"}},
    }
    commands = nodes(setup, scenario)
    began = time.perf_counter()
    with running(server, *commands) as (stage, _):
        return stage.time_of("all online") - began


def measure_through(setup: Setup, server: Service) -> Figures:
    rate, trip = talk_in_wits(setup, server)
    spade_rate, spade_trip = talk_in_spade(server)
    return {
        RATE.name: rate,
        SPADE_RATE.name: spade_rate,
        RATE_RATIO: rate / spade_rate,
        TRIP.name: trip,
        SPADE_TRIP.name: spade_trip,
        TRIP_RATIO: spade_trip / trip,
        REFLEX: 1000 * reflex_seconds(setup, server),
        ONLINE: online_seconds(setup, server),
    }


def tls_prosody() -> Prosody:
    return Prosody(ACCOUNTS, tls_name="localhost")


def measure_prosody(setup: Setup) -> Figures:
    with tls_prosody() as server:
        return measure_through(setup, server)


def measure_ejabberd(setup: Setup) -> Figures:
    with Ejabberd(ACCOUNTS, size=1, has_tls=True) as server:
        return measure_through(setup, server)
