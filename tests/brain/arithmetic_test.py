"""The short cut for simple arithmetic gives what stock CLIPS gives."""

import itertools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

OPERATIONS = ["<", "<=", "=", ">=", ">", "<>", "+", "-"]
NUMBERS = ["0", "-1", "1", "1024", "1.0", "-0.0", "2.5", "1e300", "9007199254740993"]
NUMBERS += ["9007199254740992.0", "9223372036854775807", "-9223372036854775807"]
PAIRS = list(itertools.product(NUMBERS, repeat=2))


class Arithmetic(unittest.TestCase):
    def test_plans_agree_with_stock_clips(self) -> None:
        steps = "".join(
            f"(bind ?a {left}) (bind ?r ({operation} ?a {right})) (printout t ?r crlf)\n"
            for operation in OPERATIONS
            for left, right in PAIRS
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
        self.assertEqual(len(ours.splitlines()), len(OPERATIONS) * len(PAIRS))
        self.assertEqual(ours.replace("[a] ", "").splitlines(), stock.splitlines())


if __name__ == "__main__":
    unittest.main()
