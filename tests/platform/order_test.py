"""One sender's mail keeps its order, through a group or not, wherever the three of them live."""

import unittest

from platform_case import NODES, PlatformCase
from talker import Talker

# The directory is on `hub`. Each node has a listener, which counts what comes out of turn.
SCENARIO = """
npcs: {crier: {kb: [crier.clp]}, listener: {count: 3, kb: [listener.clp]}}
nodes:
  hub: {brains: [listener], services: [directory]}
  east: {brains: [listener, crier]}
  west: {brains: [listener]}
"""
EVENTS = "(defevent number (slot n) (slot padding) (public)) (defevent noise (public))"
LISTENER = f"""{EVENTS}
(defglobal ?*heard* = 0 ?*astray* = 0)
(defgoal listen () (at-start))
(defplan listen (for (listen)) => (join town) (out (listening)))
(defrule hear (number (n ?n))
  =>
  (bind ?*heard* (+ ?*heard* 1))
  (if (<> ?n ?*heard*) then (bind ?*astray* (+ ?*astray* 1)))
  (if (or (= ?*heard* 10) (= ?*heard* 2000))
   then (printout t "has heard " ?*heard* ", of which " ?*astray* " out of turn" crlf)))
(defrule sum-up (member-left (name crier))
  => (printout t "heard " ?*heard* ", " ?*astray* " astray" crlf))
"""
CRIER = f"""{EVENTS}
(defglobal ?*told* = 0 ?*padding* = "")
(deffunction cry (?to)
  (bind ?*told* (+ ?*told* 1))
  (tell ?to (number (n ?*told*) (padding ?*padding*))))
(defgoal cry () (at-start))
(defplan cry (for (cry))
  => (loop-for-count 3 (in (listening))) (join town) (bind ?each (members listener)) STEPS
  (leave town))
"""


class OrderTest(PlatformCase):
    def check(self, steps: str, count: int) -> None:
        self.write(SCENARIO, listener=LISTENER, crier=CRIER.replace("STEPS", steps))
        for node in self.run_until_idle(*NODES):
            self.assertRegex(node.expect("astray"), f"heard {count}, 0 astray")

    def test_a_direct_message_does_not_overtake_a_groups(self) -> None:
        self.check("(loop-for-count 50 (cry town) (cry ?each))", 100)

    def test_a_group_does_not_overtake_a_backlog(self) -> None:
        padding = '(bind ?*padding* (format nil "%2000d" 0))'
        self.check(f"{padding} (loop-for-count 1500 (cry ?each)) (cry town) (cry ?each)", 1502)

    def test_a_sender_that_outruns_its_lanes_is_slowed_and_loses_nothing(self) -> None:
        self.check("(loop-for-count 3 (cry town) (loop-for-count 2000 (cry ?each)))", 6003)

    def test_a_sender_that_moves_does_not_overtake_itself(self) -> None:
        tour = "(cry town) (cry ?each) (cry town) (migrate ?node) (cry ?each)"
        self.check(f"(loop-for-count 3 (foreach ?node (create$ west hub east) {tour}))", 36)

    def test_mail_that_waits_is_in_the_senders_save(self) -> None:
        steps = "(loop-for-count 25 (cry town) (cry ?each))"
        self.write(SCENARIO, listener=LISTENER, crier=CRIER.replace("STEPS", steps))

        def start(name: str) -> Talker:
            return self.start(name, f"--state={self.folder / name}.db")

        hub, east, west = map(start, NODES)
        west.expect("has heard 10")
        east.kill()
        start("east")
        for node in hub, west:
            self.assertIn("heard 50, 0 astray", node.expect("astray"))

    def test_mail_that_waits_goes_on_once_the_directory_is_lost(self) -> None:
        steps = "(loop-for-count 2000 (tell town (noise)) (cry ?each)) (wait 100000)"
        self.write(SCENARIO, listener=LISTENER, crier=CRIER.replace("STEPS", steps))
        hub, east, west = (self.start(name) for name in NODES)
        west.expect("has heard 10")
        self.stop(hub)
        for node in east, west:
            node.expect("has heard 2000, of which 0 out of turn")

    def test_direct_mail_does_not_wait_for_a_directory_that_has_yet_to_join(self) -> None:
        crier = "(defrule cry => (tell town (noise)) (tell listener-2 (noise)))"
        listener = "(defrule hear (noise) => (printout t heard crlf))"
        self.write(SCENARIO, listener=EVENTS + listener, crier=EVENTS + crier)
        self.start("east", WITS_XMPP_WAIT="0").expect("[listener-2] heard")

    def test_an_answer_that_waits_outlives_its_sender(self) -> None:
        crier = """
            (defglobal ?*served* = 0)
            (defgoal serve (?n) (public))
            (defplan serve (for (serve ?n)) => (tell town (noise)) (bind ?*served* (+ ?*served* 1)))
            (defgoal retire () (at-start) (background))
            (defplan retire (for (retire)) => (while (< ?*served* 3) (wait 0.001)) (despawn))"""
        listener = """
            (defgoal serve (?n)) (defgoal order () (at-start))
            (defplan order (for (order))
              => (request crier (serve (index))) (printout t served crlf))"""
        self.write(SCENARIO, listener=EVENTS + listener, crier=EVENTS + crier)
        for node in self.run_until_idle(*NODES):
            node.expect("] served")


if __name__ == "__main__":
    unittest.main()
