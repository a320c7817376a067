"""Group scripts in an engine: poses come in, and velocities go out."""

import unittest

from game import Engine, GameTest, Json, percept

from scratch import scratch_folder

SCRIPT = "(def go-home () (if (near still 1) (finish)) (normalize (- (position))))"
RULES = """\
(use b2b)
(defevent go (slot seconds))
(defgoal march (?seconds) (when (go (seconds ?seconds))))
(defplan march (for (march ?seconds)) =>
  (try (within ?seconds (do (behave go-home))))
  (printout t (failure-reason) crlf))
"""


def heading(answer: Json) -> tuple[int, int]:
    (steer,) = answer["steer"]
    return round(steer["x"]), round(steer["y"])


class ScriptsTest(GameTest):
    def steer(self) -> Engine:
        script = scratch_folder(self) / "home.proto"
        script.write_text(SCRIPT, "utf-8")
        self.start(RULES, npcs=f"a: {{kb: [a.clp, '{script}']}}")
        engine = self.connect()
        engine.hello(steering=True)
        return engine

    def march(self, seconds: float) -> Engine:
        engine = self.steer()
        engine.frame(
            time=0, poses=[{"npc": "a", "x": 50}], percepts=[percept("go", seconds=seconds)]
        )
        self.assertEqual(heading(engine.frame(time=0.1)), (-1, 0))
        return engine

    def test_a_script_follows_the_poses_and_stops_the_body_when_it_ends(self) -> None:
        engine = self.march(2)
        engine.frame(poses=[{"npc": "a", "y": -50}])
        self.assertEqual(heading(engine.frame(time=1)), (0, 1))
        self.assertEqual(engine.frame(time=2.5)["steer"], [{"npc": "a", "x": 0, "y": 0}])
        self.assertEqual(self.printed(), ["[a] timeout"])

    def test_it_waits_for_the_first_pose_and_takes_nobody_to_be_at_the_origin(self) -> None:
        engine = self.steer()
        engine.frame(time=0, percepts=[percept("go", seconds=2)])
        self.assertEqual(engine.frame(time=3), {"time": 3})
        engine.frame(percepts=[percept("go", seconds=100)])
        self.assertEqual(engine.frame(time=4), {"time": 4})
        engine.frame(poses=[{"npc": "a", "y": 50}])
        self.assertEqual(heading(engine.frame(time=4.1)), (0, -1))
        self.assertEqual(self.printed(), ["[a] timeout"])

    def test_it_steers_again_after_a_load(self) -> None:
        engine = self.march(100)
        self.assertEqual(engine.frame(time=0.2, save="one")["saved"], "one")
        engine.frame(time=1, poses=[{"npc": "a", "y": -50}])
        self.assertEqual(engine.frame(load="one")["loaded"], "one")
        self.assertNotIn("steer", engine.frame(time=0.4))
        engine.frame(poses=[{"npc": "a", "x": 50}])
        self.assertEqual(heading(engine.frame(time=0.5)), (-1, 0))

    def test_it_fails_when_the_engine_goes(self) -> None:
        self.march(100).close()
        self.wits.await_line("[a] disconnected")


if __name__ == "__main__":
    unittest.main()
