"""A mind that holds enough to index its goals, plans and matches decides as a small one would."""

import unittest
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from conditions import Fact, matches
from inventor import SCRIPT_DEFINITIONS, labelled, line, line_text
from recursion_test import EDGES, Clause, atom, fixpoint, invent_clause
from running import batches, run_npcs, seeds


@dataclass(frozen=True)
class Job:
    number: int
    adopted: int
    deadline: int
    desirability: float

    def score(self, now: int) -> float:
        waited = now - self.adopted
        urgency = self.deadline / (self.deadline - waited)
        return float(self.desirability * 2 ** (waited / 60) * urgency)


class LargeMinds(unittest.TestCase):
    def printed(self, program: str) -> list[str]:
        outcome = run_npcs({"a.clp": program}, 1)
        self.assertEqual(outcome.status, 0, outcome.stderr)
        return outcome.lines["npc-1"]

    def check_deadlines(self, random: Random) -> None:
        """A job takes a second, and at the two instants when new ones come it may go either way."""
        jobs = [
            Job(number, random.choice([0, 0, 20, 50]), span, random.choice([1, 1.3, 7]))
            for number, span in enumerate(random.choices(range(60, 400, 3), k=200))
        ]
        jobs.sort(key=lambda job: job.adopted)
        program = """(defgoal job (?n ?span ?want) (deadline ?span) (desirability ?want))
            (defplan job (for (job ?n ? ?)) => (printout t ?n crlf) (wait 1))"""
        for time in (0, 20, 50):
            steps = [
                f"(adopt (job {job.number} {job.deadline} {job.desirability}))"
                for job in jobs
                if job.adopted == time
            ]
            program += f"""(defgoal give-{time} () (at-start) (background))
                (defplan give (for (give-{time})) => (wait {time}) {" ".join(steps)})"""
        started, now = self.printed(program), 0
        for now, number in enumerate(started):
            jobs = [job for job in jobs if now < job.adopted + job.deadline]
            scores = {job.number: job.score(now) for job in jobs if job.adopted < max(now, 1)}
            if now not in (20, 50):
                self.assertAlmostEqual(scores[int(number)] / max(scores.values()), 1, 5, now)
            jobs = [job for job in jobs if job.number != int(number)]
        self.assertEqual([job for job in jobs if now + 1 < job.adopted + job.deadline], [])

    def test_goals_with_deadlines_start_in_order_of_score(self) -> None:
        for seed in seeds(5):
            with self.subTest(seed=seed):
                self.check_deadlines(Random(seed))

    def check_plans(self, random: Random) -> None:
        moods = random.sample(range(8), random.choice([1, 2, 7]))
        plans = [
            (random.choice("123??"), random.choice("01234567??"), random.choice([1, 1, 2, 3]))
            for _ in range(150)
        ]
        program = f"(deffacts moods {' '.join(f'(mood {each})' for each in moods)})"
        for at, (argument, mood, cost) in enumerate(plans):
            program += f"""(defplan p{at} (for (act {argument})) (cost {cost}) (mood {mood})
                => (printout t {at} crlf) (fail no))"""
        program += "(defgoal go () (at-start)) (defplan go (for (go)) => (try (achieve (act 2))))"
        wanted = sorted(
            (cost, at)
            for at, (argument, mood, cost) in enumerate(plans)
            if argument in "2?" and (mood == "?" or int(mood) in moods)
        )
        self.assertEqual(self.printed(program), [str(at) for _, at in wanted])

    def test_plans_are_tried_cheapest_first_and_then_as_written(self) -> None:
        for seed in seeds(6):
            with self.subTest(seed=seed):
                self.check_plans(Random(seed))

    def check_triggers(self, random: Random) -> None:
        below = list(EDGES)
        layers: list[list[Clause]] = []
        for query in ("low", "high"):
            count = random.randint(1, 2)
            layers.append([invent_clause(random, query, below, below) for _ in range(count)])
            below = [*below, query]
        every = [Fact(edge, ((a, b),)) for edge in EDGES for a in "123456" for b in "123456"]
        history = [set(random.sample(every, 44))]
        for size in [1, 1, 2, 9] * 4:
            history.append(history[-1] ^ set(random.sample(every, size)))
        program = SCRIPT_DEFINITIONS + "".join(str(each) for layer in layers for each in layer)
        calls = [atom(query, arguments) for query in ("low", "high") for arguments in ("xy", "yx")]
        for at, call in enumerate(calls):
            start, end = (line_text(f"{word}-{at}", "xy") for word in ("start", "end"))
            program += f"""(defgoal g{at} (?x ?y) (during {call}) (background))
                (defplan p (for (g{at} ?x ?y)) =>
                  (say {start}) (wait-until (never)) (finally (say {end})))"""
        program += """(deffunction forget (?edge ?a ?b)
            (if (eq ?edge p) then (holds ?f <- (p ?a ?b)) (retract ?f)
             else (holds ?g <- (q ?a ?b)) (retract ?g)))"""
        program += f"""(defgoal gone (?x ?y) (when (p ?x ?y)) (background))
            (defplan p (for (gone ?x ?y)) => (wait-until (or (high ?x ?y) (not (p ?x ?y))))
              (if (holds (p ?x ?y)) then (say {line_text("met", "xy")})))"""
        steps = ""
        for at, (before, now) in enumerate(pairwise([set(), *history])):
            changes = [
                f"(forget {fact.relation} {' '.join(fact.slots[0])})" for fact in before - now
            ]
            changes += [f"(assert {fact})" for fact in now - before]
            program += f"(deffunction batch-{at} () (say batch) {' '.join(sorted(changes))})"
            steps += f"(wait 1) (batch-{at})"
        program += f"(defgoal go () (at-start)) (defplan go (for (go)) => {steps})"
        served: set[object] = set()
        known = [{}, *(fixpoint(layers, list(facts)) for facts in history)]
        for (old, new), lines in zip(
            pairwise(known), batches(self.printed(program))[1:], strict=True
        ):
            edges = {each.slots[0] for each in new.values() if each.relation == "p"}
            met = (edges - served) & {
                each.slots[0] for each in new.values() if each.relation == "high"
            }
            served = (served & edges) | met
            self.assertCountEqual(
                labelled("met", lines), [f"met({x})({y})" for x, y in met], program
            )
            for at, call in enumerate(calls):
                for word, has, lacks in ((f"start-{at}", new, old), (f"end-{at}", old, new)):
                    here, there = (
                        {line(word, "xy", bound) for bound, _ in matches([call], facts)}
                        for facts in (has, lacks)
                    )
                    self.assertCountEqual(labelled(word, lines), here - there, program)

    def test_during_and_wait_until_follow_a_query(self) -> None:
        for seed in seeds(5):
            with self.subTest(seed=seed):
                self.check_triggers(Random(seed))


if __name__ == "__main__":
    unittest.main()
