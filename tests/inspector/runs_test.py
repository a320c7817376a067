"""The inspector on whole runs: that it changes none, and what it shows of worlds and spaces."""

import json
import socket
import unittest
from http.client import HTTPException

from harness import ROOT, execute
from inspected import WITS, Inspected, InspectorTest, eventually

FORAGERS = ROOT / "examples" / "foragers"
LOOKS = ["status", "roster", "scene", "terrain", "spaces", "costs", "load", "scores", "mind"]
LOOKS += ["beliefs", "decisions", "doing", "find", "events", "activity"]

KEEPER = """
(use b2b)
(defgoal keep () (at-start))
(defplan keep (for (keep))
  =>
  (region yard :at 2 1 :radius 1.5)
  (out (crumb 1) :at 3 0 :for 50)
  (out (key brass) :space vault)
  (race (in (key iron) :space vault) (progn (do (move-to 4 0)) (wait 100))))
"""
WORLD = """
npcs: {ann: {kb: [a.clp]}}
world:
  map: |
    S.#..
    ..~..
    .....
  legend: {S: {place: start}}
  defaults: {start: start, sight: {range: 3, angle: 90}}
"""


class RunTest(InspectorTest):
    def look_at_everything(self, run: Inspected, npc: str, time: float) -> None:
        slots = {"npc": npc, "kinds": "message", "text": "(position (x ?x))"}
        questions = [{"ask": name, **slots} for name in LOOKS]
        questions += [{"ask": name, "at": time, **slots} for name in ("scene", "beliefs")]
        status, _ = run.request("POST", "/ask", json.dumps({"questions": questions}).encode())
        self.assertEqual(status, 200)

    def test_watching_changes_nothing_in_a_seeded_run(self) -> None:
        options = ["run", str(FORAGERS), "--fast", "--for", "40", "--seed", "7", "--workers", "2"]
        unwatched = execute([WITS, *options], self.folder).stdout
        execute([WITS, *options, "--trace", "alone"], self.folder)
        run = self.start(*options, "--trace", self.folder / "watched", "--inspect", "0", "--paused")
        for name in ("collect", "hold-an-auction", "go-home"):
            run.ask("break", name=name)
        stops = 0
        try:
            while True:
                run.ask("step" if stops % 3 == 2 else "pause")
                run.ask("resume")
                stop = run.await_stop()
                self.look_at_everything(run, stop["stopper"], stop.get("time", 0) / 2)
                stops += 1
        except (OSError, HTTPException):
            self.assertEqual(run.wait(), 0)
        self.assertGreater(stops, 20)
        self.assertEqual([line for line in run.lines if line[0] == "["], unwatched.splitlines())
        alone, watched = ((self.folder / name).read_text() for name in ("alone", "watched"))
        self.assertTrue(watched == alone, "the traces differ")

    def test_nothing_is_recorded_until_someone_asks(self) -> None:
        run = self.start("run", FORAGERS, "--inspect", "0")
        run.expect("I go for")
        self.assertGreater(run.ask("status")["since"], 0)
        self.assertEqual(run.ask("events", kinds="born")["events"], [])
        sources = run.ask("beliefs", npc="bold-explorer", match="orchard")["beliefs"]
        self.assertEqual([each["source"] for each in sources], ["body"])

    def test_the_map_and_the_spaces(self) -> None:
        self.write("a.clp", KEEPER)
        run = self.start("run", self.write("s.yaml", WORLD), "--inspect", "0", "--paused")
        terrain = run.ask("terrain")["terrain"]
        self.assertEqual(terrain["cells"], [0, 2, 7, 1, 0, 4, 1, 1, 0, 7])
        self.assertEqual(terrain["sights"], [{"range": 3, "angle": 90}])
        run.ask("step")
        run.ask("step")
        [ann] = eventually(lambda: [m for m in run.ask("scene")["world"] if len(m) > 7], "a path")
        self.assertEqual((ann[:3], ann[-2:]), (["npc", "ann", "ann"], [4000, 0]))
        self.assertEqual(
            run.ask("scene")["space"],
            [
                ["region", "yard", "region", 2000, 1000, 1500],
                ["tuple", "(crumb 1)", "global", 3000, 0],
            ],
        )
        spaces = run.ask("spaces")
        self.assertEqual(
            {each["space"]: [one["text"] for one in each["tuples"]] for each in spaces["spaces"]},
            {"global": ["(crumb 1)"], "vault": ["(key brass)"]},
        )
        self.assertEqual(
            spaces["waiters"],
            [{"npc": "ann", "space": "vault", "step": "in", "templates": ["(key iron)"]}],
        )

    def test_an_engine_s_poses_are_shown_and_its_run_can_be_paused(self) -> None:
        run = self.start("run", self.write("ann.clp", "(use b2b)"), "--inspect", "0", "--tcp", "0")
        port = int(run.expect("listening on tcp").split(":")[-1])
        with socket.create_connection(("127.0.0.1", port)) as engine, engine.makefile("rw") as io:

            def send(**message: object) -> None:
                print(json.dumps(message), file=io, flush=True)

            send(hello=1, actions=[], lockstep=True)
            io.readline()
            ore = {"object": "r1", "kind": "ore", "x": -1, "y": 2}
            send(time=1, poses=[{"npc": "ann", "x": 3, "y": 4.5, "heading": 90}, ore])
            io.readline()
            self.assertEqual(
                run.ask("scene")["world"],
                [["object", "r1", "ore", -1000, 2000], ["npc", "ann", "ann", 3000, 4500, 90000]],
            )
            self.assertIn("engine", run.ask("speed", value=2)["refused"])
            run.ask("pause")
            send(time=2)
            for _ in range(3):
                self.assertEqual(run.ask("status")["time"], 1)
            run.ask("step")
            self.assertEqual(json.loads(io.readline())["time"], 2)
            self.assertIn("paused", run.ask("status"))
            run.ask("resume")
            send(time=3)
            self.assertEqual(json.loads(io.readline())["time"], 3)


if __name__ == "__main__":
    unittest.main()
