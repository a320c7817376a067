"""What becomes of an outsider's requests when nodes end, through a real Prosody."""

import os
import signal
import unittest

from client import Client

from scratch import scratch_folder
from servers import Prosody
from talker import Talker

SCENARIO = """
npcs: {clerk: {kb: [clerk.clp], jid: clerk}}
nodes: {hub: {brains: [clerk]}, east: {}, west: {}}
"""
CLERK = """
(defgoal deposit () (public))
(defgoal shut () (public))
(defrule greet => (printout t "open" crlf))
(defplan deposit (for (deposit)) => (out (coin)) (return (rd-count (coin))))
(defplan shut (for (shut)) => (stop-run))
"""


class Endings(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(Prosody(["hub", "east", "west", "clerk", "guest"]))
        self.folder = scratch_folder(self)
        (self.folder / "scenario.yaml").write_text(SCENARIO)
        (self.folder / "clerk.clp").write_text(CLERK)
        self.guest = Client(self.server, "guest")
        self.addCleanup(self.guest.close)

    def start(self, name: str, *options: str, wait: str = "0.1") -> Talker:
        command = [os.environ["WITS"], "run", str(self.folder), "--node", name, *options]
        node = Talker(command, {**self.server.environment, "WITS_XMPP_WAIT": wait})
        self.addCleanup(node.kill)
        return node

    def deposit(self) -> str:
        """The server returns the request until the clerk has logged in."""
        while True:
            self.guest.send("clerk", "((deposit))", performative="request", thread="t")
            while (letter := self.guest.receive()).fields.get("performative") == "agree":
                pass
            if letter.fields.get("performative") == "inform":
                return letter.body

    def deposit_and_kill(self, *options: str) -> None:
        for coins in (1, 2, 3):
            hub = self.start("hub", f"--state={self.folder / 'hub.db'}", *options)
            hub.expect("going on without")
            self.assertRegex(self.deposit(), rf" {coins}\)\)$")
            hub.kill()

    def test_what_an_npc_says_from_its_own_account_is_saved_first(self) -> None:
        self.deposit_and_kill()

    def test_so_are_its_tuples_when_saves_are_rare(self) -> None:
        self.deposit_and_kill("--save-every=1000")

    def test_a_node_that_is_still_joining_hears_a_stop_run(self) -> None:
        hub = self.start("hub")
        hub.expect("open")
        west = self.start("west")
        hub.expect("'west' has joined")
        west.process.send_signal(signal.SIGSTOP)
        east = self.start("east", wait="1000")
        hub.expect("'east' has joined")
        self.guest.send("clerk", "((shut))", performative="request")
        self.assertEqual(east.wait(), 0, east.lines)


if __name__ == "__main__":
    unittest.main()
