"""Fuzzy controllers called from a plan, beside scikit-fuzzy on the same controllers.

The peer gets 101 samples of each range, which is coarse and so favours it, and is timed both a call
at a time and on arrays of inputs. The faster counts.
"""

import sys
import time
from pathlib import Path

from model import Figures, Metric, Setup, Workload
from tuples import time_phases

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "fuzzy"))

CALLS = 500_000
PEER_CALLS = 500
PEER_SAMPLES = 101
STRIDES = (0.6180339887, 0.4142135623, 0.7320508075)  # so that the inputs never repeat
NAMES = ("triangles, 3 rules", "curves, 6 rules")

METRICS = tuple(
    metric
    for name in NAMES
    for metric in (
        Metric(name, "µs a call", lower_is_better=True),
        Metric(f"{name}, over scikit-fuzzy", "x", bound=20),
    )
)


def measure(setup: Setup) -> Figures:
    # Imported late, so that the other workloads need no scikit-fuzzy.
    import numpy
    from controllers import CURVY, TIPPER, Peer

    figures = {}
    for name, controller in zip(NAMES, (TIPPER, CURVY), strict=True):
        lanes = list(zip(controller.inputs, STRIDES, strict=False))
        arguments = (
            f"(+ {each.low} (* {each.high - each.low} (mod (* ?i {stride}) 1)))"
            for each, stride in lanes
        )
        loop = f"(loop-for-count (?i {CALLS}) ({controller.output.name} {' '.join(arguments)}))"
        ours = time_phases(setup, [loop], {}, controller.source())[0] / CALLS
        steps = numpy.arange(1, PEER_CALLS + 1)
        columns = [each.low + (each.high - each.low) * (steps * by % 1) for each, by in lanes]
        singly, at_once = Peer(controller, PEER_SAMPLES), Peer(controller, PEER_SAMPLES)
        started = time.process_time()
        for point in zip(*columns, strict=True):
            singly.compute(point)
        between = time.process_time()
        at_once.simulate(columns)
        theirs = min(between - started, time.process_time() - between) / PEER_CALLS
        figures[name] = ours * 1e6
        figures[f"{name}, over scikit-fuzzy"] = theirs / ours
    return figures


WORKLOAD = Workload("fuzzy", measure, METRICS)
