"""The inspector on whole runs: that it changes none, and what it shows of worlds and spaces."""

# Presets: asan tsan

import json
import socket
import unittest
from http.client import HTTPException
from time import sleep

from inspected import WITS, Inspected, InspectorTest

from harness import ROOT, execute
from waiting import eventually

FORAGERS = ROOT / "examples" / "foragers"
LOOKS = ["status", "roster", "scene", "spaces", "costs", "load", "scores", "mind"]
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
GOSSIP = """
(defbelief news (slot from) (public))
(defgoal gossip () (at-start))
(defplan gossip (for (gossip))
  =>
  (wait 1)
  (tell (sym-cat ant- (- 601 (index))) (news (from (index))))
  (score told 1)
  (wait 1)
  (achieve (finish)))
(defplan finish (for (finish)) =>)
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
        slots: dict[str, object] = {
            "part": "npcs",
            "npc": npc,
            "kinds": "message",
            "text": "(position (x ?x))",
        }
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

    def test_a_prod_comes_at_the_present_time_though_the_node_has_slept(self) -> None:
        run = self.start("run", self.write("ann.clp", "(defgoal g ())"), "--inspect", "0")
        before = eventually(lambda: run.ask("eval", npc="ann", text="(now)").get("value"), "birth")
        sleep(0.3)
        self.assertGreater(float(run.evaluate("ann", "(now)")["value"]), float(before) + 0.29)

    def test_in_a_crowd_only_those_who_are_looked_at_are_recorded_in_full(self) -> None:
        self.write("a.clp", GOSSIP)
        scenario = self.write("s.yaml", "npcs: {ant: {count: 600, kb: [a.clp]}}")
        run = self.start("run", scenario, "--inspect", "0", "--paused", "--fast")
        run.ask("break", name="finish", npc="ant-7")
        run.ask("resume")
        self.assertEqual(run.await_stop()["time"], 2)
        events = run.ask("events", kinds="message belief-added plan-chosen", at=1.5)["events"]
        self.assertEqual(
            [(each["who"], each["what"]) for each in events if each.get("time") == 1],
            [
                ("ant-7", "inform ant-594 (news :from 7)"),
                ("ant-594", "inform ant-7 (news :from 594)"),
                ("ant-7", "(news (from 594))"),
            ],
        )
        self.assertEqual(len(run.ask("events", kinds="score", most=999)["events"]), 600)
        self.assertEqual(run.ask("beliefs", npc="ant-7", at=0.5)["beliefs"], [])
        self.assertEqual(run.ask("beliefs", npc="ant-8", at=1.5), {})

    def test_the_map_and_the_spaces(self) -> None:
        self.write("a.clp", KEEPER)
        run = self.start("run", self.write("s.yaml", WORLD), "--inspect", "0", "--paused")
        terrain = run.scene("terrain")
        self.assertEqual(terrain["cells"], [0, 2, 7, 1, 0, 4, 1, 1, 0, 7])
        self.assertEqual(terrain["sights"], [{"range": 3, "angle": 90}])
        run.ask("step")
        run.ask("step")
        [ann] = eventually(lambda: [m for m in run.scene("npcs") if len(m) > 7], "a path")
        self.assertEqual((ann[:3], ann[-2:]), (["npc", "ann", "ann"], [4000, 0]))
        self.assertEqual(
            run.scene("space"),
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
                run.scene("things") + run.scene("npcs"),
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
