"""Nodes that are killed and resume: the space loses nothing, and serves nothing twice."""

import random
import re
import signal
import time
import unittest

from platform_case import PlatformCase
from talker import Talker

KILLS = 6
RARELY = "--save-every=30"
JOBS = """
(defgoal work () (at-start) (repeat 0.005))
(defglobal ?*next* = 0)
; An answer from the space acknowledges all that went before its question.
(defplan produce (for (work)) (test (eq (kind) maker))
  =>
  (bind ?*next* (+ ?*next* 1))
  (out (job ?*next*))
  (if (try (bind ?left (rd-count (job ?))) (rd (open)))
    then (printout t "made " ?*next* crlf)))
(defplan consume (for (work)) (test (neq (kind) maker))
  =>
  (if (try (in (lock) :hold) (in (job ?n))) then (printout t "took " ?n crlf)))
"""
OPENER = "(defgoal open () (at-start)) (defplan open (for (open)) => (out (open)) (out (lock)))"


class Durable(PlatformCase):
    def start_kept(self, name: str, *options: str) -> Talker:
        return self.start(name, f"--state={self.folder / name}.db", *options)

    def stop(self, *nodes: Talker) -> None:
        for node in nodes:
            node.process.send_signal(signal.SIGTERM)
        for node in nodes:
            self.assertEqual(node.wait(), 0, node.lines)

    def kill_the_space_again_and_again(self, hub_has: str, east_has: str) -> None:
        self.write(
            f"""
            npcs:
              maker: {{kb: [jobs.clp]}}
              taker: {{kb: [jobs.clp], count: 3}}
              opener: {{kb: [o.clp]}}
            nodes:
              hub: {{services: [space, directory], brains: [{hub_has}]}}
              east: {{brains: [{east_has}]}}
            """.replace(", brains: []", ""),
            jobs=JOBS,
            o=OPENER,
        )
        dice = random.Random(1)
        hub, east = self.start_kept("hub", RARELY), self.start_kept("east", RARELY)
        for kills in range(1, KILLS + 1):
            east.expect("took", len(east.having("took")) + 5)
            time.sleep(dice.uniform(0, 0.02))
            hub.kill()
            hub = self.start_kept("hub", RARELY)
            east.expect("'hub' is back", kills)
        made = re.findall(r"made (\d+)", "\n".join(east.lines))
        later = east.expect("made", len(made) + 1).rpartition(" ")[2]
        while int(east.having("took")[-1].rpartition(" ")[2]) < int(later):
            east.expect("took", len(east.having("took")) + 1)
        self.stop(east, hub)
        taken = re.findall(r"took (\d+)", "\n".join(east.lines))
        self.assertEqual(len(taken), len(set(taken)), "a job was served twice")
        self.assertEqual(set(made) - set(taken), set(), "these jobs were lost")

    def test_a_space_by_itself_keeps_a_journal(self) -> None:
        self.kill_the_space_again_and_again("", "maker, taker, opener")

    def test_a_space_beside_a_brain_that_uses_it_saves_both(self) -> None:
        self.kill_the_space_again_and_again("opener", "maker, taker")

    def test_a_whole_platform_resumes_with_its_clock_minds_bodies_and_locks(self) -> None:
        self.restart_a_whole_platform()

    def test_so_does_one_that_saves_at_intervals(self) -> None:
        self.restart_a_whole_platform(RARELY)

    def restart_a_whole_platform(self, *options: str) -> None:
        self.write(
            """
            npcs: {walker: {kb: [w.clp]}, cub: {kb: [w.clp], count: 0}}
            world: {defaults: {speed: 20}}
            nodes:
              hub: {bodies: [walker, cub], services: [space, directory]}
              east: {brains: [walker, cub]}
            """,
            w="""
            (use b2b)
            (defglobal ?*steps* = 0)
            (defrule begin => (out (lock (self))) (if (eq (kind) walker) then (spawn cub)))
            (defgoal walk () (at-start) (repeat))
            (defplan walk (for (walk)) (position (x ?x))
              =>
              (in (lock (self)) :hold)
              (do (move-to (+ ?x 1) 0))
              (bind ?*steps* (+ ?*steps* 1))
              (printout t "step " ?*steps* " from " ?x " at " (now) crlf))
            """,
        )
        steps: dict[str, list[tuple[float, ...]]] = {"[walker]": [], "[cub-1]": []}
        for _ in range(3):
            hub, east = self.start_kept("hub", *options), self.start_kept("east", *options)
            for name in steps:
                east.expect(f"{name} step", 3)
            self.stop(hub, east)
            for name, own in steps.items():
                lines = east.having(f"{name} step")
                own += [tuple(map(float, line.split()[2::2])) for line in lines]
        for own in steps.values():
            counts, places, times = zip(*own, strict=True)
            self.assertEqual(list(counts), list(range(1, len(own) + 1)))
            self.assertEqual(list(places), sorted(set(places)))
            self.assertEqual(list(times), sorted(times))


if __name__ == "__main__":
    unittest.main()
