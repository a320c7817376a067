"""The space: an `out` with its `in`, alone and in a crowd, and range queries as a space grows.

One process goes through phases, and rests after each so that its CPU time can be read.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from child import launch
from model import Figures, Metric, Setup

PAIRS = 500_000
CROWD = 1_000_000
WAITERS = 10_000
QUERIES = 100_000
SMALL_SIDE, LARGE_SIDE = 100, 1000  # of a square of tuples, one to each cell

ALONE = Metric("out and in", "µs", lower_is_better=True, bound=3)
CROWDED = tuple(
    Metric(f"in a crowd, by argument {number}", "x", lower_is_better=True, bound=2)
    for number in (1, 2, 3)
)
FILLING = Metric("filling, and indexing 3 ways", "µs a tuple", lower_is_better=True)
PAIR_METRICS = (ALONE, *CROWDED, FILLING)

RANGE = Metric("13 answers of 10,000", "µs", lower_is_better=True)
MORE_TUPLES = Metric("same queries, 100 times the tuples", "x", lower_is_better=True, bound=1.5)
# These reach all of the large space, so little of what they read is in the cache.
SCATTERED = Metric("scattered over those", "x", lower_is_better=True, bound=3)
MORE_ANSWERS = Metric("24 times the answers", "x", lower_is_better=True)
NEAREST = Metric("nearest of a million", "µs", lower_is_better=True)
RANGE_METRICS = (RANGE, MORE_TUPLES, SCATTERED, MORE_ANSWERS, NEAREST)

# The crowd and the waiters have the same name and arity as the tuples that are timed.
WAITER_RULES = """\
(defgoal linger () (when (go)))
(defbelief go (public))
(defplan linger (for (linger)) =>
  (bind ?never (- 0 (index)))
  (switch (mod (index) 3)
    (case 0 then (in (t ?never ? ?)))
    (case 1 then (in (t ? ?never ?)))
    (case 2 then (in (t ? ? ?never)))))
"""


def _pairs(template: str) -> str:
    return f"""(loop-for-count (?i {CROWD + 1} {CROWD + PAIRS})
      (out (t ?i ?i ?i)) (in {template}) (if (<> ?i ?x) then (fail wrong)))"""


def measure_pairs(setup: Setup) -> Figures:
    templates = ["(t ?i ?x ?y)", "(t ?x ?i ?y)", "(t ?x ?y ?i)"]
    fill = f"""(tell (members waiter) (go)) (wait 0.1)
      (loop-for-count (?i {CROWD}) (out (t ?i ?i ?i)))
      (rd (t {CROWD} ? ?)) (rd (t ? {CROWD} ?)) (rd (t ? ? {CROWD}))"""
    (setup.scratch / "waiter.clp").write_text(WAITER_RULES, "utf-8")
    waiters = {"waiter": {"count": WAITERS, "kb": ["waiter.clp"]}}
    phases = [_pairs(templates[0]), fill, *map(_pairs, templates)]
    alone, filling, *crowded = time_phases(setup, phases, waiters)
    return {
        ALONE.name: alone / PAIRS * 1e6,
        FILLING.name: filling / CROWD * 1e6,
        **{metric.name: seconds / alone for metric, seconds in zip(CROWDED, crowded, strict=True)},
    }


def _square(side: int) -> str:
    return f"""(loop-for-count (?x {side}) (loop-for-count (?y {side})
        (out (mark ?x) :space s{side} :at ?x ?y)))
      (rdp (mark ?) :space s{side} :at 0 0 :within 1)"""


def _queries(side: int, test: str, span: int = 0) -> str:
    spot = f"(+ 11 (mod (random) {(span or side) - 20}))"
    return f"""(loop-for-count {QUERIES} (bind ?x {spot}) (bind ?y {spot})
      (if {test.format(where=f":space s{side} :at ?x ?y")} then (fail wrong)))"""


def measure_ranges(setup: Setup) -> Figures:
    few = "(<> 13 (rd-count (mark ?) {where} :within 2))"
    phases = [
        _square(SMALL_SIDE) + _square(LARGE_SIDE),
        _queries(SMALL_SIDE, few),
        _queries(LARGE_SIDE, few, span=SMALL_SIDE),
        _queries(LARGE_SIDE, few),
        _queries(SMALL_SIDE, "(<> 317 (rd-count (mark ?) {where} :within 10))"),
        _queries(LARGE_SIDE, "(not (rdp (mark ?) {where} :within 5000))"),
    ]
    _, small, large, scattered, many, nearest = time_phases(setup, phases, {})
    return {
        RANGE.name: small / QUERIES * 1e6,
        MORE_TUPLES.name: large / small,
        SCATTERED.name: scattered / small,
        MORE_ANSWERS.name: many / small,
        NEAREST.name: nearest / QUERIES * 1e6,
    }


def time_phases(
    setup: Setup, phases: Sequence[str], others: Mapping[str, object], constructs: str = ""
) -> list[float]:
    """The CPU seconds of each phase."""
    rest = '(wait 0.1) (printout t "done" crlf) (wait 0.5)'
    goals = [f"(phase {number})" for number in range(len(phases))]
    rules = [f"(defplan p{i} (for {goals[i]}) => {steps})" for i, steps in enumerate(phases)]
    main = " ".join(f"(achieve {goal}) {rest}" for goal in goals)
    rules.append(f"(defbelief go (public)) (defplan main (for (main)) => {rest} {main})")
    (setup.scratch / "timed.clp").write_text("\n".join([constructs, *rules]), "utf-8")
    npcs = {"timed": {"kb": ["timed.clp"], "goals": ["(main)"]}, **others}
    readings = []
    with launch(setup, {"npcs": npcs}) as wits:
        for _ in range(len(phases) + 1):
            wits.await_done(1)
            readings.append(wits.cpu_seconds())
        wits.finish()
    return [after - before for before, after in pairwise(readings)]
