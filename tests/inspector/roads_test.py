"""The sandbox's roads on the inspector's map."""

# Presets: release

import unittest

from inspected import InspectorTest

from chromium import Browser
from waiting import eventually

ASPHALT = [0x29, 0x32, 0x3E, 0xFF]
SCENARIO = """\
npcs: {car: {kb: car.clp}}
world:
  places: {a: [0, 0], b: [100, 0]}
  roads: {street: {through: [a, b], two-way: true, width: 8}}
"""
# The map is fitted round the road, so this pixel lies in the lower lane.
PIXEL = """const sheet = document.getElementById("ground");
const [x, y] = [sheet.width / 2, sheet.height / 2 + 5];
return [...sheet.getContext("2d").getImageData(x, y, 1, 1).data];"""


class RoadsTest(InspectorTest):
    def test_each_lane_is_described_and_painted(self) -> None:
        self.write("car.clp", "(use roads)")
        run = self.start("run", self.write("scenario.yaml", SCENARIO), "--inspect", "0", "--paused")
        self.assertEqual(
            run.scene("terrain")["lanes"],
            [
                ["lane", "street", "", 0, 4000, 100_000, 4000, 8000],
                ["lane", "street", "", 100_000, -4000, 0, -4000, 8000],
            ],
        )
        browser = Browser()
        self.addCleanup(browser.driver.quit)
        browser.driver.get(run.url)
        eventually(lambda: browser.run(PIXEL) == ASPHALT, "asphalt")
        self.assertEqual(browser.errors(), [])


if __name__ == "__main__":
    unittest.main()
