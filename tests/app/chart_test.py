"""The chart in the manual, against the table that it draws."""

# Presets: release

import sys
import unittest

from harness import ROOT, execute


class ChartTest(unittest.TestCase):
    def test_it_is_up_to_date(self) -> None:
        drawn = execute([sys.executable, "-B", "bench/chart.py"], ROOT).stdout
        self.assertIn("Jason", drawn)
        kept = (ROOT / "docs" / "images" / "peers.svg").read_text("utf-8")
        self.assertEqual(drawn, kept, "run bench/chart.py >docs/images/peers.svg")


if __name__ == "__main__":
    unittest.main()
