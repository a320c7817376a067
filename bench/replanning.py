"""Planning inside a mind: the rovers' replanning, a crowd of them, and a mind of many beliefs."""

import json
import shutil
from pathlib import Path

from child import Child
from model import BenchError, Figures, Metric, Setup, Workload

ROVERS = Path(__file__).resolve().parents[1] / "examples" / "rovers"
REPLANS = 2_000  # by each of the four rovers
CROWD, CROWD_SECONDS = 1_000, 100
BELIEFS, LARGE_REPLANS = 10_000, 50

REPLAN = Metric("replanning in a rover", "ms", lower_is_better=True, bound=1)
CROWDED = Metric("1,000 rovers", "ms a game second", lower_is_better=True)
UNRELATED = Metric("with 10,000 other beliefs", "ms", lower_is_better=True, bound=1)
LARGE = Metric("a route among 10,000 roads", "ms", lower_is_better=True)

# Each pass plans from another site and charge, and is cut short once the first action has begun.
REPLANNING = """
(defgoal replan () (when (place (name ?home)) (lander ?home)) (layer 1))
(defplan replan (for (replan))
  =>
  (loop-for-count (?i {others}) (assert (rumour ?i)))
  (bind ?sites (create$))
  (do-for-all-facts ((?each site)) TRUE (bind ?sites (create$ ?sites ?each:implied)))
  (loop-for-count (?i {count})
    (if (holds ?here <- (at ?)) then (retract ?here))
    (assert (at (nth$ (+ 1 (mod ?i 4)) ?sites)) (battery (level (mod (div ?i 4) 4))))
    (bind ?site (nth$ (+ 1 (mod (div ?i 16) 4)) ?sites))
    (try (within 0 (plan-for (imaged ?site) (delivered ?site) :optimal))))
  (wait 100))
"""

ROADS = """
(define (domain roads) (:predicates (at ?p) (road ?a ?b))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to))
    :effect (and (not (at ?from)) (at ?to))))
"""
# A grid of 50 by 50 with roads both ways, crossed from corner to corner.
WALKER = f"""
(use "roads.pddl")
(defrule map =>
  (assert (at 0))
  (loop-for-count (?i 0 {BELIEFS // 4 - 1})
    (if (< (mod ?i 50) 49) then (assert (road ?i (+ ?i 1)) (road (+ ?i 1) ?i)))
    (assert (road ?i (+ ?i 50)) (road (+ ?i 50) ?i))))
(defplan walk (for (walk ? ?)) =>)
(defgoal cross () (at-start))
(defplan cross (for (cross)) =>
  (loop-for-count {LARGE_REPLANS // 2} (plan-for (at 2549)) (plan-for (at 0))))
"""


def _run(setup: Setup, path: Path, seconds: float) -> tuple[float, int]:
    """Gives the CPU time in milliseconds, and the number of plans found."""
    stats = setup.scratch / "stats.json"
    options = ["--fast", "--workers", "1", "--for", str(seconds), "--stats", str(stats)]
    wits = Child([str(setup.wits), "run", str(path), *options], setup.scratch / "stderr", 120)
    try:
        usage = wits.finish()
    finally:
        wits.close()
    return usage.cpu_seconds * 1000, json.loads(stats.read_text())["counters"]["planned"]


def _rovers(setup: Setup, rules: str = "", each_planet: int = 2) -> Path:
    folder = shutil.copytree(ROVERS, setup.scratch / "rovers", dirs_exist_ok=True)
    with (folder / "rover.clp").open("a") as file:
        file.write(rules)
    scenario = folder / "scenario.yaml"
    scenario.write_text(scenario.read_text().replace("count: 2", f"count: {each_planet}"))
    return Path(folder)


def _each_plan(setup: Setup, path: Path, seconds: float, plans: int) -> float:
    """Start-up is included."""
    milliseconds, found = _run(setup, path, seconds)
    if found < plans:
        raise BenchError(f"{found} plans were found; expected {plans}")
    return milliseconds / plans


def _replanning(setup: Setup, others: int) -> float:
    rules = REPLANNING.format(count=REPLANS, others=others)
    return _each_plan(setup, _rovers(setup, rules), 5, 4 * REPLANS)


def measure(setup: Setup) -> Figures:
    (setup.scratch / "roads.pddl").write_text(ROADS)
    (setup.scratch / "walker.clp").write_text(WALKER)
    crowd, plans = _run(setup, _rovers(setup, each_planet=CROWD // 2), CROWD_SECONDS)
    if plans < CROWD:
        raise BenchError(f"{CROWD} rovers found only {plans} plans")
    return {
        REPLAN.name: _replanning(setup, 0),
        UNRELATED.name: _replanning(setup, BELIEFS),
        CROWDED.name: crowd / CROWD_SECONDS,
        LARGE.name: _each_plan(setup, setup.scratch / "walker.clp", 1000, LARGE_REPLANS),
    }


WORKLOAD = Workload("replanning", measure, (REPLAN, UNRELATED, CROWDED, LARGE))
