#!/usr/bin/env python3
"""Engines that come, go, stall and misbehave, over both transports.

ThreadSanitizer cannot see the atomics inside libzmq, and takes each of its messages for a race.
"""

import json
import socket
import time
import unittest

import zmq
from game import PATIENCE, GameTest, Json, TcpEngine, ZmqEngine, done, only_action, percept

MEBIBYTE = 1 << 20

WORKER = """
(defaction work ())
(defevent ping (slot n))
(defevent report)
(defglobal ?*done* = 0 ?*lost* = 0 ?*pings* = 0 ?*toil* = 0)
(defgoal toil () (at-start))
(defplan toil (for (toil)) =>
  (while TRUE do
    (if (try (do (work))) then (bind ?*done* (+ ?*done* 1))
     else (if (eq (failure-reason) disconnected) then (bind ?*lost* (+ ?*lost* 1)))
          (wait 0.01))))
(defrule ping (ping (n ?n)) =>
  (loop-for-count ?*toil* do (sqrt 2))
  (if (= ?n (div ?*pings* 200)) then (bind ?*pings* (+ ?*pings* 1))))
(defrule report (report) => (printout t ?*done* " " ?*lost* " " ?*pings* crlf))
"""
REPORT = [percept("report", "*")]


def names(listed: list[Json]) -> list[str]:
    return [each["npc"] for each in listed]


class OverTcp(GameTest):
    def test_fifty_restarts_under_load_lose_no_result(self) -> None:
        self.start(WORKER, npcs="a: {kb: a.clp, count: 40}")
        before = 0.0
        for restart in range(50):
            engine = self.connect()
            welcome = engine.hello("work", lockstep=restart % 2 == 0)
            self.assertEqual(len(welcome["npcs"]), 40)
            self.assertGreaterEqual(welcome["time"], before)
            actions = engine.frame(time=0).get("actions", [])
            while len(actions) < 40:
                actions += engine.frame(time=1).get("actions", [])
            # It goes without reading the answer, and with 20 actions in flight.
            engine.send(time=1, results=[done(each) for each in actions[:20]])
            engine.close()
            before = welcome["time"] + 1
        engine = self.connect()
        engine.hello()
        engine.frame()
        engine.frame(percepts=REPORT)
        counts = [line.split()[1:3] for line in self.printed()]
        self.assertEqual(sum(int(finished) for finished, _ in counts), 50 * 20)
        self.assertGreaterEqual(sum(int(lost) for _, lost in counts), 50 * 20)

    def test_a_slowed_node_takes_100000_percepts_in_order(self) -> None:
        self.start(WORKER.replace("?*toil* = 0", "?*toil* = 3"))
        engine = self.connect()
        engine.hello("work", lockstep=False)
        for frame in range(500):
            engine.send(time=frame / 60, percepts=[percept("ping", n=frame)] * 200)
        engine.send(percepts=REPORT)
        self.assertEqual([each for _ in range(501) if "errors" in (each := engine.receive())], [])
        self.wits.await_line("[a] 0 0 100000")

    def test_a_stalled_engine_holds_up_no_other_and_loses_no_answer(self) -> None:
        self.start(WORKER, npcs="a: {kb: a.clp}, b: {kb: a.clp}")
        stalled, lively = self.connect(), self.connect()
        self.assertEqual(names(stalled.hello("work", kinds=["a"], lockstep=False)["npcs"]), ["a"])
        self.assertEqual(names(lively.hello("work", npcs=["b"])["npcs"]), ["b"])
        # Each answer is 100 errors, and together they overflow every buffer on the way.
        for _ in range(1500):
            stalled.send(despawn=["x" * 64] * 100)
        action = only_action(lively.frame(time=0))
        for second in range(1, 20):
            action = only_action(lively.frame(time=second, results=[done(action)]))
        self.assertIn("another engine", lively.frame(percepts=[percept("report")])["errors"][0])
        self.assertTrue(all(stalled.receive_bytes().count(b"despawn[") == 100 for _ in range(1500)))

    def test_bad_frames_get_errors(self) -> None:
        engine = self.play(WORKER, "work")
        for message, wanted in (
            (b"{", "premature EOF"),
            (b'{"time": 1} x', "trailing garbage"),
            (b"\xff\x00", "invalid char"),
            (b'{"a": "\xff"}', "UTF8"),
            (b'{"time": 1e999}', "too large"),
            (b"[1]", "must be a JSON object"),
            (b'{"a":' + b"[" * 64 + b"]" * 64 + b"}", "nested more than 64"),
            (b"[" * 100000, "nested more than 64"),
            (b"{}".rjust(16 * MEBIBYTE + 1), "larger than 16 MiB"),
            (b'{"time": "soon"}', "time: the time must be a number"),
        ):
            engine.send_bytes(message)
            self.assertIn(wanted, engine.receive()["errors"][0])
        for message in (b'{"a":' * 64 + b"1" + b"}" * 64, b"{}".rjust(16 * MEBIBYTE)):
            engine.send_bytes(message)
            self.assertNotIn("errors", engine.receive())

    def test_anything_but_hello_closes_the_connection(self) -> None:
        self.start(WORKER)
        for message in (b"GET / HTTP/1.1", b'{"time": 1}'):
            stranger = self.connect()
            stranger.send_bytes(message)
            self.assertEqual(stranger.receive_bytes(), b"")
        self.assertIn("version 1", self.connect().frame(hello=2)["errors"][0])
        self.assertIn("no kind 'b'", self.connect().hello(kinds=["b"])["errors"][0])
        self.assertEqual(names(self.connect().hello()["npcs"]), ["a"])

    def test_a_token_must_be_given(self) -> None:
        self.start(WORKER, variables={"WITS_BRIDGE_TOKEN": "sesame"})
        for given in (None, "sesamo", "sesame!", 7):
            answer = self.connect().hello(token=given)
            self.assertEqual(list(answer), ["errors"])
            self.assertIn("token", answer["errors"][0])
        self.assertEqual(names(self.connect().hello(token="sesame")["npcs"]), ["a"])

    def test_a_port_for_other_machines_makes_its_own_token(self) -> None:
        self.start(WORKER, host="0.0.0.0")
        self.assertIn("token", self.connect().hello()["errors"][0])
        token = self.wits.err.split("needs the token ")[1].split()[0]
        self.assertEqual(self.connect().hello(token=token)["welcome"], 1)

    def test_sigterm_with_no_engine_ends_within_two_seconds(self) -> None:
        self.start(WORKER)
        self.wits.port(self.transport)
        began = time.monotonic()
        self.wits.end()
        self.assertLess(time.monotonic() - began, 2)

    def test_exit_with_engine(self) -> None:
        self.start(
            """(defaction work ()) (defgoal g () (at-start))
               (defplan g (for (g)) => (while TRUE do (do (work)) (printout t "done" crlf)))""",
            "--exit-with-engine",
        )
        editor = self.connect()
        self.assertEqual(editor.hello(npcs=[])["npcs"], [])
        editor.close()
        engine = self.connect()
        engine.hello("work")
        engine.send(results=[done(only_action(engine.frame(time=0)))])
        engine.close()
        self.wits.process.wait(PATIENCE)
        self.assertEqual(self.wits.out, ["[a] done"])
        self.assertNotIn("disconnected", self.wits.err)

    def test_the_frame_that_ends_the_run_is_answered(self) -> None:
        self.start(WORKER, "--for", "2")
        engine = self.connect()
        engine.hello("work")
        engine.frame(time=0)
        self.assertEqual(engine.frame(time=3), {"time": 3})
        self.wits.process.wait(PATIENCE)

    def test_a_restarted_engine_may_overtake_its_old_connection(self) -> None:
        old = self.play(WORKER, "work")
        old.frame(time=5)
        other, new = self.connect(), self.connect()
        self.assertEqual(other.hello(engine="other")["npcs"], [])
        self.assertEqual(new.hello("work")["npcs"], [])
        old.close()
        while "spawn" not in (answer := new.frame(time=0)):
            time.sleep(0.005)
        self.assertEqual((answer["time"], names(answer["spawn"])), (5, ["a"]))
        self.assertEqual(new.frame(time=2)["time"], 7)

    def test_a_port_in_use_is_refused(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.status = 2
            self.start(WORKER, f"--{self.transport}", str(taken.getsockname()[1]))
            self.wits.process.wait(PATIENCE)
        self.assertIn("address already in use", self.wits.err)


class OverZeroMq(OverTcp):
    transport = "zmq"


class Particulars(GameTest):
    def test_lines_may_be_torn_joined_and_left_unfinished(self) -> None:
        self.start(WORKER)
        engine = TcpEngine(self.wits.port("tcp"))
        self.addCleanup(engine.close)
        for byte in b'\xef\xbb\xbf{"hello": 1, "lockstep": true}\r\n\r\n':
            engine.socket.sendall(bytes([byte]))
        engine.socket.sendall(b'{"time": 1}\n{"time": 2}\n{"time": 3}')
        engine.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([json.loads(line)["time"] for line in engine.lines], [0, 1, 2, 3])

    def test_curve(self) -> None:
        public, secret = zmq.curve_keypair()
        own_public, own_secret = zmq.curve_keypair()
        self.transport = "zmq"
        self.start(WORKER, variables={"WITS_BRIDGE_KEY": secret.decode()})
        plain = self.connect()
        self.assertIn(f"public key is {public.decode()}\n", self.wits.err)
        self.assertEqual(plain.receive_bytes(), b"")
        keys = {
            int(zmq.CURVE_SERVERKEY): public,
            int(zmq.CURVE_PUBLICKEY): own_public,
            int(zmq.CURVE_SECRETKEY): own_secret,
        }
        engine = ZmqEngine(self.wits.port("zmq"), keys)
        self.addCleanup(engine.close)
        self.assertEqual(names(engine.hello()["npcs"]), ["a"])

    def test_a_dealer_may_come_back_under_its_own_identity(self) -> None:
        self.transport = "zmq"
        self.start(WORKER)
        for _ in range(10):
            engine = ZmqEngine(self.wits.port("zmq"), {zmq.ROUTING_ID: b"game"})
            self.addCleanup(engine.close)
            self.assertEqual(names(engine.hello("work")["npcs"]), ["a"])
            self.assertNotIn("errors", engine.frame(time=1))
            engine.close()

    def test_minds_that_lag_catch_up_with_a_game_that_does_not_wait(self) -> None:
        self.start(
            """(defaction hop ()) (defevent look) (defgoal g () (at-start))
               (defplan g (for (g)) => (while TRUE do (try (do (hop)))))
               (defrule look (look) => (printout t "seen" crlf))""",
            npcs="a: {kb: a.clp, count: 10}",
        )
        engine = self.connect()
        engine.hello(lockstep=False)
        # A thousand rounds for each of these would outlast the test's patience.
        engine.send_bytes(b"\n".join(b'{"time": %d}' % second for second in range(30000)))
        engine.send(percepts=[percept("look", "a-1")])
        self.wits.await_line("[a-1] seen")


if __name__ == "__main__":
    unittest.main()
