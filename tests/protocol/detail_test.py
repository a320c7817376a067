#!/usr/bin/env python3
"""Levels of detail, time limits, claims and approvals, as an engine meets them."""

import random
import unittest

from game import Engine, GameTest, Json, done, only_action, percept

ROVER = """
(use b2b)
(defbelief battery (slot level) (key) (shown 2))
(defbelief sample (slot id) (shown 1))
(deffacts start (battery (level 9)) (ore pit))
(defaction drill (?site)
  (needs (ore ?site) (battery (level ?b)) (not (sample (id ?site))))
  (effects (sample (id ?site)) (battery (level (- ?b 1))))
  (duration 10) (claims ?site) (shown 1) (rollback))
(defaction scan () (effects (sample (id air))) (sensed) (shown 1))
(defaction blast () (approve 5))
(defaction wave ())

(defgoal act (?what) (public) (background))
; A load calls the engine's requests off, so what must outlast one is the NPC's own wish.
(defevent urge (slot what))
(defrule urge (urge (what ?what)) => (adopt (act ?what)))
(defplan drill (for (act drill)) => (do (drill pit)))
(defplan scan (for (act scan)) => (do (scan)))
(defplan blast (for (act blast)) => (do (blast)))
(defplan wave (for (act wave)) => (do (wave)))
(defplan walk (for (act walk)) => (do (move-to 100 0)))
(defplan meet (for (act meet)) => (do (approach b)))
(defplan locate (for (act locate)) (position (x ?x)) => (return ?x))
"""
SKILLS = ("drill", "scan", "blast", "wave", "move-to", "approach")
PLAYER = {"observer": "player", "ranges": [30, 10]}


def act(what: str, npc: str = "a", number: int = 1) -> list[Json]:
    return [{"id": number, "npc": npc, "goal": "act", "args": [what]}]


def level(value: int | None, npc: str = "a") -> list[Json]:
    return [{"npc": npc, "level": value}]


def pose(x: float) -> list[Json]:
    return [{"npc": "a", "x": x}]


def shown(answer: Json) -> Json:
    return {item["belief"]: item["facts"] for item in answer.get("shown", ())}


def outcome(answer: Json) -> object:
    (reply,) = answer["replies"]
    return reply["value"] if reply["ok"] else reply["reason"]


class RoverTest(GameTest):
    def rover(self, npcs: str = "a: {kb: a.clp}") -> Engine:
        return self.play(ROVER, *SKILLS, npcs=npcs)

    def far_walker(self) -> Engine:
        engine = self.rover()
        news = [percept("abilities", speed=5), percept("urge", what="walk")]
        answer = engine.frame(time=0, poses=pose(0), percepts=news, detail=level(0))
        self.assertEqual(answer, {"time": 0})
        return engine


class Showing(RoverTest):
    def test_beliefs_come_from_their_level_up_and_then_at_each_change(self) -> None:
        self.start(ROVER)
        engine = self.connect()
        self.assertEqual(engine.hello(*SKILLS)["kinds"][0]["shown"], {"battery": 2, "sample": 1})
        self.assertEqual(engine.frame(time=0, detail=level(0)), {"time": 0})
        self.assertEqual(engine.frame(percepts=[percept("sample", id="s")]), {"time": 0})
        self.assertEqual(shown(engine.frame(detail=level(1))), {"sample": [{"id": "s"}]})
        self.assertEqual(shown(engine.frame(percepts=[percept("battery", level=4)])), {})
        self.assertEqual(shown(engine.frame(detail=level(2))), {"battery": [{"level": 4}]})
        gone = [{"npc": "a", "remove": "sample"}]
        self.assertEqual(shown(engine.frame(percepts=gone)), {"sample": []})
        self.assertEqual(engine.frame(time=1), {"time": 1})

    def test_the_next_engine_has_full_detail_and_is_shown_everything(self) -> None:
        engine = self.rover()
        engine.frame(time=0, detail=level(0))
        engine.hello(*SKILLS)
        answer = engine.frame(time=1, requests=act("scan"))
        self.assertEqual(shown(answer), {"battery": [{"level": 9}], "sample": []})
        self.assertEqual(only_action(answer)["action"], "scan")


class Performing(RoverTest):
    def test_an_action_comes_with_what_its_level_shows_of_its_needs_and_effects(self) -> None:
        engine = self.rover()
        drill = only_action(engine.frame(time=0, detail=level(1), requests=act("drill")))
        sample = {"id": "pit"}
        self.assertEqual((drill["duration"], drill["rollback"]), (10, True))
        self.assertEqual(
            drill["needs"],
            [{"lacks": "sample", "slots": sample}, {"holds": "ore", "fields": ["pit"]}],
        )
        self.assertEqual(drill["effects"], [{"add": "sample", "slots": sample}])
        answer = engine.frame(time=1, results=[done(drill)], detail=level(2))
        self.assertEqual(shown(answer), {"sample": [sample], "battery": [{"level": 8}]})

    def test_what_the_engine_reports_overrides_an_effect(self) -> None:
        engine = self.rover()
        drill = only_action(engine.frame(time=0, requests=act("drill")))
        answer = engine.frame(percepts=[percept("battery", level=2)], results=[done(drill)])
        self.assertEqual(shown(answer), {"sample": [{"id": "pit"}], "battery": [{"level": 2}]})

    def test_sensed_effects_are_assumed_only_without_the_engine(self) -> None:
        engine = self.rover()
        scan = only_action(engine.frame(time=0, requests=act("scan")))
        self.assertEqual(shown(engine.frame(results=[done(scan)])), {})
        engine.frame(time=1, detail=level(0), requests=act("scan"))
        engine.frame(time=3)
        self.assertEqual(shown(engine.frame(detail=level(1))), {"sample": [{"id": "air"}]})

    def test_an_overrun_is_cancelled_and_rolled_back(self) -> None:
        engine = self.rover()
        drill = only_action(engine.frame(time=0, poses=pose(3), requests=act("drill")))
        partial = [percept("battery", level=5), percept("sample", id="pit")]
        self.assertNotIn("cancel", engine.frame(time=15.9, poses=pose(7), percepts=partial))
        answer = engine.frame(time=16)
        self.assertEqual(outcome(answer), "timeout")
        self.assertEqual(answer["cancel"], [drill["id"]])
        self.assertEqual(answer["rollback"], [{"id": drill["id"], "npc": "a"}])
        self.assertEqual(answer["placed"], [{"npc": "a", "x": 3, "y": 0, "z": 0, "heading": 0}])
        self.assertEqual(shown(answer), {"battery": [{"level": 9}], "sample": []})
        self.assertEqual(outcome(engine.frame(requests=act("locate"))), 3)

    def test_an_estimate_outlasts_the_last_resort(self) -> None:
        engine = self.rover()
        waves = engine.frame(time=0, requests=act("wave") + act("wave", number=2))["actions"]
        engine.frame(time=1, results=[{"id": waves[1]["id"], "eta": 1000}])
        self.assertEqual(engine.frame(time=599), {"time": 599})
        self.assertEqual(engine.frame(time=600)["cancel"], [waves[0]["id"]])
        self.assertEqual(engine.frame(time=1501)["cancel"], [waves[1]["id"]])

    def test_a_claim_is_kept_by_a_save_and_ends_with_the_engine(self) -> None:
        engine = self.rover("a: {kb: a.clp}, b: {kb: a.clp}")
        engine.frame(time=0, save="free")
        engine.frame(time=1, percepts=[percept("urge", what="drill")])
        engine.frame(save="held")
        self.assertEqual(outcome(engine.frame(requests=act("drill", "b", 2))), "in-use")
        engine.frame(load="free")
        self.assertIn("actions", engine.frame(requests=act("drill", "b", 3)))
        engine.frame(load="held")
        self.assertEqual(outcome(engine.frame(requests=act("drill", "b", 4))), "in-use")
        engine.hello(*SKILLS)
        self.assertIn("actions", engine.frame(requests=act("drill", "b", 5)))


class Distance(RoverTest):
    def test_a_far_action_is_resolved_in_its_time(self) -> None:
        engine = self.rover()
        self.assertEqual(engine.frame(time=0, detail=level(0), requests=act("drill")), {"time": 0})
        self.assertEqual(engine.frame(time=9.9), {"time": 9.9})
        self.assertEqual(outcome(engine.frame(time=10)), True)

    def test_a_far_npc_answers_its_engine_at_once(self) -> None:
        engine = self.rover()
        engine.frame(time=0, poses=pose(4), detail=level(0))
        for time in (1.1, 1.2, 1.3):
            self.assertEqual(outcome(engine.frame(time=time, requests=act("locate"))), 4)

    def test_an_action_changes_hands_with_the_level(self) -> None:
        engine = self.rover()
        first = only_action(engine.frame(time=0, requests=act("drill")))
        self.assertEqual(engine.frame(time=2, detail=level(0))["cancel"], [first["id"]])
        self.assertEqual(engine.frame(time=3, results=[done(first)]), {"time": 3})
        second = only_action(engine.frame(time=7, detail=level(1)))
        self.assertGreater(second["id"], first["id"])
        self.assertEqual((second["elapsed"], second["duration"]), (7, 10))
        engine.frame(time=8, detail=level(0))
        self.assertEqual(outcome(engine.frame(time=10)), True)

    def test_a_far_walker_is_placed_as_it_comes_near_whatever_its_old_pose(self) -> None:
        engine = self.far_walker()
        self.assertEqual(engine.frame(time=5, poses=pose(0)), {"time": 5})
        answer = engine.frame(time=7, poses=pose(0), detail=level(1))
        self.assertAlmostEqual(answer["placed"][0]["x"], 35)
        self.assertEqual(only_action(answer)["args"], {"x": 100, "y": 0})
        self.assertLess(list(answer).index("placed"), list(answer).index("actions"))
        self.assertEqual(
            outcome(engine.frame(time=8, poses=pose(40), requests=act("locate", number=2))), 40
        )

    def test_a_far_npc_is_placed_before_the_engine_acts_for_it(self) -> None:
        engine = self.far_walker()
        self.assertEqual(engine.frame(time=30), {"time": 30})
        answer = engine.frame(time=32, requests=act("wave"))
        self.assertEqual((answer["placed"][0]["x"], only_action(answer)["action"]), (100, "wave"))

    def test_the_engine_gets_only_the_end_of_a_far_approach(self) -> None:
        engine = self.rover("a: {kb: a.clp}, b: {kb: a.clp}")
        engine.frame(
            time=0,
            poses=[*pose(0), {"npc": "b", "x": 100}],
            percepts=[percept("abilities", speed=5, reach=2)],
            detail=level(0),
        )
        self.assertEqual(engine.frame(requests=act("meet")), {"time": 0})
        self.assertEqual(engine.frame(time=9, poses=[{"npc": "b", "x": 152}]), {"time": 9})
        self.assertEqual(engine.frame(time=29.9), {"time": 29.9})
        answer = engine.frame(time=30.2)
        self.assertAlmostEqual(answer["placed"][0]["x"], 150, delta=0.5)
        self.assertEqual(only_action(answer)["args"], {"id": "b"})
        self.assertEqual(outcome(engine.frame(results=[done(only_action(answer))])), True)

    def test_the_engine_approaches_what_has_no_pose(self) -> None:
        engine = self.rover("a: {kb: a.clp}, b: {kb: a.clp}")
        able = [percept("abilities", speed=5)]
        answer = engine.frame(
            time=0, poses=pose(0), percepts=able, detail=level(0), requests=act("meet")
        )
        self.assertEqual(only_action(answer)["action"], "approach")

    def test_without_a_speed_the_engine_walks_it(self) -> None:
        engine = self.rover()
        answer = engine.frame(time=0, poses=pose(0), detail=level(0), requests=act("walk"))
        self.assertEqual(only_action(answer)["action"], "move-to")

    def test_observers_set_levels_unless_the_engine_has(self) -> None:
        engine = self.rover()

        def watch_from(x: float, **more: object) -> object:
            return engine.frame(observers=[PLAYER | {"x": x}], **more).get("detail")

        self.assertEqual(watch_from(31, time=0, poses=pose(0)), level(0))
        self.assertEqual(watch_from(30), level(1))
        self.assertEqual(watch_from(32.9), None)
        self.assertEqual(watch_from(33.1), level(0))
        self.assertEqual(watch_from(99, detail=level(1)), None)
        self.assertEqual(watch_from(0), None)
        self.assertEqual(watch_from(0, detail=level(None)), level(2))
        self.assertEqual(watch_from(99), level(0))
        self.assertEqual(engine.frame(observers=[PLAYER | {"gone": True}])["detail"], level(2))

    def test_a_save_keeps_a_far_walk(self) -> None:
        engine = self.far_walker()
        engine.frame(time=11, save="walking")
        engine.frame(time=50)
        answer = engine.frame(load="walking")
        self.assertEqual((answer["detail"], answer["placed"][0]["x"]), (level(0), 50))
        engine.frame(time=11, poses=pose(0))
        self.assertAlmostEqual(engine.frame(time=13, detail=level(2))["placed"][0]["x"], 65)

    def test_bad_items_are_refused(self) -> None:
        errors = self.rover().frame(
            observers=[{"ranges": [9, 3]}, PLAYER | {"ranges": [3, 9]}, PLAYER | {"npc": "z"}],
            approvals=[{"id": 1}],
            detail=[{"npc": "a"}, *level(-1), *level(3)],
        )["errors"]
        parts = ("'observer'", "the wider first", "no NPC 'z'", "'ok'", *["0, 1 or 2"] * 3)
        for error, part in zip(errors, parts, strict=True):
            self.assertIn(part, error)


class Approving(RoverTest):
    def ask(self, engine: Engine) -> int:
        answer = engine.frame(requests=act("blast"))
        self.assertNotIn("actions", answer)
        (asked,) = answer["approvals"]
        self.assertEqual((asked["npc"], asked["action"], asked["within"]), ("a", "blast", 5))
        return int(asked["id"])

    def test_yes_no_and_silence(self) -> None:
        engine = self.rover()
        blast = only_action(engine.frame(approvals=[{"id": self.ask(engine), "ok": True}]))
        self.assertEqual(outcome(engine.frame(results=[done(blast)])), True)
        answer = engine.frame(approvals=[{"id": self.ask(engine), "ok": False}])
        self.assertEqual((outcome(answer), answer.get("cancel")), ("denied", None))
        number = self.ask(engine)
        self.assertEqual(engine.frame(time=4.9, results=[done({"id": number})]), {"time": 4.9})
        answer = engine.frame(time=5)
        self.assertEqual((outcome(answer), answer["cancel"]), ("denied", [number]))
        self.assertEqual(engine.frame(approvals=[{"id": number, "ok": True}]), {"time": 5})

    def test_a_load_asks_again_for_the_time_that_was_left(self) -> None:
        engine = self.rover()
        engine.frame(time=0)
        number = engine.frame(percepts=[percept("urge", what="blast")])["approvals"][0]["id"]
        engine.frame(time=2, save="asking")
        (asked,) = engine.frame(load="asking")["approvals"]
        self.assertEqual(asked["within"], 3)
        self.assertNotIn("actions", engine.frame(time=2, approvals=[{"id": number, "ok": True}]))
        self.assertIn("actions", engine.frame(approvals=[{"id": asked["id"], "ok": True}]))


class Chance(RoverTest):
    def random_frame(self, dice: random.Random, open_ids: set[int], now: float) -> Json:
        def anyone() -> str:
            return dice.choice("abc")

        some = [{"id": each, "ok": dice.random() < 0.7} for each in sorted(open_ids)]
        urge = dice.choice(("drill", "scan", "blast", "wave", "walk"))
        items: Json = {
            "percepts": [percept("urge", anyone(), what=urge), percept("abilities", "*", speed=20)],
            "poses": [{"npc": anyone(), "x": dice.uniform(0, 100)}],
            "detail": level(dice.choice((0, 1, 2, None)), anyone()),
            "observers": [PLAYER | {"x": dice.uniform(0, 100), "gone": dice.random() < 0.2}],
            "results": some,
            "approvals": some,
        }
        return {"time": now} | {key: item for key, item in items.items() if dice.random() < 0.3}

    def test_whatever_happens_ids_are_fresh_cancels_single_and_claims_released(self) -> None:
        engine = self.rover("a: {kb: a.clp}, b: {kb: a.clp}, c: {kb: a.clp}")
        dice, now = random.Random(1), 0.0
        seen: set[int] = set()
        open_ids: set[int] = set()
        engine.frame(time=0, save="slot")
        for _ in range(1500):
            lot = dice.random()
            if lot < 0.02:
                answer = engine.frame(load="slot") if lot < 0.01 else engine.frame(save="slot")
            else:
                answer = engine.frame(**self.random_frame(dice, open_ids, now + dice.random()))
            self.assertNotIn("errors", answer)
            now, open_ids = answer["time"], set() if "loaded" in answer else open_ids
            for number in answer.get("cancel", ()):
                open_ids.remove(number)
            for item in (*answer.get("actions", ()), *answer.get("approvals", ())):
                self.assertNotIn(item["id"], seen)
                seen.add(item["id"])
                open_ids.add(item["id"])
        self.assertGreater(len(seen), 200)
        engine.frame(spawn=[{"npc": "last", "kind": "a"}], despawn=["a", "b", "c"])
        self.assertIn("actions", engine.frame(requests=act("drill", "last")))


if __name__ == "__main__":
    unittest.main()
