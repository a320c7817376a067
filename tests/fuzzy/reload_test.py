"""An NPC that is restored under changed fuzzy rules goes by the new ones at once."""

import os
import tempfile
import unittest
from pathlib import Path

import harness

RULES = """
(deffuzzy heat (range 0 100) (set hot (rising {warm} 100)))
(deffuzzy urge (range 0 10) (set weak (falling 0 3)) (set strong (rising 7 10)))
(defcontroller urge (?heat) (default 0) (rule (?heat hot) => {conclusion}))
(defbelief weather (slot heat))
(deffacts today (weather (heat 60)))

(defgoal swelter () (at-start) (background))
(defplan swelter (for (swelter)) =>
  (wait-until (weather (heat ?h)) (test (> (degree (heat hot) ?h) 0.5)))
  (printout t "hot" crlf))

(defgoal doze () (at-start) (desirability 100))
(defgoal work () (at-start) (desirability 5))
(defgoal swim () (at-start) (desirability (urge 100)))
(defplan doze (for (doze)) => (wait 10))
(defplan work (for (work)) => (printout t "work" crlf))
(defplan swim (for (swim)) => (printout t "swim" crlf))

(defgoal sweat () (when (weather (heat ?h)) (test (> (urge ?h) 5))) (background))
(defplan sweat (for (sweat)) => (printout t "sweat" crlf))
(defrule pant (weather (heat ?h&:(eq (best-set urge (urge ?h)) strong)))
  => (printout t "pant" crlf))
"""


def story(*editions: tuple[int, str]) -> list[str]:
    """Six seconds under each edition in turn."""
    words = []
    with tempfile.TemporaryDirectory() as folder:
        for warm, conclusion in editions:
            Path(folder, "a.clp").write_text(RULES.format(warm=warm, conclusion=conclusion))
            run = [os.environ["WITS"], "run", "a.clp", "--fast", "--for", "6", "--state", "a.db"]
            done = harness.execute(run, Path(folder))
            assert done.returncode == 0, done.stderr
            words += done.stdout.split()[1::2]
    return words


class ReloadTest(unittest.TestCase):
    def test_unchanged_rules_change_nothing(self) -> None:
        self.assertEqual(story((50, "weak"), (50, "weak")), ["work", "swim"])

    def test_a_changed_set_ends_a_wait(self) -> None:
        self.assertEqual(story((50, "weak"), (0, "weak")), ["hot", "work", "swim"])

    def test_a_changed_controller_fires_rules_and_adopts_and_reorders_goals(self) -> None:
        self.assertEqual(story((50, "weak"), (50, "strong")), ["pant", "sweat", "swim", "work"])


if __name__ == "__main__":
    unittest.main()
