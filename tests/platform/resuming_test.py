"""Nodes with --state that are killed or stopped: to the others it is only a pause."""

import random
import signal
import time
import unittest

from platform_case import NODES, PlatformCase
from talker import DEADLINE_SECONDS, Talker

KILLS = 9
LEDGER = """
(defbelief coin (slot n) (public))
(defgoal add (?n) (public))
(defglobal ?*sum* = 0 ?*told* = 0)
(defplan add (for (add ?n)) => (bind ?*sum* (+ ?*sum* ?n)) (wait 0.01) (return ?*sum*))
(defrule count ?c <- (coin (n ?n))
  =>
  (retract ?c)
  (bind ?*told* (+ ?*told* 1))
  (if (<> ?n ?*told*) then (printout t "WRONG coin " ?n " for " ?*told* crlf)))
"""
ROVER = """
(use b2b)
(defbelief coin (slot n))
(defgoal add (?n))
(defgoal roam () (at-start))
(defplan roam (for (roam)) (position)
  =>
  (loop-for-count (?n 1000000)
    (tell ledger (coin (n ?n)))
    (bind ?sum (request ledger (add 1)))
    (out (egg ?n))
    (spawn chick)
    (do (move-to (mod ?n 2) 0))
    (in (hatched ?egg))
    (migrate (nth$ (+ 1 (mod ?n 3)) (create$ hub east west)))
    (bind ?left (+ (rd-count (egg ?)) (rd-count (hatched ?))))
    (if (or (<> ?sum ?n) (<> ?egg ?n) (<> ?left 0)) then (printout t "WRONG " ?n crlf))
    (printout t "round " ?n crlf)))
"""
CHICK = """
(defgoal hatch () (at-start))
(defplan hatch (for (hatch)) => (in (egg ?n)) (out (hatched ?n)) (despawn))
"""
WAITER = """
(defbelief mood (slot is))
(defgoal think ())
(defgoal ask () (at-start))
(defplan ask (for (ask))
  =>
  (subscribe sage (mood))
  (printout t "asking" crlf)
  (bind ?answer (request sage (think)))
  (printout t "answer " ?answer " from " (providers wisdom) crlf))
(defrule see (mood (is ?how)) => (printout t "sage is " ?how crlf))
"""
SAGE = """
(defbelief mood (slot is) (public))
(defgoal think () (public))
(defgoal open () (at-start))
(defplan open (for (open)) => (offer wisdom))
(defplan think (for (think))
  =>
  (rd-count (cue))
  (printout t "thinking" crlf)
  (in (cue))
  (assert (mood (is glad)))
  (return 42))
"""
CUE = "(defrule cue => (out (cue)))"


class Resuming(PlatformCase):
    def resume(self, name: str, *options: str, wait: str = "120") -> Talker:
        return self.start(name, f"--state={self.folder / name}.db", *options, WITS_XMPP_WAIT=wait)

    def assert_none_has(self, nodes: list[Talker], *pieces: str) -> None:
        for piece in pieces:
            self.assertEqual([line for node in nodes for line in node.having(piece)], [])

    def test_random_kills_lose_and_repeat_nothing(self) -> None:
        self.write(
            """
            npcs:
              rover: {kb: [rover.clp]}
              ledger: {kb: [ledger.clp]}
              chick: {kb: [chick.clp], count: 0}
            world: {defaults: {speed: 50}}
            nodes:
              hub: {services: [space, directory, world]}
              east: {brains: [rover, chick], bodies: [ledger]}
              west: {brains: [ledger, chick], bodies: [rover]}
            """,
            rover=ROVER,
            ledger=LEDGER,
            chick=CHICK,
        )
        dice = random.Random(1)
        running = {name: self.resume(name) for name in NODES}
        every = list(running.values())

        def last_round() -> int:
            lines = [line for node in every for line in node.having("round ")]
            return max((int(line.split()[-1]) for line in lines), default=0)

        for kills in range(KILLS + 1):
            wanted = last_round() + 2
            deadline = time.monotonic() + DEADLINE_SECONDS
            while last_round() < wanted:
                self.assertLess(time.monotonic(), deadline, [node.lines[-5:] for node in every])
                time.sleep(0.02)
            time.sleep(dice.uniform(0, 0.1))
            for name in dice.sample(NODES, dice.choice((1, 1, 2, 3)) * (kills < KILLS)):
                running[name].kill()
                running[name] = self.resume(name)
                every.append(running[name])
        self.stop(*running.values())
        self.assert_none_has(every, "WRONG", "is lost", "failed", "not delivered")

    def write_sage(self) -> None:
        self.write(
            """
            npcs: {waiter: {kb: [w.clp]}, sage: {kb: [s.clp]}, cue: {kb: [c.clp]}}
            nodes: {hub: {brains: [waiter]}, east: {brains: [sage]}, west: {brains: [cue]}}
            """,
            w=WAITER,
            s=SAGE,
            c=CUE,
        )

    def test_a_platform_that_is_stopped_goes_on_with_its_conversations(self) -> None:
        self.write_sage()
        first = [self.resume(name, wait="0.2") for name in ("hub", "east")]
        first[1].expect("thinking")
        self.stop(*first)
        again = [self.resume(name) for name in NODES]
        again[0].expect("answer 42 from (sage)")
        again[0].expect("sage is glad")
        self.assert_none_has(again, "is lost", "asking", "thinking")

    def test_a_node_with_an_old_copy_of_its_save_is_a_loss(self) -> None:
        self.write(
            """
            npcs: {caller: {kb: [c.clp]}, ledger: {kb: [l.clp]}}
            nodes: {hub: {brains: [caller]}, east: {brains: [ledger]}}
            """,
            l=LEDGER,
            c="""
            (defgoal add (?n))
            (defgoal call () (at-start) (repeat 0.01))
            (defplan call (for (call))
              =>
              (if (try (bind ?sum (request ledger (add 1)))) then (printout t "sum " ?sum crlf)))
            """,
        )
        hub, east = self.resume("hub"), self.resume("east")
        hub.expect("sum")
        self.stop(east)
        older = {path: path.read_bytes() for path in self.folder.glob("east.db*")}
        east = self.resume("east")
        hub.expect("sum", len(hub.having("sum")) + 5)
        self.stop(east)
        for path, content in older.items():
            path.write_bytes(content)
        self.resume("east")
        hub.expect("'east' is lost: it has resumed from an old save")
        hub.expect("sum", len(hub.having("sum")) + 2)

    def test_a_run_that_was_stopped_does_not_stop_the_next(self) -> None:
        self.write(
            """
            npcs: {teller: {kb: [t.clp]}}
            nodes: {hub: {}, east: {brains: [teller]}, west: {}}
            """,
            t="""
            (defgoal count () (at-start))
            (defplan count (for (count))
              =>
              (loop-for-count (?n 3)
                (wait 0.3)
                (rd-count (anything))
                (printout t "act " ?n crlf)
                (stop-run)))
            """,
        )
        for act in (1, 2, 3):
            nodes = [self.resume(name) for name in NODES]
            for node in nodes:
                self.assertEqual(node.wait(), 0, node.lines)
            self.assertEqual(nodes[1].having("act"), [f"[teller] act {act}"])

    def test_an_npc_that_ended_abroad_is_not_listed_after_a_restart(self) -> None:
        self.write(
            """
            npcs: {rover: {kb: [rover.clp]}, clerk: {kb: [clerk.clp]}}
            nodes: {hub: {brains: [rover]}, east: {brains: [clerk]}}
            """,
            rover="""
            (defgoal leave () (at-start))
            (defplan leave (for (leave)) => (migrate east) (despawn))
            """,
            clerk="""
            (defgoal count () (at-start) (repeat 0.05))
            (defplan count (for (count)) => (printout t "rovers: " (members rover) crlf))
            """,
        )
        self.start("hub")
        east = self.start("east")
        east.expect("rovers: ()")
        east.kill()
        self.assertEqual(self.start("east").expect("rovers:"), "[clerk] rovers: ()")

    def test_offers_watches_and_memberships_outlast_the_loss_of_either_node(self) -> None:
        self.write(
            """
            npcs: {smith: {kb: [smith.clp]}, clerk: {kb: [clerk.clp]}}
            nodes: {hub: {services: [directory]}, east: {brains: [smith]}, west: {brains: [clerk]}}
            """,
            smith="""
            (defbelief mood (slot is) (public))
            (defgoal settle () (at-start))
            (defplan settle (for (settle))
              =>
              (offer nails :price 1) (offer nails :price 2) (offer hinges) (withdraw hinges)
              (offer swords :for 1000) (offer rust :for 0.01)
              (join guild) (join mob) (leave mob))
            """,
            clerk="""
            (defbelief mood (slot is))
            (defgoal begin () (at-start))
            (defplan begin (for (begin)) => (subscribe smith (mood)) (watch-providers swords))
            (defrule came (provider-came (name ?name)) => (printout t "came " ?name crlf))
            (defrule deaf (undelivered (to ?to)) => (printout t "no more news of " ?to crlf))
            (defgoal look () (at-start) (repeat 0.05) (background))
            (defplan look (for (look))
              =>
              (try (printout t "sees " (providers nails :price 2) (providers swords)
                               (members-of guild) (providers hinges) (providers rust)
                               (members-of mob) crlf)))
            """,
        )
        whole = "sees (smith)(smith)(smith)()()()"
        hub, east = self.start("hub"), self.resume("east", "--save-every=30")
        west = self.start("west")
        west.expect(whole)
        self.stop(east)
        west.expect("no more news of smith")
        self.resume("east", "--save-every=30")
        west.expect("came smith", 2)
        west.expect(whole, len(west.having(whole)) + 2)
        hub.kill()
        self.start("hub")
        west.expect("came smith", 3)
        west.expect(whole, len(west.having(whole)) + 2)

    def lose_a_brain_on_its_way(self, *options: str) -> tuple[Talker, Talker]:
        """West is the last to answer, so the brain leaves for a node that no longer reads."""
        self.write(
            """
            npcs: {rover: {kb: [rover.clp]}, hen: {kb: [hen.clp]}, egg: {kb: [egg.clp], count: 0}}
            world: {defaults: {speed: 50}}
            nodes: {hub: {brains: [rover, hen]}, east: {brains: [egg]}, west: {}}
            """,
            hen="""
            (defgoal lay () (at-start) (repeat 0.5))
            (defplan lay (for (lay)) => (spawn egg) (printout t "laid" crlf))
            """,
            egg="(defrule hatch => (despawn))",
            rover="""
            (use b2b)
            (defgoal roam () (at-start))
            (defplan roam (for (roam))
              =>
              (printout t "packing" crlf)
              (wait 1)
              (printout t "leaving" crlf)
              (migrate east)
              (wait-until (position))
              (do (move-to 1 0))
              (printout t "arrived on " (node-name) " as one of " (members rover) crlf))
            """,
        )
        hub, east, west = self.start("hub", *options), self.start("east"), self.start("west")
        hub.expect("packing")
        west.process.send_signal(signal.SIGSTOP)
        hub.expect("leaving")
        time.sleep(1)
        east.process.send_signal(signal.SIGSTOP)
        west.process.send_signal(signal.SIGCONT)
        time.sleep(1)
        east.kill()
        return hub, west

    def test_a_brain_on_its_way_outlives_its_new_node(self) -> None:
        self.lose_a_brain_on_its_way()
        self.start("east").expect("arrived on east as one of (rover)")

    def test_a_brain_on_its_way_outlives_both_nodes_and_later_births(self) -> None:
        options = (f"--state={self.folder / 'hub.db'}", "--save-every=1000")
        hub, _ = self.lose_a_brain_on_its_way(*options)
        hub.kill()
        hub = self.start("hub", *options, WITS_XMPP_WAIT="1")
        hub.expect("laid")
        self.start("east").expect("arrived on east as one of (rover)")
        self.assert_none_has([hub], "packing")


if __name__ == "__main__":
    unittest.main()
