"""`wits run --watch`, with rule files that are saved as editors save them."""

import os
import shutil
import signal
import unittest

from scratch import scratch_folder
from talker import Talker

WITS = os.environ["WITS"]
RELOADED = "wits: reloaded the rules of"

TICKER = """
(use "{words}")
(defgoal tick () (at-start))
(defplan tick (for (tick))
  =>
  (loop-for-count (?i 1000000) (printout t (word) " " ?i crlf) (wait 0.02)))
"""


def saying(word: str) -> str:
    return f"(deffunction word () {word})\n"


class WatchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, suffix=" é")

    def write(self, name: str, content: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(content)

    def start(self, name: str) -> Talker:
        run = Talker([WITS, "run", self.folder / name, "--watch"], {})
        self.addCleanup(run.kill)
        return run

    def stop(self, run: Talker) -> None:
        run.process.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(), 0, run.lines[-20:])

    def test_every_way_of_saving_is_seen_and_the_plan_never_misses_a_beat(self) -> None:
        self.write("a.clp", TICKER.format(words="lib/words.clp"))
        self.write("lib/words.clp", saying("first"))
        run = self.start("a.clp")
        run.expect("[a] first")

        self.write("lib/words.clp", saying("in-place"))
        run.expect("[a] in-place")
        for word in ("renamed", "renamed-again"):
            self.write("lib/.swap", saying(word))
            (self.folder / "lib/.swap").replace(self.folder / "lib/words.clp")
            run.expect(f"[a] {word} ")

        self.write("lib/words.clp", "\n(deffunction word () (no-such))")
        run.expect("the old rules stay")
        self.assertTrue(run.having("words.clp:2:22: "), run.lines)
        run.expect("[a] renamed-again", len(run.having("[a] renamed-again")) + 2)

        shutil.rmtree(self.folder / "lib")
        run.expect("cannot read")
        self.write("lib/words.clp", saying("restored"))
        run.expect("[a] restored")

        self.write("far/target.clp", saying("linked"))
        (self.folder / "link.clp").symlink_to("far/target.clp")
        self.write("a.clp", TICKER.format(words="link.clp"))
        run.expect("[a] linked")
        self.write("far/target.clp", saying("behind-a-link"))
        run.expect("[a] behind-a-link")

        self.stop(run)
        beats = [int(line.split()[-1]) for line in run.having("[a] ")]
        self.assertEqual(beats, list(range(1, len(beats) + 1)))
        self.assertEqual(len(run.having(RELOADED)), 6)

    def test_a_running_script_takes_up_new_numbers_and_keeps_its_state(self) -> None:
        script = (
            "(def s ((last {0})) (let ((old (> (timer) 0.5))) (if last (finish (tup last old)))))"
        )
        self.write("a.proto", script.format(0))
        self.write("scenario.yaml", "npcs: {a: {kb: [a.clp, a.proto]}}\nworld: {}")
        self.write(
            "a.clp",
            """(use b2b)
            (defgoal g () (at-start))
            (defplan p (for (g)) => (bind ?end (do (behave s))) (printout t ?end crlf))
            (defgoal h () (at-start) (background))
            (defplan q (for (h)) => (wait 1) (printout t "runs" crlf))""",
        )
        run = self.start("scenario.yaml")
        run.expect("[a] runs")
        self.write("a.proto", script.format(7))
        run.expect("[a] (7.0 1.0)")
        self.stop(run)

    def test_an_idle_run_waits_and_the_body_follows_the_new_rules(self) -> None:
        self.write(
            "scenario.yaml",
            """
npcs: {a: {kb: [b2b, a.clp]}, b: {kb: [b.clp]}}
world:
  map: |
    H.o.........
  legend: {H: {place: home}, o: coin}
  objects: {coin: {value: 1}}
  kinds: {a: {start: home, speed: 0.01}}
""",
        )
        self.write(
            "b.clp",
            """
            (defgoal queue () (at-start))
            (defplan queue (for (queue)) => (rd (taken)) (in (key)) (printout t "has it" crlf))
            """,
        )
        plan = "(defgoal go () (at-start)) (defplan go (for (go)) => {})"
        walk = '(out (key)) (in (key) :hold) (out (taken)) (printout t "off" crlf)'
        self.write("a.clp", plan.format(f"{walk} (do (move-to 10 0))"))
        run = self.start("scenario.yaml")
        run.expect("[a] off")
        self.write(
            "a.clp",
            plan.format(
                """
                (wait-until (sees (kind ?kind)) (bounds (max-x ?edge)) (not (moving)))
                (printout t ?kind " " ?edge crlf)
                """
            ),
        )
        run.expect("[a] coin 11.0")
        run.expect("[b] has it")
        self.assertEqual(run.having(RELOADED), [f"{RELOADED} a"])
        (self.folder / "scenario.yaml").touch()
        run.expect("scenario.yaml' has changed")
        self.stop(run)


if __name__ == "__main__":
    unittest.main()
