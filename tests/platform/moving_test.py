"""Brains that move between nodes: by a plan's step, by `wits move` and by `wits drain`."""

import os
import signal
import subprocess
import unittest

from platform_case import WITS, PlatformCase
from talker import DEADLINE_SECONDS, Talker

# Each pen pal and the rover number what they tell each other, and check what they are told.
STREAMS = """
(defevent beat (slot from) (slot n) (public))
(defbelief count (slot from) (slot n) (key from))
(defrule first (beat (from ?who) (n 1)) => (assert (count (from ?who) (n 1))))
(defrule later (beat (from ?who) (n ?n&~1))
  =>
  (if (not (holds (count (from ?who) (n =(- ?n 1))))) then (printout t "DISORDER " ?who ?n crlf))
  (assert (count (from ?who) (n ?n))))
(defbelief last (slot from) (slot n) (public))
(defrule whole (last (from ?who) (n ?n)) (count (from ?who) (n ?n))
  => (printout t "all of " ?who crlf))
(defbelief enough (public))
(defgoal catch-up () (public) (background))
(defplan catch-up (for (catch-up)) => (wait 0.002))
(defgoal stream (?to) (background))
(defplan stream (for (stream ?to))
  =>
  (bind ?n 0)
  (while (not (holds (enough)))
    (loop-for-count 10 (tell ?to (beat (from (self)) (n (bind ?n (+ ?n 1))))) (wait 0.002))
    (request ?to (catch-up)))
  (tell ?to (last (from (self)) (n ?n))))
"""

ROVER = """
(use "streams.clp")
(defgoal roam () (at-start))
(defplan roam (for (roam))
  =>
  (foreach ?pal (members pal) (adopt (stream ?pal)))
  (wait-until (count (from pal-1)) (count (from pal-2)) (count (from pal-3)))
  (loop-for-count 3
    (foreach ?node (create$ east west hub)
      (migrate ?node)
      (printout t "on " (node-name) crlf)
      (wait 0.01)))
  (try (migrate atlantis))
  (printout t (failure-reason) crlf)
  (tell (members pal) (enough))
  (assert (enough)))
"""

# In the middle of everything: an action, a lock, a request from another, and a subscription.
BUSY = """
(use b2b)
(defbelief go (public))
(defbelief news (slot n) (key) (public))
(defgoal job () (public) (background))
(defplan job (for (job)) => (out (working)) (wait-until (go)) (return (node-name)))
(defgoal stroll () (at-start) (background))
(defplan stroll (for (stroll))
  =>
  (bind ?secret (random))
  (assert (secret ?secret))
  (subscribe boss (news))
  (out (key))
  (in (key) :hold)
  (race (do (move-to 9 0)) (progn (printout t "ready" crlf) (wait-until (news (n 1)))))
  (do (say hello))
  (printout t "kept " (holds (secret ?secret)) " on " (node-name) crlf))
"""

BOSS = """
(defbelief go (public))
(defbelief news (slot n) (key) (public))
(defgoal job ())
(defgoal lead () (at-start))
(defplan lead (for (lead))
  =>
  (parallel
    (progn (bind ?where (request busy (job))) (printout t "job done on " ?where crlf))
    (progn (rd (working)) (printout t "ready" crlf) (in (cue)) (tell busy (go))))
  (assert (news (n 1)))
  (in (key))
  (printout t "has the key" crlf))
"""

# Notices that it has been moved, and says so in the space.
CUE = """
(defgoal notice () (at-start))
(defplan notice (for (notice))
  =>
  (bind ?home (node-name))
  (printout t "ready" crlf)
  (while (eq (node-name) ?home) (wait 0.02))
  (printout t "now on " (node-name) crlf)
  (out (cue)))
"""

LINE = """
(define (domain line) (:predicates (at ?p) (road ?a ?b))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to))
    :effect (and (not (at ?from)) (at ?to))))
"""
# So many roads take several slices.
PLANNER = """
(use "line.pddl")
(defrule map => (assert (at 0)) (loop-for-count (?i 0 20000) (assert (road ?i (+ ?i 1)))))
(defgoal travel () (at-start))
(defplan travel (for (travel)) =>
  (parallel (plan-for (at 3)) (progn (wait 0.015) (printout t "leaves" crlf) (migrate east))))
(defplan walk (for (walk ? ?to)) =>
  (wait 0.2) (printout t ?to " on " (node-name) crlf) (if (= ?to 2) then (migrate hub)))
"""


def lines_having(nodes: list[Talker], piece: str) -> list[str]:
    return [line for node in nodes for line in node.having(piece)]


class MovingTest(PlatformCase):
    def command(self, *words: str) -> tuple[int, str]:
        done = subprocess.run(
            [WITS, *words],
            cwd=self.folder,
            env={**os.environ, **self.server.environment},
            capture_output=True,
            encoding="utf-8",
            timeout=DEADLINE_SECONDS,
            check=False,
        )
        return done.returncode, done.stderr.strip()

    def test_no_message_to_or_from_a_migrant_is_lost_or_overtaken(self) -> None:
        self.write(
            """
            npcs:
              rover: {kb: [rover.clp]}
              pal: {count: 3, kb: [streams.clp], goals: ["(stream rover)"]}
            nodes: {hub: {brains: [rover, pal]}, east: {brains: [pal]}, west: {brains: [pal]}}
            """,
            rover=ROVER,
            streams=STREAMS,
        )
        nodes = [self.start(name, "--until-idle") for name in ("hub", "east", "west")]
        nodes[0].expect("[rover] unknown-node")
        for node in nodes:
            self.assertEqual(node.wait(), 0, node.lines)
        self.assertEqual(lines_having(nodes, "DISORDER"), [])
        self.assertEqual(len(lines_having(nodes, "all of ")), 6)
        for node, name in zip(nodes, ("hub", "east", "west"), strict=True):
            self.assertEqual(node.having("[rover] on "), [f"[rover] on {name}"] * 3)

    def test_a_brain_moves_in_mid_search_and_between_planned_actions(self) -> None:
        (self.folder / "line.pddl").write_text(LINE)
        self.write("npcs: {a: {kb: a.clp}}\nnodes: {hub: {brains: [a]}, east: {}}", a=PLANNER)
        hub, east = self.run_until_idle("hub", "east")
        self.assertEqual(hub.having("[a]"), ["[a] leaves", "[a] 3 on hub"])
        self.assertEqual(east.having("[a]"), ["[a] 1 on east", "[a] 2 on east"])

    def test_move_and_drain_take_brains_away_in_mid_plan(self) -> None:
        self.write(
            """
            npcs:
              busy: {kb: [busy.clp]}
              boss: {kb: [boss.clp]}
              cue: {count: 100, kb: [cue.clp]}
            world: {map: "H.........", legend: {H: {place: home}},
                    kinds: {busy: {start: home, speed: 0.001, reach: 5}}}
            nodes:
              hub: {brains: [boss], bodies: [busy, boss, cue], services: [space, directory]}
              east: {brains: [busy, cue]}
              west: {}
            """,
            busy=BUSY,
            boss=BOSS,
            cue=CUE,
        )
        hub, east, west = (self.start(name) for name in ("hub", "east", "west"))
        east.expect("ready", 101)
        hub.expect("[boss] ready")

        self.assertEqual(
            self.command("move", "busy", "west"), (0, "wits: moved busy from east to west")
        )
        self.assertEqual(self.command("move", "busy", "west"), (0, "wits: busy is on west already"))
        self.assertEqual(self.command("move", "nobody", "west")[0], 1)
        status, said = self.command("move", "busy", "wets")
        self.assertEqual(status, 2)
        self.assertIn("did you mean 'west'", said)

        self.assertEqual(self.command("drain", "east"), (0, "wits: moved 100 brains from east"))
        self.stop(east)
        hub.expect("now on hub", 100)
        hub.expect("[boss] job done on west")
        west.expect("[busy] kept TRUE on west")
        hub.expect("[boss] has the key")

        status, said = self.command("move", "busy", "east")
        self.assertEqual((status, said), (1, "wits: node 'east' does not answer; is it running?"))
        self.stop(west, hub)

    def test_a_brain_that_has_moved_resumes_on_its_new_node(self) -> None:
        self.write(
            """
            npcs: {rover: {kb: [rover.clp]}, caller: {kb: [caller.clp]}}
            nodes: {hub: {brains: [rover, caller]}, east: {}}
            """,
            rover="""
            (defgoal where () (public))
            (defplan where (for (where)) => (return (node-name)))
            (defgoal leave () (at-start))
            (defplan leave (for (leave)) => (printout t "born" crlf) (migrate east))
            """,
            caller="""
            (defgoal where ())
            (defgoal call () (at-start) (repeat 0.05))
            (defplan call (for (call))
              =>
              (if (try (bind ?node (request rover (where))))
               then (printout t (members rover) " on " ?node crlf)))
            """,
        )
        for births in (1, 0):
            nodes = [
                self.start(name, "--state", str(self.folder / name)) for name in ("hub", "east")
            ]
            nodes[0].expect("[caller] (rover) on east", 3)
            self.stop(*nodes)
            self.assertEqual(len(lines_having(nodes, "born")), births)

    def test_a_brain_whose_new_node_is_lost_on_the_way_stays(self) -> None:
        self.write(
            """
            npcs: {rover: {kb: [rover.clp]}, host: {kb: [host.clp]}, late: {kb: [late.clp]}}
            nodes: {hub: {brains: [rover]}, east: {brains: [host]}, west: {brains: [late]}}
            """,
            rover="""
            (defbelief word (public))
            (defgoal roam () (at-start))
            (defplan roam (for (roam))
              =>
              (in (host))
              (printout t "ready" crlf)
              (in (cue))
              (try (migrate east))
              (wait-until (word))
              (printout t (failure-reason) " on " (node-name) crlf))
            """,
            host="(defrule greet => (out (host)))",
            late="""
            (defbelief word)
            (defgoal nag () (at-start))
            (defplan nag (for (nag)) => (out (cue)) (wait 0.5) (tell rover (word)))
            """,
        )
        hub = self.start("hub", WITS_XMPP_WAIT="0.1", WITS_XMPP_PATIENCE="4")
        east = self.start("east", WITS_XMPP_WAIT="0.1")
        hub.expect("ready")
        east.process.send_signal(signal.SIGSTOP)
        self.start("west", WITS_XMPP_WAIT="0.1", WITS_XMPP_PATIENCE="4")
        hub.expect("[rover] disconnected on hub")


if __name__ == "__main__":
    unittest.main()
