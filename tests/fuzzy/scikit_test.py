"""Controllers and degrees, against scikit-fuzzy on grids that reach beyond the inputs' ranges."""

# Presets: release

import itertools
import os
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

import numpy
from controllers import (
    CURVY,
    EDGES,
    HEDGES,
    TIPPER,
    Controller,
    Peer,
    Variable,
    membership,
)

import harness

WAYS = ("centroid", "bisector", "mean-of-maximum", "smallest-of-maximum", "largest-of-maximum")
SAMPLES = 1201


def evaluate(constructs: str, calls: Sequence[str]) -> list[float]:
    prints = "\n".join(f"(printout t {call} crlf)" for call in calls)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.clp").write_text(f"{constructs}\n(defrule go =>\n{prints})")
        done = harness.execute([os.environ["WITS"], "run", "a.clp", "--fast"], Path(folder))
    assert done.returncode == 0, done.stderr
    return [float(line.split()[1]) for line in done.stdout.splitlines()]


def spread(variable: Variable, count: int) -> list[float]:
    """Lopsided, since mirrored inputs tie, and scikit-fuzzy lets rounding pick the maximum."""
    margin = (variable.high - variable.low) / 12
    values = numpy.linspace(variable.low - margin, variable.high + 0.7 * margin, count)
    return [float(value) for value in values]


class ScikitTest(unittest.TestCase):
    def check(self, controller: Controller, side: int, tolerance: float) -> list[float | None]:
        """The tolerance is a share of the output's range."""
        grid = list(itertools.product(*(spread(each, side) for each in controller.inputs)))
        peer = Peer(controller, SAMPLES, exact_at=grid)
        calls = [f"({controller.output.name} {' '.join(map(repr, point))})" for point in grid]
        low, high = controller.output.low, controller.output.high
        answers = [peer.compute(point) for point in grid]
        for point, ours, theirs in zip(
            grid, evaluate(controller.source(), calls), answers, strict=True
        ):
            wanted = (low + high) / 2 if theirs is None else theirs
            where = f"{controller.output.name} by {controller.way} at {point}"
            self.assertAlmostEqual(ours, wanted, delta=tolerance * (high - low), msg=where)
        self.assertGreater(len(set(answers)), 3)
        return answers

    def test_the_tipping_problem(self) -> None:
        self.check(TIPPER, 15, 1e-6)

    def test_curves_hedges_and_weights_over_three_inputs(self) -> None:
        self.check(CURVY, 6, 2e-5)

    def test_product_operators(self) -> None:
        self.check(CURVY._replace(operators="product"), 4, 2e-5)

    # scikit-fuzzy's samples make a slope of an upright edge.
    def test_upright_edges_and_inputs_that_fire_no_rule(self) -> None:
        self.assertIn(None, self.check(EDGES, 12, 1 / SAMPLES))

    # It looks for maxima only among its samples.
    def test_the_other_defuzzifiers(self) -> None:
        for controller, side in (TIPPER, 9), (CURVY, 4):
            for way in WAYS[1:]:
                with self.subTest(controller=controller.output.name, way=way):
                    tolerance = 2e-5 if way == "bisector" else 3 / SAMPLES
                    self.check(controller._replace(way=way), side, tolerance)

    def test_the_degree_of_every_shape_under_every_hedge(self) -> None:
        phrases = ["", *HEDGES, "not very", "very not"]
        for variable in *CURVY.inputs, CURVY.output, EDGES.output:
            values = numpy.linspace(variable.low, variable.high, 41, dtype=numpy.float64)
            words = [f"{hedges} {name}" for hedges in phrases for name in variable.sets]
            calls = [f"(degree ({variable.name} {each}) {x})" for each in words for x in values]
            theirs = numpy.concatenate([membership(variable, each, values) for each in words])
            numpy.testing.assert_allclose(evaluate(variable.source(), calls), theirs, atol=1e-9)


if __name__ == "__main__":
    unittest.main()
