"""What networks and servers do to `wits run --node`."""

# Presets: release

import json
import os
import time
import unittest
from collections.abc import Callable, Mapping
from pathlib import Path

from scratch import scratch_folder
from servers import Ejabberd, Prosody, Relay, free_port
from talker import Talker

RULES = str(Path(__file__).with_name("counting.clp").resolve())
NODES = {
    "east": {"brains": ["sender"]},
    "west": {"brains": ["receiver"]},
    "late": {"brains": ["starter"]},
}
Variables = Mapping[str, str]


class NodeTest(unittest.TestCase):
    def start(self, node: str, variables: Variables, goals: str = "") -> Talker:
        scenario = scratch_folder(self) / "scenario.yaml"
        npcs = {
            "sender": {"kb": RULES, "goals": [goals] if goals else []},
            "receiver": {"kb": RULES},
            "starter": {"kb": RULES, "goals": "(release)"},
        }
        scenario.write_text(json.dumps({"npcs": npcs, "nodes": NODES}))
        started = Talker(
            [os.environ["WITS"], "run", scenario, "--node", node],
            {"WITS_XMPP_WAIT": "0", **variables},
        )
        self.addCleanup(started.kill)
        return started


class NumberedMessagesTest(NodeTest):
    def count(self, at_east: Variables, at_west: Variables, fault: Callable[[], None]) -> None:
        east, west = self.start("east", at_east, "(count-up)"), self.start("west", at_west)
        west.expect("under way")
        fault()
        # The second half waits for this node, so the fault cannot come too late.
        self.start("late", at_west)
        west.expect("got ")
        self.assertEqual((east.wait(), west.wait()), (0, 0))
        self.assertEqual(
            west.having("[receiver]"), ["[receiver] under way", "[receiver] got 100000"]
        )
        self.assertTrue(east.having("is connected again"), east.lines)
        self.assertEqual(east.having("is lost") + west.having("is lost"), [])

    def test_the_server_is_killed_and_restarted(self) -> None:
        with Prosody(NODES, tls_name="localhost") as server:

            def restart() -> None:
                server.kill()
                server.start()

            self.count(server.environment, server.environment, restart)

    def test_a_link_is_cut_for_ten_seconds(self) -> None:
        with Prosody(NODES) as server, Relay(server) as relay:

            def cut() -> None:
                relay.cut()
                time.sleep(10)
                relay.mend()

            self.count(relay.environment, server.environment, cut)

    def test_one_of_two_ejabberd_nodes_is_killed(self) -> None:
        with Ejabberd(NODES) as cluster:
            at_second = {"WITS_XMPP_HOST": ",".join(reversed(cluster.hosts))}
            self.count(
                cluster.environment,
                cluster.environment | at_second,
                lambda: cluster.kill(cluster.hosts[0]),
            )


class ClearMessagesTest(NodeTest):
    def check_refusal(self, variables: Variables, cause: str) -> None:
        node = self.start("east", variables)
        self.assertEqual(node.wait(), 2)
        self.assertEqual(len(node.lines), 1, node.lines)
        self.assertRegex(node.lines[0], f"^wits: .*{cause}")

    def test_a_wrong_password_or_domain(self) -> None:
        with Prosody(NODES) as server:
            self.check_refusal(server.environment | {"WITS_XMPP_PASSWORD": "x"}, "wrong password")
            self.check_refusal(
                server.environment | {"WITS_XMPP_DOMAIN": "elsewhere"},
                "does not serve the domain elsewhere",
            )

    def test_an_absent_server(self) -> None:
        port = free_port()
        self.check_refusal(
            {"WITS_XMPP_HOST": "127.0.0.1", "WITS_XMPP_PORT": f"{port}", "WITS_XMPP_PASSWORD": "x"},
            f"cannot reach the XMPP server at 127.0.0.1:{port}: connection refused",
        )

    def test_a_bad_certificate_or_none(self) -> None:
        with (
            Prosody(NODES, tls_name="elsewhere") as misnamed,
            Prosody(NODES, tls_name="localhost") as untrusted,
            Prosody(NODES) as plain,
        ):
            trust = {"WITS_XMPP_CA_FILE": misnamed.environment["WITS_XMPP_CA_FILE"]}
            self.check_refusal(misnamed.environment, r"bad certificate \(hostname mismatch\)")
            self.check_refusal(untrusted.environment | trust, r"bad certificate \(self.signed")
            self.check_refusal(plain.environment | trust, "offers no TLS")
            # This reaches the same server, but is no loopback address.
            self.check_refusal(plain.environment | {"WITS_XMPP_HOST": "0.0.0.0"}, "offers no TLS")

    def test_a_throttling_server(self) -> None:
        with Prosody(NODES, throttled=True) as server:
            node = self.start("east", server.environment)
            node.expect("going on without")
            self.assertEqual(len(node.lines), 2, node.lines)
            self.assertRegex(node.lines[0], r"is throttled by the XMPP server .* about \d+ kB/s")

    def test_a_duplicate_node(self) -> None:
        with Prosody(NODES) as server:
            first = self.start("east", server.environment)
            first.expect("going on without")
            self.check_refusal(server.environment, "duplicate node: 'east' is already running")
            self.start("west", server.environment)
            first.expect("node 'west' has joined")
            self.assertEqual(len(first.lines), 2, first.lines)


if __name__ == "__main__":
    unittest.main()
