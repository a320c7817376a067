"""The short cut for simple arithmetic gives what stock CLIPS gives."""

import itertools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from random import Random

OPERATIONS = ["<", "<=", "=", ">=", ">", "<>", "+", "-", "*", "/"]
NUMBERS = ["0", "-1", "1", "1024", "1.0", "-0.0", "2.5", "1e300", "9007199254740993"]
NUMBERS += ["9007199254740992.0", "9223372036854775807", "-9223372036854775807"]
ZEROES = ("0", "-0.0")
TERMS = ["?a", "?a", "3", "-7", "0.1", "2.5", "4611686018427387904", "1e300"]


def pairs() -> list[tuple[str, str]]:
    """A value for ?a, and an expression."""
    return [
        (left, f"({operation} ?a {right})")
        for operation, left, right in itertools.product(OPERATIONS, NUMBERS, NUMBERS)
        if operation != "/" or right not in ZEROES
    ]


def invent(random: Random, depth: int) -> str:
    if not depth or random.random() < 0.3:
        return random.choice(TERMS)
    if random.random() < 0.25:
        return f"(/ {invent(random, depth - 1)} {random.choice(TERMS[2:])})"
    terms = [invent(random, depth - 1) for _ in range(random.choice([2, 2, 3, 4]))]
    return f"({random.choice('+-*')} {' '.join(terms)})"


def nests(count: int) -> list[tuple[str, str]]:
    random = Random(1)
    return [
        (
            random.choice(NUMBERS),
            f"({random.choice(OPERATIONS[:-1])} {invent(random, 2)} {invent(random, 1)})",
        )
        for _ in range(count)
    ]


class Arithmetic(unittest.TestCase):
    def test_plans_agree_with_stock_clips(self) -> None:
        sums = pairs() + nests(500)
        steps = "".join(
            f"(bind ?a {value}) (bind ?r {expression}) (printout t ?r crlf)\n"
            for value, expression in sums
        )
        with tempfile.TemporaryDirectory() as folder:
            mind, batch = Path(folder, "a.clp"), Path(folder, "stock.bat")
            mind.write_text(f"(defgoal go () (at-start)) (defplan go (for (go)) => {steps})")
            # Stock CLIPS is very slow to read a long command, but not a file that it loads.
            function = Path(folder, "go.clp")
            function.write_text(f"(deffunction go () {steps})")
            batch.write_text(f'(load* "{function}")\n(go)\n(exit)\n')
            ours = subprocess.check_output([os.environ["WITS"], "run", str(mind)], text=True)
            stock = subprocess.check_output(["clips", "-f2", str(batch)], text=True, timeout=20)
        self.assertEqual(len(ours.splitlines()), len(sums))
        self.assertEqual(ours.replace("[a] ", "").splitlines(), stock.splitlines())


if __name__ == "__main__":
    unittest.main()
