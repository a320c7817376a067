"""The default search heeds costs, on maps too large for its trial of the optimal search."""

import os
import random
import subprocess
import unittest
from pathlib import Path

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
SIDE = 12

DOMAIN = """
(define (domain errands)
  (:predicates (at ?p) (road ?a ?b) (lies ?t ?p) (has ?t))
  (:functions (total-cost) (toll ?a ?b))
  (:action walk :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b))))
  (:action take :parameters (?t ?p) :precondition (and (at ?p) (lies ?t ?p)) :effect (has ?t)))
"""


def problem(seed: int, goal: str) -> str:
    """A grid of roads, and a ruinous one from the first corner to the last."""
    luck, last = random.Random(seed), SIDE * SIDE - 1
    tolls = {(0, last): 10**9}
    for here in range(last):
        for there in (here + 1, here + SIDE):
            if there <= last and (there == here + SIDE or there % SIDE):
                tolls[here, there] = tolls[there, here] = luck.choice([1, 2, 3, 5, 20, 40])
    roads = " ".join(f"(road {a} {b}) (= (toll {a} {b}) {toll})" for (a, b), toll in tolls.items())
    return f"""(define (problem p) (:domain errands)
        (:objects ore {" ".join(map(str, range(last + 1)))})
        (:init (at 0) (lies ore {luck.randrange(last // 2, last)}) {roads})
        (:goal {goal}) (:metric minimize (total-cost)))"""


class CostsTest(unittest.TestCase):
    def cost(self, text: str, *options: str) -> float:
        folder = scratch_folder(self)
        (folder / "d").write_text(DOMAIN)
        (folder / "p").write_text(text)
        command = [str(WITS), "plan", "d", "p", *options]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, timeout=120, check=True
        )
        return float(done.stderr.removeprefix("wits: the plan costs "))

    def test_a_route_is_the_cheapest(self) -> None:
        for seed in range(4):
            with self.subTest(seed=seed):
                text = problem(seed, f"(at {SIDE * SIDE - 1})")
                self.assertEqual(self.cost(text), self.cost(text, "--optimal"))

    def test_an_errand_is_nearly_the_cheapest(self) -> None:
        for seed in range(4):
            with self.subTest(seed=seed):
                text = problem(seed, "(and (has ore) (at 0))")
                self.assertLessEqual(self.cost(text), 1.1 * self.cost(text, "--optimal"))


if __name__ == "__main__":
    unittest.main()
