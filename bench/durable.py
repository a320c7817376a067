"""What it costs that a node with --state saves before it sends: a request between two nodes."""

import shutil

from model import Figures, Metric, Setup

from xmpp import kind, nodes, running, tls_prosody

TRIPS = 40
CROWDS = (0, 1_000, 10_000)
METRICS = tuple(
    Metric(f"request and reply, beside {crowd:,} NPCs", "ms", lower_is_better=True)
    for crowd in CROWDS
)

RULES = f"""
(defgoal echo (?n) (public))
(defgoal drive ())
(defplan drive (for (drive)) =>
  (request pong (echo 0))
  (printout t "trips begin" crlf)
  (loop-for-count (?n 1 {TRIPS}) (request pong (echo ?n)))
  (printout t "trips end" crlf))
(defplan echo (for (echo ?n)) => (return ?n))
"""
BYSTANDER = """
(defgoal live () (at-start))
(defplan live (for (live)) => (loop-for-count (?n 20) (assert (stock ?n))) (wait 1000))
"""


def trip_ms(setup: Setup, crowd: int) -> float:
    scenario = {
        "npcs": kind(setup, "ping", RULES, goals="(drive)")
        | kind(setup, "pong", RULES)
        | kind(setup, "bystander", BYSTANDER, count=crowd),
        "nodes": {"stage": {"brains": "ping"}, "minds": {"brains": ["pong", "bystander"]}},
    }
    saves = setup.scratch / "saves"
    shutil.rmtree(saves, ignore_errors=True)
    saves.mkdir()
    commands = [[*node, f"--state={saves / node[-1]}"] for node in nodes(setup, scenario)]
    with tls_prosody() as server, running(server, *commands) as (ping, _):
        return 1000 * (ping.time_of("trips end") - ping.time_of("trips begin")) / TRIPS


def measure(setup: Setup) -> Figures:
    return {each.name: trip_ms(setup, crowd) for each, crowd in zip(METRICS, CROWDS, strict=True)}
