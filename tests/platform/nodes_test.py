"""Nodes of one platform, each `wits run --node`, as they come, go and lose touch."""

import json
import signal
import socket
import unittest
from typing import Any

from platform_case import NODES, PlatformCase
from servers import Relay

ECHO = """
(defgoal echo (?word) (public) (background))
(defplan echo (for (echo ?word)) => (return ?word))
"""

# Calls on `far` until the end, and tells each change in how that goes.
CALLER = """
(defgoal echo (?word))
(defgoal call () (at-start))
(defplan again-and-again (for (call))
  =>
  (bind ?last nil)
  (while TRUE
    (bind ?how answered)
    (if (not (try (request far (echo hello)))) then (bind ?how (failure-reason)))
    (if (neq ?how ?last) then (printout t ?how " at " (now) crlf))
    (bind ?last ?how)
    (wait 0.05)))
"""


class PlatformTest(PlatformCase):
    def test_a_killed_node_fails_its_partners_frees_what_it_held_and_rejoins(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}}
            """,
            near="""
            (defgoal stall ())
            (defgoal echo (?word))
            (defgoal watch () (at-start))
            (defplan watch (for (watch))
              =>
              (out (key))
              (rd (taken))
              (bind ?offers (providers locksmith))
              (printout t "offers " ?offers crlf)
              (try (request far (stall)))
              (printout t "request " (failure-reason) crlf)
              (in (key))
              (bind ?offers (providers locksmith))
              (printout t "has the key, offers " ?offers (members far) crlf)
              (out (key))
              (while (= 0 (length$ ?offers)) (wait 0.05) (bind ?offers (providers locksmith)))
              (bind ?word (request far (echo again)))
              (printout t ?word (members far) crlf))
            (defgoal serve () (public) (background))
            (defplan serve (for (serve))
              => (printout t "serving" crlf) (wait 1000) (finally (printout t "let off" crlf)))
            """,
            far=ECHO
            + """
            (defgoal serve ())
            (defgoal hoard () (at-start))
            (defplan hoard (for (hoard))
              => (in (key) :hold) (offer locksmith) (out (taken)) (request near (serve)))
            (defgoal stall () (public) (background))
            (defplan stall (for (stall)) => (printout t "stalling" crlf) (wait 1000))
            """,
        )
        hub, east = self.start("hub", WITS_XMPP_PATIENCE="3"), self.start("east")
        hub.expect("[near] offers (far)")
        hub.expect("[near] serving")
        east.expect("[far] stalling")
        east.kill()
        hub.expect("node 'east' is lost")
        hub.expect("[near] request disconnected")
        hub.expect("[near] let off")
        hub.expect("[near] has the key, offers ()()")
        again = self.start("east")
        hub.expect("node 'east' is back")
        hub.expect("[near] again(far)")
        self.stop(again, hub)

    def test_a_restart_is_a_loss_however_quick(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}}
            """,
            near="""
            (defgoal stall ())
            (defgoal call () (at-start))
            (defplan call (for (call))
              => (try (request far (stall))) (printout t (failure-reason) crlf))
            """,
            far="""
            (defgoal stall () (public))
            (defplan stall (for (stall)) => (printout t "stalling" crlf) (wait 1000))
            """,
        )
        hub, east = self.start("hub", WITS_XMPP_PATIENCE="1000"), self.start("east")
        east.expect("[far] stalling")
        east.kill()
        again = self.start("east")
        hub.expect("[near] disconnected")
        self.stop(again, hub)

    def test_a_late_node_takes_up_the_game_time_and_its_waiting_mail(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}}
            """,
            near="""
            (defgoal hear (?sent))
            (defgoal greet () (at-start))
            (defplan greet (for (greet))
              => (wait 1) (delegate far (hear (now))) (printout t "sent" crlf))
            """,
            far="""
            (defrule born => (printout t "born late: " (>= (now) 1) crlf))
            (defgoal hear (?sent) (public))
            (defplan hear (for (hear ?sent)) => (printout t "in order: " (>= (now) ?sent) crlf))
            """,
        )
        hub = self.start("hub", WITS_XMPP_WAIT="0")
        hub.expect("going on without 'east'")
        hub.expect("[near] sent")
        east = self.start("east")
        east.expect("[far] born late: TRUE")
        east.expect("[far] in order: TRUE")
        hub.expect("node 'east' has joined")
        self.stop(east, hub)

    def test_nodes_that_were_cut_off_for_too_long_meet_again(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}}
            """,
            near=CALLER,
            far=ECHO,
        )
        with Relay(self.server) as relay:
            hub = self.start("hub", WITS_XMPP_PATIENCE="3")
            east = self.start("east", through=relay, WITS_XMPP_PATIENCE="3")
            hub.expect("[near] answered")
            relay.cut()
            hub.expect("[near] disconnected")
            relay.mend()
            hub.expect("[near] answered", 2)
            self.stop(east, hub)

    def test_a_tell_or_a_tuple_for_a_lost_node_comes_back(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far], services: [space]}}
            """,
            near="""
            (defbelief news (slot of))
            (defrule begin => (tell far (news (of wolves))) (out (coin)))
            (defrule lost (undelivered (to ?to) (reason ?why)) => (printout t ?to " " ?why crlf))
            """,
            far=ECHO,
        )
        hub = self.start("hub", WITS_XMPP_WAIT="0", WITS_XMPP_PATIENCE="1")
        hub.expect("[near] far disconnected")
        hub.expect("[near] space disconnected")
        self.stop(hub)

    def test_one_kind_is_dealt_over_nodes_and_spawns_get_names_of_their_own(self) -> None:
        self.write(
            """
            npcs:
              hen: {count: 4, kb: [hen.clp], dna: {size: [1, 9]}}
              chick: {count: 0, kb: [chick.clp], dna: {size: 0}}
              farmer: {kb: [farmer.clp]}
            nodes:
              hub: {brains: [farmer, chick]}
              east: {brains: [hen]}
              west: {brains: [hen, chick]}
            """,
            hen="""
            (defgoal size ())
            (defgoal lay () (public))
            (defplan lay (for (lay))
              =>
              (printout t "lays" crlf)
              (bind ?size (request (spawn chick :parents (self)) (size)))
              (return (= (dna size) ?size)))
            """,
            chick="""
            (defgoal size () (public))
            (defplan size (for (size)) => (return (dna size)))
            (defgoal die () (public))
            (defplan die (for (die)) => (despawn))
            """,
            farmer="""
            (defgoal lay ())
            (defgoal size ())
            (defgoal die ())
            (defgoal farm () (at-start))
            (defplan farm (for (farm))
              =>
              (bind ?alike (request (members hen) (lay)))
              (printout t (members hen) ?alike crlf)
              (while (< (length$ (members chick)) 4) (wait 0.01))
              (bind ?chicks (members chick))
              (foreach ?chick ?chicks (delegate ?chick (die)))
              (while (> (length$ (members chick)) 0) (wait 0.01))
              (foreach ?chick ?chicks
                (try (request ?chick (size)))
                (printout t (failure-reason) crlf)))
            """,
        )
        hub, east, west = self.run_until_idle(*NODES)
        self.assertEqual(
            hub.lines,
            ["[farmer] (hen-1 hen-2 hen-3 hen-4)(TRUE TRUE TRUE TRUE)"]
            + ["[farmer] unknown-agent"] * 4,
        )
        self.assertEqual(sorted(east.lines), ["[hen-1] lays", "[hen-3] lays"])
        self.assertEqual(sorted(west.lines), ["[hen-2] lays", "[hen-4] lays"])

    def test_a_lost_world_fails_actions_and_its_return_brings_bodies_and_positions_back(
        self,
    ) -> None:
        self.write(
            """
            npcs: {walker: {kb: [walker.clp]}}
            world: {}
            nodes:
              hub: {brains: [walker], services: [space]}
              east: {bodies: [walker]}
              west: {services: [world]}
            """,
            walker="""
            (use b2b)
            (defgoal walk () (at-start))
            (defplan walk (for (walk))
              =>
              (do (move-to 0.1 0))
              (bind ?at (position))
              (printout t "sets out from " (nth$ 1 ?at) crlf)
              (try (do (move-to 1000 0)))
              (printout t (failure-reason) crlf)
              (while (not (try (do (move-to 0 0.3)))) (wait 0.05))
              (while (< (nth$ 2 ?at) 0.29) (wait 0.05) (bind ?at (position)))
              (printout t "walks again" crlf))
            """,
        )
        hub, east, west = (self.start(name) for name in NODES)
        hub.expect("[walker] sets out from")
        self.stop(west)
        hub.expect("[walker] disconnected")
        again = self.start("west")
        hub.expect("[walker] walks again")
        self.stop(again, east, hub)

    def test_a_sender_waits_for_a_stalled_node_and_nothing_is_lost(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}, clock: {kb: [clock.clp]}}
            nodes: {hub: {brains: [near, clock]}, east: {brains: [far]}}
            """,
            near="""
            (defevent parcel (slot number) (slot stuffing))
            (defbelief sent (slot count) (key) (public))
            (defgoal flood () (at-start))
            (defplan flood (for (flood))
              =>
              (bind ?stuffing "x")
              (loop-for-count 13 (bind ?stuffing (str-cat ?stuffing ?stuffing)))
              (wait 3)
              (loop-for-count (?n 1500)
                (tell far (parcel (number ?n) (stuffing ?stuffing)))
                (assert (sent (count ?n)))))
            """,
            far="""
            (defevent parcel (slot number) (slot stuffing) (public))
            (defglobal ?*last* = 0)
            (defrule ready => (printout t "ready" crlf))
            (defrule take (parcel (number ?n))
              =>
              (if (= ?n (+ ?*last* 1)) then (bind ?*last* ?n))
              (if (= ?*last* 1500) then (printout t "has all" crlf)))
            """,
            clock="""
            (defbelief sent (slot count))
            (defgoal look () (at-start))
            (defplan look (for (look))
              => (wait 6) (ask near (sent (count ?n))) (printout t "held back: " (< ?n 1500) crlf))
            """,
        )
        hub, east = self.start("hub"), self.start("east")
        east.expect("[far] ready")
        east.process.send_signal(signal.SIGSTOP)
        hub.expect("[clock] held back: TRUE")
        east.process.send_signal(signal.SIGCONT)
        east.expect("[far] has all")
        self.stop(east, hub)

    def test_a_lockstep_engine_owns_the_clock_of_every_node(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {bodies: [near]}, east: {brains: [near]}, west: {brains: [far]}}
            """,
            near="""
            (defevent bell)
            (defaction report (?own ?other))
            (defgoal look-at-clock ())
            (defgoal answer () (when (bell)))
            (defplan answer (for (answer))
              => (wait 10) (bind ?other (request far (look-at-clock))) (do (report (now) ?other)))
            """,
            far="""
            (defgoal look-at-clock () (public))
            (defplan look (for (look-at-clock)) => (return (now)))
            """,
        )
        hub, east, west = self.start("hub", "--tcp", "0"), self.start("east"), self.start("west")
        port = int(hub.expect("listening on tcp").rpartition(":")[2])
        with (
            socket.create_connection(("127.0.0.1", port), 120) as link,
            link.makefile("rw") as game,
        ):

            def exchange(**message: object) -> Any:
                print(json.dumps(message), file=game, flush=True)
                return json.loads(game.readline())

            welcome = exchange(hello=1, actions=["report"], lockstep=True)
            self.assertEqual([each["npc"] for each in welcome["npcs"]], ["near", "far"])
            for time in range(0, 2000, 100):
                rung = exchange(time=time, percepts=[{"npc": "near", "add": "bell"}])
                self.assertNotIn("actions", rung)
                (action,) = exchange(time=time + 10)["actions"]
                self.assertEqual(action["args"], {"own": time + 10, "other": time + 10})
                exchange(time=time + 20, results=[{"id": action["id"], "ok": True}])
        self.stop(hub, east, west)

    def test_an_engine_spawns_asks_and_watches_a_mind_on_another_node(self) -> None:
        self.write(
            """
            npcs: {wolf: {kb: [wolf.clp], count: 0}}
            nodes: {hub: {bodies: [wolf]}, east: {brains: [wolf]}}
            """,
            wolf="""
            (deftrait size (default 1))
            (defbelief den (slot x) (public))
            (defbelief prey (slot n))
            (defgoal sum () (public))
            (defplan sum (for (sum)) (den (x ?x)) (prey (n ?n)) => (return (+ ?x ?n (dna size))))
            """,
        )
        hub, east = self.start("hub", "--tcp", "0"), self.start("east")
        port = int(hub.expect("listening on tcp").rpartition(":")[2])
        with (
            socket.create_connection(("127.0.0.1", port), 120) as link,
            link.makefile("rw") as game,
        ):

            def exchange(**lists: object) -> Any:
                print(json.dumps(lists), file=game, flush=True)
                return json.loads(game.readline())

            exchange(hello=1, lockstep=True)
            bo = {"npc": "bo"}
            spawn = [bo | {"kind": "wolf", "dna": {"size": 100}, "beliefs": ["(den (x 20))"]}]
            prey = [bo | {"add": "prey", "slots": {"n": 3}}]
            request = [bo | {"id": 1, "goal": "sum"}]
            for _ in range(2):
                answer = exchange(spawn=spawn, percepts=prey, requests=request, watch=[bo])
                self.assertEqual(answer["replies"], [{"id": 1, "ok": True, "value": 123}])
                self.assertIsNone(answer["watch"][0]["goal"])
                answer = exchange(dna=[bo | {"dna": {"size": 200}}], requests=request)
                self.assertEqual(answer["replies"][0]["value"], 223)
                answer = exchange(queries=[bo | {"id": 2, "query": "den"}], despawn=["bo"])
                self.assertEqual(answer["replies"][0]["facts"], [{"x": 20}])
        self.stop(hub, east)

    def test_npcs_that_end_at_birth_stay_gone_though_their_bodies_are_elsewhere(self) -> None:
        self.write(
            """
            npcs: {wolf: {kb: [wolf.clp]}, cub: {count: 0, kb: [cub.clp]}}
            world: {}
            nodes: {hub: {brains: [wolf, cub], services: [world]}, east: {bodies: [wolf, cub]}}
            """,
            wolf="""
            (defgoal breed () (at-start))
            (defplan breed (for (breed))
              => (loop-for-count 5 (spawn cub)) (wait 1) (printout t (members cub) crlf))
            """,
            cub="(defrule die => (despawn))",
        )
        hub, _ = self.run_until_idle("hub", "east")
        self.assertEqual(hub.lines, ["[wolf] ()"])

    def test_an_idle_run_does_not_wait_for_a_node_that_has_no_mail(self) -> None:
        self.write(
            "npcs: {near: {kb: [near.clp]}}\nnodes: {hub: {brains: near}, east: {}}", near=ECHO
        )
        self.assertEqual(self.start("hub", "--until-idle", WITS_XMPP_WAIT="0").wait(), 0)

    def test_stop_run_ends_every_node(self) -> None:
        self.write(
            """
            npcs: {near: {kb: [near.clp]}, far: {kb: [far.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}, west: {}}
            """,
            near=CALLER,
            far="""
            (defgoal echo (?word) (public))
            (defplan stop (for (echo ?word)) => (stop-run))
            """,
        )
        for node in [self.start(name) for name in NODES]:
            self.assertEqual((node.wait(), node.lines), (0, []))

    def test_a_node_with_another_seed_is_named(self) -> None:
        self.write("npcs: {a: {kb: a.clp}}\nnodes: {hub: {brains: [a]}, east: {}}", a=ECHO)
        hub, east = self.start("hub", "--seed=2"), self.start("east")
        hub.expect("node 'east' has another --seed")
        east.expect("node 'hub' has another --seed")

    def test_a_node_with_another_scenario_is_turned_away(self) -> None:
        scenario = """
            npcs: {near: {kb: [near.clp]}, far: {count: %d, kb: [near.clp]}}
            nodes: {hub: {brains: [near]}, east: {brains: [far]}}
            """
        self.write(scenario % 1, near='(defrule hello => (printout t "hello" crlf))')
        hub = self.start("hub", WITS_XMPP_WAIT="0")
        hub.expect("[near] hello")
        self.write(scenario % 2)
        east = self.start("east")
        self.assertEqual(east.wait(), 2)
        self.assertEqual(len(east.lines), 1)
        east.expect("node 'hub' runs another scenario")
        self.stop(hub)


if __name__ == "__main__":
    unittest.main()
