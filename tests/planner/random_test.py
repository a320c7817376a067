"""`wits plan` on random problems that use all of the language, against a search of every state.

$WITS_SEEDS says how many.
"""

import heapq
import os
import random
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from itertools import product
from pathlib import Path

WITS = Path(os.environ["WITS"]).resolve()
SEEDS = range(*map(int, os.environ.get("WITS_SEEDS", "150").split(":")))
MOST_STATES = 1500

MEMBERS = {
    "object": ["k", "a", "b", "c"],
    "beast": ["k", "a", "b"],
    "cat": ["a", "b"],
    "rock": ["c"],
    "(either cat rock)": ["a", "b", "c"],
}
OBJECTS = MEMBERS["object"]
CHANGING = {"p": 0, "q": 0, "r": 1, "s": 1, "t": 2}
FIXED = {"u": 1, "v": 2}
TESTS = {"=": 2, "cat": 1}
ALWAYS = {("=", each, each) for each in OBJECTS} | {("cat", each) for each in MEMBERS["cat"]}

Atom = tuple[str, ...]
Literal = tuple[bool, Atom]
State = frozenset[Atom]


def written(*literals: Literal) -> str:
    return " ".join(
        f"({' '.join(atom)})" if is_true else f"(not ({' '.join(atom)}))"
        for is_true, atom in literals
    )


def holds(literals: list[Literal], state: State) -> bool:
    return all((atom in state) == is_true for is_true, atom in literals)


@dataclass
class Move:
    needs: list[Literal]
    effects: list[Literal]
    cost: float

    def after(self, state: State) -> State:
        deleted = {atom for is_true, atom in self.effects if not is_true}
        return state - deleted | {atom for is_true, atom in self.effects if is_true}


class Puzzle:
    def __init__(self, seed: int) -> None:
        self.luck = luck = random.Random(seed)
        self.tolls = {each: luck.choice([0, 1, 2.5, 7]) for each in luck.sample(OBJECTS, 3)}
        self.moves: dict[str, Move] = {}
        self.actions = [self.add_action(f"act{number}") for number in range(luck.randint(4, 9))]
        self.facts = [
            (name, *objects)
            for name, arity in (CHANGING | FIXED).items()
            for objects in product(OBJECTS, repeat=arity)
            if luck.random() < (0.6 if name in FIXED else 0.3)
        ]
        self.first = frozenset(ALWAYS.union(self.facts))
        self.costs = self.explore()
        # The dearest state makes a long plan. One literal turned round often leaves none.
        last = next(reversed(self.costs))
        self.goal = [(atom in last, atom) for atom in sorted(last ^ self.first)]
        self.goal = luck.sample(self.goal, min(len(self.goal), luck.randint(2, 9)))
        self.goal += [self.literal(CHANGING, OBJECTS) for _ in range(luck.randint(0, 1))]

    def literal(self, arities: dict[str, int], terms: list[str]) -> Literal:
        name = self.luck.choice(list(arities))
        return self.luck.random() < 0.6, (name, *self.luck.choices(terms, k=arities[name]))

    def add_action(self, name: str) -> str:
        luck = self.luck
        types = {f"?x{at}": luck.choice(list(MEMBERS)) for at in range(luck.randint(0, 3))}
        terms = [*types, *types, "k"]
        needs = [self.literal(CHANGING, terms) for _ in range(luck.randint(0, 3))]
        effects = [(not is_true, atom) for is_true, atom in needs if luck.random() < 0.5]
        effects += [self.literal(CHANGING, terms) for _ in range(luck.randint(1, 3))]
        needs += [self.literal(FIXED | TESTS, terms) for _ in range(luck.randint(0, 2))]
        cost, tolled = luck.choice([0, 1, 1, 4]), luck.sample(terms, luck.randint(0, 1))
        for objects in product(*(MEMBERS[each] for each in types.values())):
            given = dict(zip(types, objects, strict=True))
            ground = [
                [(is_true, tuple(given.get(x, x) for x in atom)) for is_true, atom in part]
                for part in (needs, effects)
            ]
            paid = [given.get(each, each) for each in tolled]
            if all(each in self.tolls for each in paid):
                total = cost + sum(self.tolls[each] for each in paid)
                self.moves[written((True, (name, *objects)))] = Move(ground[0], ground[1], total)
        parameters = " ".join(f"{each} - {kind}" for each, kind in types.items())
        amounts = [str(cost), *(f"(toll {each})" for each in tolled)]
        increases = " ".join(f"(increase (total-cost) {amount})" for amount in amounts)
        return f"""(:action {name} :parameters ({parameters})
            :precondition (and {written(*needs)}) :effect (and {written(*effects)} {increases}))"""

    def explore(self) -> dict[State, float]:
        """The least cost of each state, cheapest first, up to MOST_STATES."""
        costs: dict[State, float] = {}
        best = {self.first: 0.0}
        waiting = [(0.0, 0, self.first)]
        while waiting and len(costs) < MOST_STATES:
            cost, _, state = heapq.heappop(waiting)
            if state in costs:
                continue
            costs[state] = cost
            for move in self.moves.values():
                if holds(move.needs, state):
                    after = move.after(state)
                    if cost + move.cost < best.get(after, float("inf")):
                        best[after] = cost + move.cost
                        heapq.heappush(waiting, (best[after], len(best), after))
        return costs

    def domain(self) -> str:
        predicates = [(True, (name, *["?x"] * arity)) for name, arity in (CHANGING | FIXED).items()]
        return f"""(define (domain d) (:types cat - beast rock) (:constants k - beast)
            (:predicates {written(*predicates)}) (:functions (total-cost) (toll ?x))
            {" ".join(self.actions)})"""

    def problem(self) -> str:
        tolls = " ".join(f"(= (toll {each}) {toll})" for each, toll in self.tolls.items())
        return f"""(define (problem p) (:domain d) (:objects a b - cat c - rock)
            (:init {written(*((True, fact) for fact in self.facts))} {tolls})
            (:goal (and {written(*self.goal)})) (:metric minimize (total-cost)))"""


class RandomTest(unittest.TestCase):
    def cost_of_plan(self, puzzle: Puzzle, *options: str) -> float | None:
        with tempfile.TemporaryDirectory() as folder:
            # As some editors save it.
            Path(folder, "d").write_text(puzzle.domain().upper(), "utf-8-sig", newline="\r\n")
            Path(folder, "p").write_text(puzzle.problem())
            command = [str(WITS), "plan", "d", "p", *options]
            done = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, timeout=120, check=False
            )
        if done.returncode == 1 and done.stderr.startswith("wits: there is no plan"):
            return None
        self.assertEqual(done.returncode, 0, done.stderr)
        state, cost = puzzle.first, 0.0
        for step in done.stdout.splitlines():
            move = puzzle.moves[step]
            self.assertTrue(holds(move.needs, state), step)
            state, cost = move.after(state), cost + move.cost
        self.assertTrue(holds(puzzle.goal, state))
        return cost

    def test_plans_are_valid_and_cheapest_and_missing_only_where_there_is_none(self) -> None:
        outcomes = set()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                puzzle = Puzzle(seed)
                costs = (cost for state, cost in puzzle.costs.items() if holds(puzzle.goal, state))
                least = next(costs, None)
                if least is None and len(puzzle.costs) == MOST_STATES:
                    continue
                self.assertEqual(self.cost_of_plan(puzzle, "--optimal"), least)
                self.assertEqual(self.cost_of_plan(puzzle) is None, least is None)
                outcomes.add(least is None)
        self.assertTrue(len(outcomes) == 2 or len(SEEDS) == 1)


if __name__ == "__main__":
    unittest.main()
