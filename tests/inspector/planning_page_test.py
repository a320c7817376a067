"""A planned course of action in the page."""
# Presets: release

import unittest

from walker import WalkerTest

from chromium import Browser


class PlanningPageTest(WalkerTest):
    def test_it_lists_what_is_done_and_to_come(self) -> None:
        run = self.start_walker()
        page = Browser()
        self.addCleanup(page.driver.quit)
        page.driver.get(run.url)
        page.click("#roster [data-npc=walker]")
        page.expect("#mind .planned", "Planned for", "(at 30)", "and 3 actions more")
        for stage, action in {"done": "0 1", "now": "2 3", "then": "3 4", "failed": "0 30"}.items():
            page.expect(f"#mind .deed.{stage}", f"(walk {action})")
        self.assertEqual(page.errors(), [])


if __name__ == "__main__":
    unittest.main()
