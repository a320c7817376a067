"""examples/spade, with stock SPADE, through Prosody and through SPADE's own server."""

# Presets: release

import os
import signal
import sys
import unittest

from harness import ROOT
from servers import PASSWORD, Prosody, Pyjabber, Service
from talker import Talker

EXAMPLE = ROOT / "examples/spade"
ACCOUNTS = ["town", "smith", "traveller"]


class ExampleTest(unittest.TestCase):
    def visit(self, server: Service) -> None:
        town = Talker([os.environ["WITS"], "run", EXAMPLE, "--node", "town"], server.environment)
        self.addCleanup(town.kill)
        town.expect("open for business")
        traveller = Talker(
            [sys.executable, EXAMPLE / "traveller.py"],
            server.environment | {"SPADE_PASSWORD": PASSWORD},
        )
        self.addCleanup(traveller.kill)
        traveller.expect("(in (wages ?coins))) (sequence (wages 3))")
        self.assertEqual(traveller.wait(), 0)
        for heard in [
            r"df: inform .*\(df-agent-description :name \(agent-identifier :name smith\)",
            r"smith: inform .*\(sequence \(price :item sword :coins 12\)\)",
            r"smith: inform .*\(forge sword\)\) sharp\)",
            r"smith asks: .*\(haul 50\)",
        ]:
            self.assertRegex("\n".join(traveller.lines), heard)
        town.process.send_signal(signal.SIGINT)
        town.wait()
        self.assertEqual(
            [line for line in town.lines if line.startswith("[")],
            [
                "[smith] open for business",
                "[smith] heard that the bridge is out",
                "[smith] forging a sword for traveller@localhost",
                "[smith] traveller@localhost has hauled 50 kilos of ore to the forge",
            ],
        )

    def test_through_prosody(self) -> None:
        with Prosody(ACCOUNTS, tls_name="localhost") as server:
            self.visit(server)

    def test_through_spades_own_server(self) -> None:
        with Pyjabber(ACCOUNTS[:2]) as server:
            self.visit(server)


if __name__ == "__main__":
    unittest.main()
