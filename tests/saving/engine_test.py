"""An engine saves, loads and resets over the bridge, and gets its game back from --state."""

import json
import os
import signal
import socket
import unittest
from typing import Any

from scratch import scratch_folder
from talker import DEADLINE_SECONDS, Talker

RULES = """
(use b2b)
(defgoal roam () (at-start) (repeat 0.5))
(defplan roam (for (roam)) => (do (move-to (random 0 999) (now))))
(defgoal ponder () (public) (background))
(defplan ponder (for (ponder)) => (wait 1000))
"""


class Engine:
    def __init__(self, port: int, **hello: object) -> None:
        with socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS) as link:
            self.stream = link.makefile("rw", encoding="utf-8")
        self.welcome = self.send(**{"hello": 1, "actions": ["move-to"], "lockstep": True, **hello})

    def send(self, **frame: object) -> Any:
        print(json.dumps(frame), file=self.stream, flush=True)
        return json.loads(self.stream.readline())

    def play(self, answer: Any, frames: int) -> list[Any]:
        """Finishes each action in the next frame, and gives those that were asked for."""
        asked = []
        for _ in range(frames):
            actions = answer.get("actions", [])
            asked += [(answer["time"], action["npc"], action["args"]) for action in actions]
            results = [{"id": action["id"], "ok": True} for action in actions]
            answer = self.send(time=answer["time"] + 0.25, results=results)
            assert "errors" not in answer, answer
        return asked


class Keeping(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self)
        (self.folder / "a.clp").write_text(RULES)
        self.declare("cat", "dog")

    def declare(self, *kinds: str) -> None:
        npcs = {kind: {"kb": ["a.clp"]} for kind in kinds}
        (self.folder / "scenario.yaml").write_text(json.dumps({"npcs": npcs}))

    def start(self, *options: str) -> int:
        saves = f"--saves={self.folder / 'my saves'}"
        self.wits = Talker([os.environ["WITS"], "run", self.folder, "--tcp=0", saves, *options], {})
        self.addCleanup(self.wits.kill)
        return int(self.wits.expect("listening on").rpartition(":")[2])

    def connect(self, port: int, **hello: object) -> Engine:
        engine = Engine(port, **hello)
        self.addCleanup(engine.stream.close)
        return engine

    def stop(self) -> None:
        self.wits.process.send_signal(signal.SIGTERM)
        self.assertEqual(self.wits.wait(), 0, self.wits.lines)

    def tearDown(self) -> None:
        self.stop()

    def test_a_loaded_game_plays_out_again_the_same_under_new_ids(self) -> None:
        engine = self.connect(self.start())
        first = engine.send(time=2, spawn=[{"npc": "rex", "kind": "dog"}])
        saved = engine.send(time=2, save="étape 1")
        self.assertEqual(saved, {"time": 2, "saved": "étape 1"})
        self.assertTrue((self.folder / "my saves" / "étape 1.wits").is_file())
        played = engine.play(first, 12)
        self.assertGreater(len(played), 9)
        engine.send(despawn=["cat"], requests=[{"id": 5, "npc": "dog", "goal": "ponder"}])
        loaded = engine.send(load="étape 1")
        self.assertEqual(list(loaded), ["time", "loaded", "spawn", "actions", "replies"])
        self.assertEqual([born["npc"] for born in loaded["spawn"]], ["cat", "dog", "rex"])
        self.assertEqual(loaded["replies"], [{"id": 5, "ok": False, "reason": "disconnected"}])
        self.assertGreater(min(action["id"] for action in loaded["actions"]), len(played))
        self.assertEqual(engine.play(loaded, 12), played)

    def test_a_reset_game_plays_out_as_it_did_at_first(self) -> None:
        engine = self.connect(self.start("--seed=7"))
        played = engine.play(engine.send(time=0), 12)
        reset = engine.send(reset=True)
        self.assertEqual((reset["time"], reset["loaded"], len(reset["spawn"])), (0, "", 2))
        self.assertEqual(engine.play(engine.send(time=0), 12), played)

    def test_every_engine_hears_of_a_load_and_gets_its_own_bodies(self) -> None:
        port = self.start()
        cats = self.connect(port, kinds=["cat"], lockstep=False)
        dogs = self.connect(port, kinds=["dog"])
        dogs.send(time=1)
        self.assertEqual(cats.send(time=1, save="a")["saved"], "a")
        dogs.send(time=9)
        for answer, npc in ((cats.send(load="a"), "cat"), (dogs.send(), "dog")):
            self.assertEqual((answer["time"], answer["loaded"]), (1, "a"))
            self.assertEqual(
                [item["npc"] for item in answer["spawn"] + answer["actions"]], [npc] * 2
            )

    def test_what_is_refused_leaves_the_game_going(self) -> None:
        self.connect(self.start()).send(time=1, save="both")
        self.stop()
        self.declare("cat")
        (self.folder / "my saves" / "notes.wits").write_text("mine " * 200)
        engine = self.connect(self.start())
        first = engine.send(time=5)
        for frame, reason in (
            ({"load": "missing"}, "No such file"),
            ({"load": "both"}, "kind 'dog'"),
            ({"load": "notes"}, "not a Wits save"),
            ({"save": "notes"}, "not a Wits save"),
            ({"save": "../a"}, "a save's name is"),
            ({"save": 1}, "must be a name"),
            ({"reset": "yes"}, "must be true"),
        ):
            answer = engine.send(**frame)
            self.assertEqual(list(answer), ["time", "errors"])
            self.assertIn(reason, answer["errors"][0])
        self.assertEqual(len(engine.play(first, 4)), 2)
        self.assertEqual((self.folder / "my saves" / "notes.wits").read_text(), "mine " * 200)

    def test_a_resumed_run_gives_its_next_engine_the_actions_in_flight(self) -> None:
        state = f"--state={self.folder / 's.db'}"
        before = self.connect(self.start(state)).send(time=3)
        self.stop()
        engine = self.connect(self.start(state))
        self.assertEqual(engine.welcome["time"], 3)
        after = engine.send(time=0)
        self.assertEqual(
            engine.play(after, 1), [(3, a["npc"], a["args"]) for a in before["actions"]]
        )


if __name__ == "__main__":
    unittest.main()
