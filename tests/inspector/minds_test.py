"""What the inspector says of a mind, and what prodding one does."""

import unittest

from inspected import GUARD, Answer, Inspected, InspectorTest

from waiting import eventually


def line_of(piece: str, rules: str = GUARD) -> int:
    [number] = [at for at, line in enumerate(rules.split("\n"), 1) if piece in line]
    return number


def goal(run: Inspected, text: str) -> Answer:
    found: list[Answer] = run.ask("mind", npc="guard")["goals"]
    [only] = [each for each in found if each["goal"] == text]
    return only


def plans(holder: Answer) -> dict[str, Answer]:
    return {each["plan"]: each for each in holder["plans"]}


def beliefs(run: Inspected, **slots: object) -> dict[str, tuple[str, float]]:
    listed = run.ask("beliefs", npc="guard", **slots)["beliefs"]
    return {each["text"]: (each["source"], round(each.get("age", 0), 6)) for each in listed}


def step(run: Inspected, until: float) -> None:
    for tenths in range(round(run.ask("status").get("time", 0) * 10), round(until * 10)):
        run.ask("step")
        run.await_time((tenths + 1) / 10)


class MindTest(InspectorTest):
    def test_the_stack_is_at_its_lines(self) -> None:
        run = self.start_paused()
        step(run, 0.5)
        outer, inner = goal(run, "(patrol)")["stack"]
        self.assertEqual(
            [outer[key] for key in ("plan", "line", "waits")],
            ["walk-the-wall", line_of("(achieve (rest 2))"), "subgoal"],
        )
        self.assertEqual(
            [inner[key] for key in ("goal", "line", "waits", "left", "with")],
            ["(rest 2)", line_of("(wait ?seconds)"), "time", 1.5, "?seconds = 2"],
        )
        self.assertEqual(run.ask("source", file=inner["file"])["text"], GUARD)
        self.assertNotIn("text", run.ask("source", file=str(self.write("other.clp", "secret"))))

    def test_branches_follow_their_fork(self) -> None:
        rules = """(defgoal g () (at-start))
            (defplan both (for (g)) =>
              (within 9 (parallel
                (achieve (nap))
                (wait-until (bell)))))
            (defplan nap (for (nap)) => (wait 5))"""
        run = self.start_paused(rules)
        stack = goal(run, "(g)")["stack"]
        self.assertEqual(
            [(each["waits"], each["line"]) for each in stack if each["waits"] != "limit"],
            [("branches", 3), ("branches", 3), ("subgoal", 4), ("time", 6), ("conditions", 5)],
        )
        self.assertEqual(run.ask("doing", npc="guard")["intentions"][0]["plan"], "nap")

    def test_beliefs_have_a_source_and_an_age_and_a_past(self) -> None:
        run = self.start_paused(GUARD + "(deffacts start (torch (fuel 1)) (post gate))")
        step(run, 0.3)
        run.evaluate("guard", "(assert (torch (fuel 2)))")
        step(run, 0.5)
        self.assertEqual(
            beliefs(run), {"(torch (fuel 2))": ("inspector", 0.2), "(post gate)": ("self", 0.5)}
        )
        self.assertEqual(
            beliefs(run, at=0.1), {"(torch (fuel 1))": ("self", 0.1), "(post gate)": ("self", 0.1)}
        )
        self.assertEqual(list(beliefs(run, match="gate")), ["(post gate)"])

    def test_why_names_the_first_condition_that_fails(self) -> None:
        run = self.start_paused()
        run.evaluate("guard", "(assert (noise (at gate) (loudness 7)))")
        blocked = goal(run, "(investigate gate)")
        torch = plans(blocked)["take-the-torch"]
        self.assertEqual((blocked["state"], round(blocked["score"], 9)), ("blocked", 7))
        self.assertEqual(torch["condition"], "(torch (fuel ?fuel))")
        run.evaluate("guard", "(assert (torch (fuel 2)))")
        torch = plans(goal(run, "(investigate gate)"))["take-the-torch"]
        self.assertEqual(
            [torch[key] for key in ("condition", "condition-line", "with")],
            ["(test (> ?fuel 3))", line_of("(> ?fuel 3)"), "?place = gate, ?fuel = 2"],
        )

    def test_why_is_kept_as_it_was_at_the_choice(self) -> None:
        run = self.start_paused()
        run.ask("tune", npc="guard", trait="bravery", value=0.9)
        run.evaluate(
            "guard",
            """(assert (torch (fuel 5))
                       (noise (at well) (loudness 2)) (noise (at gate) (loudness 8)))""",
        )
        run.evaluate("guard", "(assert (torch (fuel 0)))")
        now = plans(goal(run, "(investigate gate)")["stack"][0])
        self.assertEqual(now["take-the-torch"]["verdict"], "unmet")
        held = {each["goal"]: each for each in run.ask("decisions", npc="guard")["held"]}
        [choice] = held["(investigate gate)"]["choices"]
        self.assertEqual(
            [(each["goal"], round(each["score"], 9)) for each in choice["detail"]["goals"]],
            [("(investigate gate)", 8), ("(investigate well)", 2)],
        )
        self.assertEqual(
            [(each["verdict"], each["score"]) for each in choice["detail"]["plans"]],
            [("applies", 1), ("applies", 0.25)],
        )
        self.assertEqual(held["(patrol)"]["choices"], [])

    def test_why_copes_with_every_sort_of_plan(self) -> None:
        rules = """(defglobal ?*calls* = 0)
            (deffunction counted () (bind ?*calls* (+ ?*calls* 1)) FALSE)
            (deffunction chatty () (printout t "looking" crlf) FALSE)
            (deffacts start (a 1) (b 2))
            (defquery big (?x) (b ?x) (test (> ?x 5)))
            (defgoal g (?n))
            (defplan other (for (g 2)) =>)
            (defplan either (for (g ?n)) (or (c) (and (a ?) (or (c) (b ?)))) (not (b 2)) =>)
            (defplan asks (for (g ?n)) (a ?) (big ?x) =>)
            (defplan counts (for (g ?n)) (a ?) (test (counted)) =>)
            (defplan stops-short (for (g ?n)) (c) (test (counted)) =>)
            (defplan prints (for (g ?n)) (test (chatty)) =>)
            (defplan fails (for (g ?n)) => (fail oops))
            (defplan last (for (g ?n)) (cost 9) => (wait 5))"""
        run = self.start_paused(rules)
        run.evaluate("guard", "(adopt (g 1))")
        run.expect("looking")
        calls = run.evaluate("guard", "?*calls*")["value"]
        found = plans(goal(run, "(g 1)")["stack"][0])
        self.assertEqual(
            {
                name: each.get("condition") or each.get("effect") or each["verdict"]
                for name, each in found.items()
            },
            {
                "other": "other-arguments",
                "either": "(not (b 2))",
                "asks": "(big ?x)",
                "counts": "bind",
                "stops-short": "(c)",
                "prints": "(test (chatty))",
                "fails": "applies",
                "last": "applies",
            },
        )
        self.assertEqual([name for name, each in found.items() if "failed" in each], ["fails"])
        self.assertEqual(run.evaluate("guard", "?*calls*")["value"], calls)
        run.stop()
        self.assertEqual(len(run.having("looking")), int(calls))

    def test_a_tail_call_leaves_nothing_in_the_recorded_stack(self) -> None:
        rules = """(defgoal g () (at-start))
            (defplan begin (for (g)) => (achieve (count 1)) (wait 1))
            (defplan count (for (count ?n)) => (wait 0.1) (achieve (count (+ ?n 1))))"""
        run = self.start_paused(rules)
        step(run, 0.5)
        [held] = run.ask("decisions", npc="guard", at=0.35)["held"]
        self.assertEqual([each["why"] for each in held["choices"]], ["(g)", "(count 4)"])

    def test_tuning_a_trait_wakes_what_reads_it(self) -> None:
        waiter = """(defgoal dare () (at-start) (background))
            (defplan dare (for (dare)) =>
              (wait-until (test (> (dna bravery) 0.8))) (printout t "dares" crlf))"""
        run = self.start_paused(GUARD + waiter)
        run.evaluate("guard", "(assert (noise (at gate) (loudness 7)))")
        for trait, value, advice in [("bravery", 2, "from 0 to 1"), ("bravry", 1, "'bravery'")]:
            self.assertIn(advice, run.ask("tune", npc="guard", trait=trait, value=value)["refused"])
        run.ask("tune", npc="guard", trait="bravery", value=0.9)
        run.expect("creeps to the gate")
        run.expect("dares")

    def test_a_prod_may_use_any_step_that_does_not_wait(self) -> None:
        run = self.start_paused()
        run.evaluate("guard", "(tell guard (noise (at gate) (loudness 7)))")
        eventually(lambda: beliefs(run), "the news")
        self.assertEqual(beliefs(run), {"(noise (at gate) (loudness 7))": ("guard", 0)})
        heard = run.evaluate("guard", "(if (holds (noise (at ?at))) then ?at)")
        self.assertEqual(heard["value"], "gate")
        run.evaluate("guard", "(abandon (patrol))")
        goals = run.ask("mind", npc="guard")["goals"]
        self.assertEqual([each["goal"] for each in goals], ["(investigate gate)"])

    def test_a_slip_harms_neither_the_npc_nor_the_run(self) -> None:
        run = self.start_paused()
        for text, advice in [
            ("(adopt (patrl))", "'patrol'"),
            ("(assert (torch (fule 1)))", "'fuel'"),
            ("(/ 1 0)", "zero"),
            ("(while TRUE do 1)", "loop"),
            ('(system "true")', "system"),
            ("(+ 1", "clos"),
            ("(+ 1 2) (+ 3 4)", "progn"),
            ("(wait 1)", "waiting step"),
        ]:
            self.assertIn(advice, run.ask("eval", npc="guard", text=text)["refused"])
        self.assertEqual(goal(run, "(patrol)")["state"], "active")
        self.assertEqual(run.ask("mind", npc="nobody"), {})
        run.evaluate("guard", "(despawn)")
        self.assertEqual(run.ask("mind", npc="guard"), {})

    def test_a_breakpoint_stops_at_the_choice(self) -> None:
        run = self.start_paused(GUARD, "--fast")
        run.ask("break", name="stand-still", npc="guard")
        run.ask("break", name="patrol", npc="another")
        for time in (2, 4):
            run.ask("resume")
            stop = run.await_stop()
            self.assertEqual((stop["time"], stop["stop-cause"]), (time, "chose plan stand-still"))
        run.ask("unbreak", name="stand-still", npc="guard")
        run.ask("break", name="patrol")
        run.ask("resume")
        self.assertEqual(run.await_stop()["stop-cause"], "adopted goal (patrol)")
        run.ask("unbreak", name="patrol")
        run.ask("next", npc="guard")
        self.assertEqual(run.await_stop()["time"], 8)
        [curve] = run.ask("scores")["curves"]
        self.assertEqual(curve["points"], [2, 1, 4, 2, 6, 3, 8, 4])

    def test_a_reloaded_mind_keeps_its_sources_and_shows_its_new_lines(self) -> None:
        run = self.start_paused(GUARD, "--watch")
        run.ask("costs")
        run.evaluate("guard", "(assert (torch (fuel 1)))")
        self.write("guard.clp", "\n" + GUARD + "(defrule glance (torch) =>)")
        line = line_of("(wait ?seconds)") + 1
        eventually(lambda: goal(run, "(patrol)")["stack"][-1]["line"] == line, "the reload")
        run.evaluate("guard", "(assert (post gate))")
        self.assertEqual([source for source, _ in beliefs(run).values()], ["inspector"] * 2)

    def test_costs_find_the_slow_rule(self) -> None:
        slow = """(defrule brood (torch) => (loop-for-count 200000 (+ 1 1)))
            (defrule glance (torch) =>)"""
        run = self.start_paused(GUARD + slow)
        run.ask("costs")
        run.evaluate("guard", "(assert (torch (fuel 1)))")
        step(run, 2)
        eventually(lambda: run.ask("scores")["curves"], "a round")
        costs = {(each["name"], each["sort"]): each for each in run.ask("costs")["costs"]}
        self.assertEqual(costs["brood", "rule"]["runs"], 1)
        self.assertGreater(costs["brood", "rule"]["seconds"], costs["glance", "rule"]["seconds"])
        self.assertEqual(costs["stand-still", "conditions"]["runs"], 1)
        self.assertIn(("walk-the-wall", "steps"), costs)


if __name__ == "__main__":
    unittest.main()
