#!/usr/bin/env python3
"""The core lists of the engine protocol: time, percepts, actions, results and lives."""

# Presets: asan tsan

import unittest

from game import GameTest, Json, done, only_action, percept

GUARD = """
(defevent noise (slot x))
(defaction walk (?x) (uses legs) (timeout 5))
(defaction run (?x) (uses legs))
(defgoal patrol () (at-start))
(defplan patrol (for (patrol)) =>
  (if (try (bind ?value (do (walk 1)))) then (printout t "walked " ?value crlf)
   else (printout t (failure-reason) " at " (now) crlf)))
(defgoal flee (?x) (when (noise (x ?x))) (layer 1))
(defplan flee (for (flee ?x)) => (do (run ?x)) (printout t "fled" crlf))
"""

TELLER = """
(defbelief item (slot id) (slot any) (slot weight (type FLOAT)) (slot label (type STRING))
  (multislot tags) (key id))
(defrule came (item (id ?id) (any ?any) (weight ?w) (label ?l) (tags $?tags))
  => (printout t (create$ ?id ?any (type ?any) ?w ?l) " " ?tags crlf))
(defevent count)
(defrule count (count) => (printout t (length$ (find-all-facts ((?f item)) TRUE)) crlf))
"""


class Actions(GameTest):
    def test_an_action_and_its_value(self) -> None:
        engine = self.play(GUARD, "walk")
        answer = engine.frame(time=1.25)
        walk = {"id": 1, "npc": "a", "action": "walk", "args": {"x": 1}}
        self.assertEqual(answer, {"time": 1.25, "actions": [walk]})
        answer = engine.frame(time=2, results=[done(walk, value=["far", 2])])
        self.assertEqual(answer, {"time": 2})
        self.assertEqual(self.printed(), ["[a] walked (far 2)"])

    def test_an_interruption_cancels_once_before_the_new_action(self) -> None:
        engine = self.play(GUARD, "walk", "run")
        walk = only_action(engine.frame(time=0))
        answer = engine.frame(time=1, percepts=[percept("noise", x=7)])
        self.assertEqual(list(answer), ["time", "cancel", "actions"])
        self.assertEqual(answer["cancel"], [walk["id"]])
        self.assertEqual(only_action(answer)["args"], {"x": 7})
        self.assertEqual(engine.frame(time=60), {"time": 60})

    def test_an_action_withdrawn_before_any_answer_is_never_sent(self) -> None:
        engine = self.play(GUARD.replace("=>\n", "=> (wait 1)\n"), "walk")
        engine.frame(time=0)
        self.assertEqual(engine.frame(time=9), {"time": 9})
        self.assertEqual(self.printed(), ["[a] timeout at 6.0"])

    def test_a_late_result_is_ignored(self) -> None:
        engine = self.play(GUARD, "walk")
        walk = only_action(engine.frame(time=0))
        self.assertEqual(engine.frame(time=4.9), {"time": 4.9})
        self.assertEqual(engine.frame(time=6, results=[done(walk)]), {"time": 6, "cancel": [1]})
        self.assertEqual(engine.frame(time=7, results=[done(walk)]), {"time": 7})
        self.assertEqual(self.printed(), ["[a] timeout at 5.0"])

    def test_an_estimate_moves_the_limit(self) -> None:
        engine = self.play(GUARD, "walk")
        walk = only_action(engine.frame(time=0))
        engine.frame(time=1, results=[{"id": walk["id"], "eta": 10}])
        self.assertNotIn("cancel", engine.frame(time=15.9))
        self.assertEqual(engine.frame(time=16)["cancel"], [walk["id"]])

    def test_failure_and_a_missing_skill(self) -> None:
        engine = self.play(GUARD, "walk")
        walk = only_action(engine.frame(time=0))
        engine.frame(time=1, results=[{"id": walk["id"], "ok": False, "reason": "blocked"}])
        self.assertEqual(engine.frame(percepts=[percept("noise", x=1)]), {"time": 1})
        self.assertEqual(self.printed(), ["[a] blocked at 1.0"])
        self.assertIn("unsupported", self.wits.err)

    def test_a_value_that_no_mind_can_hold_fails_the_action_at_once(self) -> None:
        engine = self.play(GUARD, "walk")
        walk = only_action(engine.frame(time=0))
        answer = engine.frame(time=1, results=[done(walk, value={"gold": 3})])
        self.assertIn("results[0]: a value is a number", answer["errors"][0])
        self.assertEqual(self.printed(), ["[a] error at 1.0"])

    def test_lists_pass_both_ways(self) -> None:
        engine = self.play(
            """(defaction choose (?options ?more))
               (defgoal talk () (at-start))
               (defplan talk (for (talk)) =>
                 (bind ?pick (do (choose (create$ buy "Sell it" 2 0.1 3.0 TRUE nil) (create$))))
                 (printout t ?pick crlf))
            """,
            "choose",
        )
        engine.send(time=0)
        args = b'"args":{"options":["buy","Sell it",2,0.1,3.0,true,null],"more":[]}'
        self.assertIn(args, engine.receive_bytes())
        engine.frame(results=[{"id": 1, "ok": True, "value": ["köp", False]}])
        self.assertEqual(self.printed(), ["[a] (köp FALSE)"])


class Time(GameTest):
    def test_npcs_start_at_the_first_frame(self) -> None:
        engine = self.play(
            "(defgoal g () (at-start)) (defplan g (for (g)) => (printout t (now) crlf))"
        )
        engine.close()
        engine = self.connect()
        engine.hello()
        self.assertEqual(self.wits.out, [])
        engine.frame(time=1000.5)
        self.assertEqual(self.printed(), ["[a] 1000.5"])

    def test_a_paused_game_times_nothing_out(self) -> None:
        engine = self.play(GUARD.replace("timeout 5", "timeout 0.001"), "walk")
        walk = only_action(engine.frame(time=3))
        for _ in range(200):
            self.assertEqual(engine.frame(time=3), {"time": 3})
        engine.frame(results=[done(walk)])
        self.assertEqual(self.printed(), ["[a] walked TRUE"])

    def test_time_never_goes_back(self) -> None:
        engine = self.play(TELLER)
        engine.frame(time=5)
        answer = engine.frame(time=4, percepts=[percept("count")])
        self.assertEqual(answer["time"], 5)
        self.assertEqual(answer["errors"], ["time: 4 is before 5, and time never goes back"])
        self.assertEqual(self.printed(), ["[a] 0"])

    def test_a_mind_that_never_rests_still_lets_frames_end(self) -> None:
        engine = self.play(
            """(defaction hop ()) (defgoal g () (at-start))
               (defplan g (for (g)) => (while TRUE do (try (do (hop)))))"""
        )
        for time in (0, 0, 1):
            self.assertEqual(engine.frame(time=time), {"time": time})

    def test_one_seed_gives_one_game_whatever_the_workers(self) -> None:
        rules = """(defaction hop (?n)) (defgoal g () (at-start))
          (defplan g (for (g)) => (while TRUE do (wait (/ (random 1 9) 10)) (do (hop (random)))))"""
        games = []
        for workers in ("1", "3"):
            self.start(rules, "--workers", workers, npcs="a: {kb: a.clp, count: 600}")
            engine = self.connect()
            engine.hello("hop")
            answers = [engine.frame(time=0)]
            for time in range(1, 4):
                results = [done(each) for each in answers[-1].get("actions", [])]
                answers.append(engine.frame(time=time, results=results))
            games.append(answers)
            self.doCleanups()
        self.assertEqual(len(games[0][1]["actions"]), 600)
        self.assertEqual(games[0], games[1])


class Percepts(GameTest):
    def test_values_follow_their_slots(self) -> None:
        engine = self.play(TELLER)
        values = ["ore", 3, 3.0, 1e3, 0.1, 0.1 + 0.2, 2**63, -(2**63), True, None]
        for number, value in enumerate(values):
            item = percept("item", id=number, any=value, weight=2, label="a b", tags=["x", 1])
            self.assertNotIn("errors", engine.frame(percepts=[item]))
        shown = [
            "ore SYMBOL",
            "3 INTEGER",
            "3 INTEGER",
            "1000 INTEGER",
            "0.1 FLOAT",
            "0.3 FLOAT",
            "9.22337203685478e+18 FLOAT",
            "-9223372036854775808 INTEGER",
            "TRUE SYMBOL",
            "nil SYMBOL",
        ]
        wanted = [f'[a] ({number} {any} 2.0 "a b") (x 1)' for number, any in enumerate(shown)]
        self.assertEqual(self.printed(), wanted)

    def test_remove_and_set(self) -> None:
        engine = self.play(TELLER)
        count = percept("count")
        facts = [{"id": 1, "any": "old"}, {"id": 2, "any": "old"}, {"id": 3}]
        for change in (
            {"set": "item", "facts": facts},
            {"remove": "item", "slots": {"any": "old"}},
            {"set": "item", "facts": facts[1:]},
            {"set": "item", "facts": []},
        ):
            engine.frame(percepts=[{"npc": "a"} | change])
            engine.frame(percepts=[count])
        self.assertEqual([line[4:] for line in self.printed() if len(line) == 5], list("3120"))

    def test_star_and_near(self) -> None:
        engine = self.play(
            "(use b2b) (defrule r (heard (what ?what)) => (printout t ?what crlf))",
            npcs="a: {kb: a.clp, count: 3}, b: {kb: wanderer}",
        )
        poses = [{"npc": "a-1", "x": 3, "y": 4}]
        place = percept("position", "a-2", x=0, y=0, z=9)
        near = {"add": "heard", "slots": {"what": "near"}, "near": [0, 0, 0, 5]}
        engine.frame(poses=poses, percepts=[place, near, percept("heard", "*", what="all")])
        engine.frame(
            percepts=[percept("position", "a-1", x=50), near | {"npc": "*", "near": [0, 0, 9, 6]}]
        )
        wanted = ["[a-1] all", "[a-1] near", "[a-2] all", "[a-2] near", "[a-3] all"]
        self.assertEqual(sorted(self.printed()), wanted)

    def test_each_bad_item_is_named_and_the_rest_applied(self) -> None:
        engine = self.play(TELLER)
        bad = [
            (percept("itme"), "no belief or event 'itme'; did you mean 'item'?"),
            (percept("itme", "*"), "no belief or event 'itme'; did you mean 'item'?"),
            (percept("item", "z"), "this engine has no NPC 'z'"),
            (percept("item", wieght=1), "'item' has no slot 'wieght'; did you mean 'weight'?"),
            (percept("item", weight="x"), "the type of slot 'weight' does not allow"),
            (percept("item", id=[1]), "slot 'id' holds one value"),
            (percept("item", tags=[[1]]), "a value is a number"),
            (percept("item", id="a\0b"), "a string cannot hold"),
            (percept("item") | {"near": [1]}, "'near' must be"),
            (percept("item") | {"slots": 3}, "the slots of 'item' must be an object"),
            ({"npc": "a"}, "a percept needs 'add'"),
            (7, "this must be an object"),
        ]
        items = [item for item, _ in bad] + [percept("count") | {"colour": "red"}]
        answer = engine.frame(percepts=items, results=[{"id": 1}], despawn=3, novel=[1])
        wanted = [f"percepts[{at}]: {error}" for at, (_, error) in enumerate(bad)]
        wanted += ["results[0]: a result needs 'ok'", "despawn: this must be an array"]
        pairs = zip(answer["errors"], wanted, strict=True)
        self.assertEqual([error[: len(start)] for error, start in pairs], wanted)
        self.assertEqual(self.printed(), ["[a] 0"])

    def test_errors_are_counted_past_a_hundred(self) -> None:
        errors = self.play(TELLER).frame(percepts=[percept("x")] * 5000)["errors"]
        self.assertEqual((len(errors), errors[-1]), (101, "and 4900 more errors"))


WOLF = """
(deftrait bravery (default 0.5) (range 0 1))
(defbelief den (slot x) (multislot kin))
(defevent poke (slot how))
(defaction howl ())
(defrule born (den (x ?x) (kin $?kin)) (mood ?mood)
  => (printout t (create$ ?x ?kin ?mood (dna bravery) (index)) crlf))
(defrule breed (poke (how breed)) => (spawn a))
(defrule leave (poke (how leave)) => (despawn))
(defrule say (poke (how say)) => (printout t "here" crlf))
(defrule spin (poke (how spin)) => (while TRUE do))
(defgoal howl () (when (poke (how howl))))
(defplan howl (for (howl)) => (do (howl)) (finally (printout t "hush" crlf)))
"""


class Lives(GameTest):
    def test_a_spawn_has_its_dna_beliefs_and_percepts(self) -> None:
        engine = self.play(WOLF, npcs="a: {kb: a.clp, count: 0}")
        beliefs = ['(den (x 3.0) (kin b "c"))', "(mood grim)"]
        wolf = {"npc": "a-7", "kind": "a", "dna": {"bravery": 0.9}, "beliefs": beliefs}
        answer = engine.frame(time=1, spawn=[wolf], percepts=[percept("poke", "a-7", how="breed")])
        self.assertEqual(answer, {"time": 1, "spawn": [{"npc": "a-8", "kind": "a"}]})
        self.assertEqual(self.printed(), ['[a-7] (3.0 b "c" grim 0.9 7)'])

    def test_bad_spawns(self) -> None:
        engine = self.play(WOLF)
        bad: list[tuple[Json, str]] = [
            ({"npc": "a"}, "the name 'a' is taken"),
            ({"npc": "Big Wolf"}, "write 'big-wolf'"),
            ({"kind": "aa"}, "no kind 'aa'"),
            ({"dna": {"bravry": 1}}, "did you mean 'bravery'?"),
            ({"dna": {"bravery": 2}}, "from 0 to 1"),
            ({"beliefs": ["(den (x 3)"]}, "in the belief '(den (x 3)'"),
            ({"beliefs": ["(dem (x 3))"]}, "did you mean 'den'?"),
            ({"beliefs": ["(den (x (stop-run)))"]}, "holds only numbers"),
        ]
        answer = engine.frame(spawn=[{"npc": "b", "kind": "a"} | item for item, _ in bad])
        for error, (_, wanted) in zip(answer["errors"], bad, strict=True):
            self.assertIn(wanted, error)
        self.assertEqual(engine.hello()["npcs"], [{"npc": "a", "kind": "a"}])

    def test_despawn_by_either_side(self) -> None:
        engine = self.play(WOLF, "howl", npcs="a: {kb: a.clp, count: 2}")
        engine.frame(time=0, percepts=[percept("poke", "*", how="howl")])
        answer = engine.frame(percepts=[percept("poke", "a-1", how="leave")], despawn=["a-2"])
        self.assertEqual(answer, {"time": 0, "cancel": [1, 2], "despawn": ["a-1"]})
        self.assertEqual(len(engine.frame(despawn=["a-1", "a-2"])["errors"]), 2)
        self.assertEqual(self.printed(), ["[a-1] hush", "[a-2] hush"])

    def test_a_name_can_be_used_again_at_once(self) -> None:
        self.start(WOLF)
        engine = self.connect()
        engine.hello(lockstep=False)
        again = {"spawn": [{"npc": "a", "kind": "a"}], "percepts": [percept("poke", how="say")]}
        engine.send(despawn=["a"])
        for _ in range(20):
            engine.send(**again, despawn=["a"])
        engine.send(**again)
        self.assertEqual([engine.receive() for _ in range(22)], [{"time": 0}] * 22)
        self.assertEqual(engine.hello()["npcs"], [{"npc": "a", "kind": "a"}])
        engine.frame()
        self.assertEqual(self.printed(), ["[a] here"] * 21)

    def test_a_runaway_is_reported(self) -> None:
        self.status = 1
        answer = self.play(WOLF).frame(percepts=[percept("poke", how="spin")])
        self.assertEqual(answer["stopped"], [{"npc": "a", "reason": "runaway"}])
        self.assertEqual(answer["despawn"], ["a"])


if __name__ == "__main__":
    unittest.main()
