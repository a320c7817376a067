"""The link alone, between processes, through a real Prosody."""

import os
import signal
import unittest
from pathlib import Path

from servers import Prosody, Relay, Service
from talker import Talker

PEER = Path(os.environ["WITS"]).parent / "tests/runtime/link_peer"
NODES = ["a", "b", "c"]


class LinkTest(unittest.TestCase):
    def serve(self, tls_name: str = "") -> Prosody:
        server = Prosody([*NODES, "stranger"], tls_name=tls_name)
        self.addCleanup(server.close)
        server.start()
        return server

    def peer(self, server: Service, name: str, patience_ms: int = 120_000) -> Talker:
        started = Talker([PEER, str(patience_ms), name, *NODES], server.environment)
        self.addCleanup(started.kill)
        return started

    def pair(self, server: Service, patience_ms: int = 120_000) -> tuple[Talker, Talker]:
        a, b = (self.peer(server, name, patience_ms) for name in "ab")
        a.expect("up b")
        b.expect("up a")
        return a, b

    def finish(self, *peers: Talker) -> None:
        for peer in peers:
            self.assertEqual(peer.finish(), 0, peer.lines)
            self.assertEqual(peer.having("wrong"), [])

    def test_any_bytes_arrive_in_records_of_any_size(self) -> None:
        for tls_name in "", "localhost":
            a, b = self.pair(self.serve(tls_name))
            for number, size in enumerate([0, 1, 13_000, 32_768, 2_000_000], 1):
                a.say(f"send b 1 {size}")
                b.expect(f"got a {number} of {size} bytes")
            a.say("ping b 50")
            a.expect("pinged b")
            self.finish(a, b)

    def test_what_is_queued_is_delivered_before_the_goodbye(self) -> None:
        a, b = self.pair(self.serve())
        a.say("send b 5432 200")
        self.finish(a)
        b.expect("down a after 5432: it has left")
        self.finish(b)

    def test_records_wait_for_a_node_that_joins_late(self) -> None:
        server = self.serve()
        a = self.peer(server, "a")
        a.say("send c 3 20")
        a.expect("online")
        c = self.peer(server, "c")
        c.expect("got a 3 ")
        self.finish(a, c)

    def test_records_for_a_node_that_never_comes_are_given_up(self) -> None:
        a = self.peer(self.serve(), "a", patience_ms=500)
        a.say("send c 3 20")
        a.expect("down c after 0: it has been absent for 0.5 s")
        self.finish(a)
        self.assertEqual(a.having("down b"), [])
        self.assertEqual(a.having("returned"), [f"returned c {n} of 20 bytes" for n in (1, 2, 3)])

    def test_a_server_restart_loses_nothing_either_way(self) -> None:
        server = self.serve("localhost")
        a, b = self.pair(server)
        a.say("send b 30000 200")
        b.say("send a 30000 200")
        b.expect("got a 1000 ")
        server.kill()
        a.expect("has lost the XMPP server")
        server.start()
        a.expect("got b 30000 ")
        b.expect("got a 30000 ")
        self.assertEqual(a.having("down") + b.having("down"), [])
        self.finish(a)
        b.expect("down a after 30000:")
        self.finish(b)

    def test_a_restart_after_a_kill_is_no_duplicate(self) -> None:
        server = self.serve()
        a, b = self.pair(server)
        b.say("send a 2 20")
        a.expect("got b 2 ")
        b.kill()
        again = self.peer(server, "b")
        a.expect("down b after 2: it has restarted")
        a.expect("up b", times=2)
        again.say("send a 1 30")
        a.expect("got b 1 of 30")
        self.finish(a, again)
        self.assertEqual(again.having("up a"), ["up a"])

    def test_a_restart_is_no_duplicate_of_a_login_that_the_server_still_believes_in(self) -> None:
        server = self.serve()
        with Relay(server) as relay:
            a, b = self.peer(server, "a"), self.peer(relay, "b")
            a.expect("up b")
            relay.cut()
            b.kill()
            again = self.peer(server, "b")
            a.expect("down b after 0: it has restarted")
            again.say("ping a 1")
            again.expect("pinged a")
            self.finish(a, again)

    def test_a_record_past_the_limit_is_refused(self) -> None:
        a = self.peer(self.serve(), "a")
        a.say(f"send b 1 {(32 << 20) + 1}")
        a.expect("refused b")
        self.finish(a)

    def test_both_ends_learn_that_one_has_given_up(self) -> None:
        server = self.serve()
        a, b = self.peer(server, "a", patience_ms=3000), self.peer(server, "b")
        a.expect("up b")
        b.process.send_signal(signal.SIGSTOP)
        a.expect("down b after 0: it has been absent for 3 s")
        b.process.send_signal(signal.SIGCONT)
        b.expect("down a")
        a.expect("up b", times=2)
        a.say("send b 1 30")
        b.expect("got a 1 of 30")
        self.finish(a, b)

    def test_a_duplicate_gives_up_and_harms_nobody(self) -> None:
        server = self.serve()
        a, b = self.pair(server)
        twin = self.peer(server, "a")
        self.assertEqual(twin.wait(), 1)
        self.assertRegex("\n".join(twin.lines), r"^fatal: duplicate node: 'a' [^\n]*$")
        b.say("ping a 1")
        b.expect("pinged a")
        self.assertEqual((a.lines, b.having("down")), (["online", "up b"], []))
        self.finish(a, b)

    def test_a_visitor_meets_every_node_and_disturbs_none(self) -> None:
        server = self.serve()
        a, b = self.pair(server)
        visitor = self.peer(server, "a/")
        for name in "ab":
            visitor.say(f"ping {name} 2")
            visitor.expect(f"pinged {name}")
        self.finish(visitor)
        for node in a, b:
            node.expect("down a/visit.")
            self.assertEqual(len(node.having("down")), 1)
        self.finish(a, b)

    def test_an_account_that_is_no_node_is_no_peer(self) -> None:
        server = self.serve()
        a = self.peer(server, "a")
        a.expect("online")
        stranger = self.peer(server, "stranger", patience_ms=1000)
        stranger.expect("online")
        stranger.say("send a 1 20")
        stranger.expect("down a")
        self.finish(stranger, a)
        self.assertEqual(a.lines, ["online"])


if __name__ == "__main__":
    unittest.main()
