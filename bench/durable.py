"""What it costs that a node with --state saves before it sends: a request between two nodes."""

import shutil

from model import Figures, Metric, Setup

from xmpp import kind, nodes, running, tls_prosody

TRIPS = 500
CROWDS = (
    (0, "idle NPCs"),
    (1_000, "idle NPCs"),
    (10_000, "idle NPCs"),
    (1_000, "busy NPCs"),
    (10_000, "busy NPCs"),
    (10_000, "NPCs that use the space"),
    (10_000, "NPCs with bodies"),
)
METRICS = tuple(
    Metric(f"request and reply, beside {count:,} {sort}", "ms", lower_is_better=True)
    for count, sort in CROWDS
)

RULES = f"""
(defgoal echo (?n) (public))
(defgoal drive ())
(defplan drive (for (drive)) =>
  (request pong (echo 0))
  (wait 2)
  (printout t "trips begin" crlf)
  (loop-for-count (?n 1 {TRIPS}) (request pong (echo ?n)))
  (printout t "trips end" crlf))
(defplan echo (for (echo ?n)) => (return ?n))
"""
BYSTANDER = """
(defgoal live () (at-start))
(defplan live (for (live)) => (loop-for-count (?n 20) (assert (stock ?n))) {})
"""
# A busy NPC takes a turn each second. In the last two crowds, ten NPCs keep a service busy.
LIVES = {
    "idle NPCs": "(wait 1000)",
    "busy NPCs": "(wait (/ (random 0 999) 1000)) (while TRUE (wait 1))",
    "NPCs that use the space": """
        (loop-for-count (?n 10) (out (ware (self) ?n)))
        (while (<= (index) 10) (in (ware (self) ?w)) (out (ware (self) ?w)) (wait 0.1))
        (in (order (self)))""",
    "NPCs with bodies": """
        (while (<= (index) 10) (do (move-to (random 0 99) (random 0 99))))
        (wait 1000)""",
}


def trip_ms(setup: Setup, count: int, sort: str) -> float:
    has_bodies = sort == "NPCs with bodies"
    life = "(use b2b)" * has_bodies + BYSTANDER.format(LIVES[sort])
    minds = {"brains": ["pong", "bystander"], "services": ["space"]}
    scenario: dict[str, object] = {
        "npcs": kind(setup, "ping", RULES, goals="(drive)")
        | kind(setup, "pong", RULES)
        | kind(setup, "bystander", life, count=count),
        "nodes": {"stage": {"brains": "ping"}, "minds": minds},
    }
    if has_bodies:
        minds["bodies"] = ["ping", "pong", "bystander"]
        scenario["world"] = {"size": [300, 300]}
    saves = setup.scratch / "saves"
    shutil.rmtree(saves, ignore_errors=True)
    saves.mkdir()
    commands = [[*node, f"--state={saves / node[-1]}"] for node in nodes(setup, scenario)]
    with tls_prosody() as server, running(server, *commands) as (ping, _):
        return 1000 * (ping.time_of("trips end") - ping.time_of("trips begin")) / TRIPS


def measure(setup: Setup) -> Figures:
    return {each.name: trip_ms(setup, *crowd) for each, crowd in zip(METRICS, CROWDS, strict=True)}
