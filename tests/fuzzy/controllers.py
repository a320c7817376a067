"""Fuzzy controllers, each written once and given both to Wits and to scikit-fuzzy."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy
import skfuzzy
from numpy.typing import NDArray
from skfuzzy import control

Numbers = NDArray[numpy.float64]
Condition = str | tuple[Any, ...]
"""Either "variable hedge... set", or "and", "or" or "not" and then conditions."""

SHAPES: Mapping[str, Callable[..., Numbers]] = {
    "triangle": lambda x, *corners: skfuzzy.trimf(x, corners),
    "trapezoid": lambda x, *corners: skfuzzy.trapmf(x, corners),
    "rising": lambda x, *ends: numpy.interp(x, ends, (0, 1)),
    "falling": lambda x, *ends: numpy.interp(x, ends, (1, 0)),
    "s": skfuzzy.smf,
    "z": skfuzzy.zmf,
    "pi": skfuzzy.pimf,
    "gaussian": skfuzzy.gaussmf,
    "bell": lambda x, centre, width, slope: skfuzzy.gbellmf(x, width, slope, centre),
    "sigmoid": skfuzzy.sigmf,
    "points": lambda x, *points: numpy.interp(x, [p[0] for p in points], [p[1] for p in points]),
}
HEDGES: Mapping[str, Callable[[Numbers], Numbers]] = {
    "not": skfuzzy.fuzzy_not,
    "very": numpy.square,
    "extremely": lambda degrees: degrees**3,
    "somewhat": numpy.sqrt,
    "slightly": numpy.cbrt,
    "indeed": lambda degrees: skfuzzy.smf(degrees, 0, 1),
}


def as_form(item: object) -> str:
    return f"({' '.join(map(as_form, item))})" if isinstance(item, tuple) else str(item)


class Variable(NamedTuple):
    name: str
    low: float
    high: float
    sets: Mapping[str, tuple[Any, ...]]

    def source(self) -> str:
        sets = (("set", name, shape) for name, shape in self.sets.items())
        return as_form(("deffuzzy", self.name, ("range", self.low, self.high), *sets))


class Rule(NamedTuple):
    condition: Condition
    conclusion: str
    weight: float = 1


def condition_source(condition: Condition) -> str:
    if isinstance(condition, str):
        return f"(?{condition})"
    return as_form((condition[0], *map(condition_source, condition[1:])))


class Controller(NamedTuple):
    inputs: Sequence[Variable]
    output: Variable
    rules: Sequence[Rule]
    way: str = "centroid"
    operators: str = "min-max"

    def source(self) -> str:
        rules = (
            ("rule", condition_source(condition), "=>", conclusion, ":weight", weight)
            for condition, conclusion, weight in self.rules
        )
        inputs = tuple(f"?{each.name}" for each in self.inputs)
        options = ("defuzzify", self.way), ("operators", self.operators)
        own = as_form(("defcontroller", self.output.name, inputs, *options, *rules))
        return "\n".join([*(each.source() for each in (*self.inputs, self.output)), own])


def membership(variable: Variable, phrase: str, values: Numbers) -> Numbers:
    *hedges, name = phrase.split()
    shape, *numbers = variable.sets[name]
    degrees = SHAPES[shape](values, *numbers)
    for hedge in reversed(hedges):
        degrees = HEDGES[hedge](degrees)
    return degrees


class Peer:
    """A controller in scikit-fuzzy, which knows each set by samples.

    The inputs are also sampled at the points `exact_at`, so that it need not interpolate there.
    """

    def __init__(
        self, controller: Controller, samples: int, exact_at: Sequence[Sequence[float]] = ()
    ) -> None:
        self._controller = controller
        self._variables: dict[str, tuple[Variable, Any]] = {}
        for index, each in enumerate(controller.inputs):
            points = numpy.clip([point[index] for point in exact_at], each.low, each.high)
            universe = numpy.union1d(numpy.linspace(each.low, each.high, samples), points)
            self._variables[each.name] = each, control.Antecedent(universe, each.name)
        output = controller.output
        way = f"{controller.way[0]}om" if controller.way.endswith("maximum") else controller.way
        universe = numpy.linspace(output.low, output.high, samples)
        self._variables[output.name] = output, control.Consequent(universe, output.name, way)
        system = control.ControlSystem([self._rule(rule) for rule in controller.rules])
        self._simulation = control.ControlSystemSimulation(system, cache=False)

    def simulate(self, inputs: Sequence[Any]) -> Any:
        """Takes a number for each input, or an array for each."""
        for variable, value in zip(self._controller.inputs, inputs, strict=True):
            self._simulation.input[variable.name] = value
        self._simulation.compute()
        return self._simulation.output.get(self._controller.output.name)

    def compute(self, point: Sequence[float]) -> float | None:
        """None if no rule fires."""
        result = self.simulate(point)
        return None if result is None else float(result)

    def _term(self, condition: Condition) -> Any:
        if isinstance(condition, str):
            name, phrase = condition.split(maxsplit=1)
            ours, theirs = self._variables[name]
            if phrase not in theirs.terms:
                theirs[phrase] = membership(ours, phrase, theirs.universe)
            return theirs[phrase]
        parts = [self._term(part) for part in condition[1:]]
        if condition[0] == "not":
            return ~parts[0]
        return reduce(operator.and_ if condition[0] == "and" else operator.or_, parts)

    def _rule(self, rule: Rule) -> Any:
        conclusion = self._term(f"{self._controller.output.name} {rule.conclusion}") % rule.weight
        products = {"and_func": operator.mul, "or_func": lambda a, b: a + b - a * b}
        operators = products if self._controller.operators == "product" else {}
        return control.Rule(self._term(rule.condition), conclusion, **operators)


THIRDS = {
    "poor": ("triangle", 0, 0, 5),
    "fair": ("triangle", 0, 5, 10),
    "good": ("triangle", 5, 10, 10),
}
TIPS = {
    "low": ("triangle", 0, 0, 13),
    "medium": ("triangle", 0, 13, 25),
    "high": ("triangle", 13, 25, 25),
}
TIPPER = Controller(
    [Variable("food", 0, 10, THIRDS), Variable("service", 0, 10, THIRDS)],
    Variable("tip", 0, 25, TIPS),
    [
        Rule(("or", "food poor", "service poor"), "low"),
        Rule("service fair", "medium"),
        Rule(("or", "food good", "service good"), "high"),
    ],
)

DISTANCES = {"near": ("z", 5, 25), "middling": ("pi", 8, 20, 28, 44), "far": ("s", 22, 45)}
HEALTHS = {"poor": ("sigmoid", 35, -0.12), "good": ("bell", 85, 30, 2.5)}
MOODS = {
    "grim": ("falling", -0.8, 0.3),
    "even": ("gaussian", 0.1, 0.35),
    "merry": ("points", (-0.5, 0), (0, 0.3), (0.4, 0.2), (0.8, 1)),
}
FEARS = {
    "calm": ("z", -15, 30),
    "wary": ("gaussian", 25, 12),
    "afraid": ("bell", 60, 14, 2),
    "frantic": ("sigmoid", 78, 0.2),
}
CURVY = Controller(
    [
        Variable("distance", 0, 50, DISTANCES),
        Variable("health", 0, 100, HEALTHS),
        Variable("mood", -1, 1, MOODS),
    ],
    Variable("fear", -20, 100, FEARS),
    [
        Rule(("and", "distance very near", "health poor"), "very frantic", 0.9),
        Rule(("and", "distance near", ("not", "health somewhat good")), "afraid", 0.83),
        Rule(("or", "distance middling", ("and", "mood even", "health indeed poor")), "wary", 0.7),
        Rule(("and", "distance far", ("or", "mood merry", "health not very poor")), "calm", 0.95),
        Rule("mood extremely grim", "somewhat wary", 0.45),
        Rule(("not", ("or", "distance slightly far", "mood merry")), "frantic", 0.3),
    ],
)

LOADS = {"light": ("trapezoid", 0, 0, 2, 4), "heavy": ("trapezoid", 6, 8, 9, 9)}
SLOPES = {"down": ("triangle", -30, -20, -5), "up": ("rising", 5, 25)}
PACES = {
    "crawl": ("trapezoid", 1, 1, 2, 3.5),
    "walk": ("points", (2, 0), (3, 0.8), (4, 0.4), (5, 0.9), (7, 0)),
    "run": ("triangle", 5, 14, 20),
}
EDGES = Controller(
    [Variable("load", 0, 10, LOADS), Variable("slope", -30, 30, SLOPES)],
    Variable("pace", 0, 12, PACES),
    [
        Rule(("and", "load heavy", "slope up"), "crawl"),
        Rule(("and", "load light", "slope up"), "walk"),
        Rule(("and", "load heavy", "slope down"), "not run", 0.4),
        Rule(("and", "load light", "slope not up"), "run"),
    ],
)
