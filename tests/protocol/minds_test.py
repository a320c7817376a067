#!/usr/bin/env python3
"""The further lists of the engine protocol, which reach into minds."""

import unittest

from game import GameTest, done, only_action, percept

SMITH = """
(deftrait greed (default 0.5) (range 0 1))
(defbelief price (slot item) (slot coins) (multislot perks) (public))
(defbelief secret (slot word))
(defaction forge (?item))
(deffacts stock (price (item axe) (coins 12) (perks sharp old)) (price (item nail) (coins 0.5)))
(defgoal sell (?item ?count) (public))
(defplan sell (for (sell ?item ?count)) (price (item ?item) (coins ?coins)) =>
  (do (forge ?item))
  (return (* ?count ?coins (+ 1 (dna greed)))))
(defgoal nap ())
(defplan nap (for (nap)) => (wait 1))
"""
SELL = {"id": 1, "npc": "a", "goal": "sell", "args": {"count": 2, "item": "axe"}}

WALKER = """
(use b2b)
(defevent go (slot how))
(defrule moved (position (x ?x) (heading ?h)) => (printout t (now) " " ?x " " ?h crlf))
(defrule detail (detail (level ?level)) => (printout t "detail " ?level crlf))
(defgoal go (?how) (when (go (how ?how))))
(defplan drift (for (go drift)) => (do (steer 9 9)) (do (steer 1.5 -2)))
(defplan walk (for (go walk)) => (do (move-to 1 2)))
(defplan look (for (go look)) => (bind ?near (nearby 5)) (printout t ?near crlf))
"""


class Asking(GameTest):
    def test_a_request_is_answered_when_its_goal_ends(self) -> None:
        engine = self.play(SMITH, "forge")
        answer = engine.frame(time=0, requests=[SELL])
        self.assertNotIn("replies", answer)
        answer = engine.frame(time=1, results=[done(only_action(answer))])
        self.assertEqual(answer["replies"], [{"id": 1, "ok": True, "value": 36}])

    def test_requests_take_their_turn(self) -> None:
        engine = self.play(SMITH, "forge")
        first = only_action(engine.frame(requests=[SELL]))
        self.assertNotIn("actions", engine.frame(requests=[SELL | {"id": 2, "args": ["nail", 1]}]))
        self.assertEqual(only_action(engine.frame(results=[done(first)]))["args"], {"item": "nail"})

    def test_every_failure_gets_one_reply(self) -> None:
        engine = self.play(SMITH, "forge")
        requests = [
            SELL | {"id": 2, "args": ["gem", 1]},
            {"id": 3, "npc": "a", "goal": "nap"},
            SELL | {"id": 4, "goal": "sel"},
            SELL | {"id": 5, "args": {"item": "axe", "cuont": 1}},
            SELL | {"id": 6, "npc": "b"},
        ]
        answer = engine.frame(requests=requests, queries=[{"id": 7, "npc": "a", "query": "secret"}])
        self.assertIn("did you mean 'sell'?", answer["errors"][0])
        self.assertEqual(
            sorted((each["id"], each["reason"]) for each in answer["replies"]),
            list(enumerate(["no-plan", "refused", "invalid", "invalid", "invalid", "refused"], 2)),
        )

    def test_a_request_can_be_cancelled_and_its_id_not_doubled(self) -> None:
        engine = self.play(SMITH, "forge")
        forge = only_action(engine.frame(requests=[SELL]))
        answer = engine.frame(requests=[SELL, {"id": 1, "cancel": True}])
        self.assertIn("still awaits its reply", answer["errors"][0])
        self.assertEqual(answer["cancel"], [forge["id"]])
        self.assertEqual(answer["replies"], [{"id": 1, "ok": False, "reason": "cancelled"}])

    def test_a_request_ends_with_its_npc_or_its_engine(self) -> None:
        engine = self.play(SMITH.replace("(do (forge ?item))", "(wait 9)"))
        engine.frame(requests=[SELL])
        engine.hello()
        idle = {"npc": "a"} | dict.fromkeys(["intention", "goal", "plan", "file", "line"])
        self.assertEqual(engine.frame(watch=[{"npc": "a"}])["watch"], [idle])
        (reply,) = engine.frame(requests=[SELL], despawn=["a"])["replies"]
        self.assertEqual(reply["reason"], "unknown-agent")

    def test_queries(self) -> None:
        axe = {"item": "axe", "coins": 12, "perks": ["sharp", "old"]}
        nail = {"item": "nail", "coins": 0.5, "perks": []}
        queries = [
            {"id": at, "npc": "a", "query": "price", "slots": slots}
            for at, slots in enumerate([{"item": "axe"}, None, {"item": "gem"}])
        ]
        replies = self.play(SMITH).frame(queries=queries)["replies"]
        self.assertEqual([each["facts"] for each in replies], [[axe], [axe, nail], []])


class Tools(GameTest):
    def test_the_welcome_describes_each_kind(self) -> None:
        self.start(SMITH, npcs="a: {kb: a.clp, dna: {greed: [0.2, 0.9]}}")
        (kind,) = self.connect().hello(npcs=[])["kinds"]
        traits = {each.pop("trait"): each for each in kind.pop("traits")}
        self.assertEqual(kind, {"kind": "a", "beliefs": ["price"], "actions": ["forge"]})
        self.assertEqual(traits["greed"], {"min": 0, "max": 1, "low": 0.2, "high": 0.9})
        self.assertIsNone(traits["focus"]["max"])

    def test_dna_changes_a_living_mind(self) -> None:
        engine = self.play(SMITH, "forge")
        forge = only_action(engine.frame(requests=[SELL]))
        dna = [{"npc": "a", "dna": {"greed": value}} for value in (1, 2)]
        answer = engine.frame(dna=dna, results=[done(forge)])
        self.assertEqual(answer["replies"][0]["value"], 48)
        self.assertEqual(answer["errors"], ["dna[1]: trait 'greed' must be a number from 0 to 1"])

    def test_a_watch_names_the_goal_that_a_subgoal_serves(self) -> None:
        rules = SMITH.replace("(do (forge ?item))", "(achieve (heat 900))")
        engine = self.play(rules + "(defplan stoke (for (heat ?)) => (wait 9))")
        (doing,) = engine.frame(watch=[{"npc": "a"}], requests=[SELL])["watch"]
        self.assertEqual((doing["intention"], doing["goal"]), ("(sell axe 2)", "(heat 900)"))

    def test_a_watch_reports_each_change(self) -> None:
        engine = self.play(SMITH, "forge")
        self.assertIsNone(engine.frame(watch=[{"npc": "a", "on": True}])["watch"][0]["goal"])
        answer = engine.frame(requests=[SELL])
        doing = {"npc": "a", "goal": "(sell axe 2)", "plan": "sell", "file": "./a.clp", "line": 9}
        self.assertEqual(answer["watch"], [doing | {"intention": "(sell axe 2)"}])
        self.assertNotIn("watch", engine.frame(percepts=[percept("price", item="saw")]))
        engine.frame(watch=[{"npc": "a", "on": False}])
        self.assertNotIn("watch", engine.frame(results=[done(only_action(answer))]))


class Moving(GameTest):
    def test_far_npcs_get_fewer_poses_but_always_the_last(self) -> None:
        engine = self.play(WALKER, "move-to")
        walk = only_action(engine.frame(time=0, percepts=[percept("go", how="walk")]))
        engine.frame(detail=[{"npc": "a", "level": 0}])
        for tenth in range(1, 15):
            engine.frame(time=tenth / 10, poses=[{"npc": "a", "x": tenth, "heading": 90}])
        engine.frame(time=3)
        engine.frame(time=3.5, poses=[{"npc": "a", "x": 20}], results=[done(walk)])
        wanted = ["detail 0", "0.1 1.0 90.0", "1.1 11.0 90.0", "3.0 14.0 90.0", "3.5 20.0 0.0"]
        self.assertEqual([line[4:] for line in self.printed()], wanted)

    def test_steering(self) -> None:
        self.start(WALKER)
        engine = self.connect()
        engine.hello("move-to", steering=True)
        answer = engine.frame(time=0, percepts=[percept("go", how="drift")])
        self.assertEqual(answer, {"time": 0, "steer": [{"npc": "a", "x": 1.5, "y": -2}]})
        answer = engine.frame(percepts=[percept("go", how="walk")])
        self.assertEqual(answer["steer"], [{"npc": "a", "x": 0, "y": 0}])

    def test_poses_serve_the_space(self) -> None:
        engine = self.play(WALKER, npcs="a: {kb: a.clp}, b: {kb: a.clp}")
        look = [percept("go", how="look")]
        ore, gem = {"object": "ore", "kind": "rock"}, {"object": "gem", "kind": "rock"}
        poses = [{"npc": "a"}, {"npc": "b", "x": 9}, ore | {"x": 1}, gem | {"carrier": "b"}]
        engine.frame(time=0, poses=poses, percepts=look)
        engine.frame(time=1, poses=[{"npc": "b", "x": 2}, ore | {"gone": True}], percepts=look)
        found = [sorted(line[5:-1].split()) for line in self.printed() if "(" in line]
        self.assertEqual(found, [["ore"], ["b", "gem"]])


if __name__ == "__main__":
    unittest.main()
