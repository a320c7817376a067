"""What the tests of a platform share: a Prosody, a scratch folder, and nodes to start there."""

import os
import signal
import unittest
from collections.abc import Mapping

from scratch import scratch_folder
from servers import Prosody, Service
from talker import Talker

WITS = os.environ["WITS"]
NODES = ["hub", "east", "west"]


class PlatformCase(unittest.TestCase):
    server: Prosody

    def setUp(self) -> None:
        self.server = Prosody(NODES).__enter__()
        self.addCleanup(self.server.close)
        self.folder = scratch_folder(self)

    def write(self, scenario: str, **rules: str) -> None:
        (self.folder / "scenario.yaml").write_text(scenario)
        for name, source in rules.items():
            (self.folder / f"{name}.clp").write_text(source)

    def start(
        self, name: str, *options: str, through: Service | None = None, **variables: str
    ) -> Talker:
        environment: Mapping[str, str] = (through or self.server).environment
        command = [WITS, "run", str(self.folder), "--node", name, *options]
        usual = {"WITS_XMPP_WAIT": "120", "WITS_AUDIT_SAVES": "1"}
        node = Talker(command, {**environment, **usual, **variables})
        self.addCleanup(node.kill)
        return node

    def stop(self, *nodes: Talker) -> None:
        for node in nodes:
            node.process.send_signal(signal.SIGTERM)
            self.assertEqual(node.wait(), 0, node.lines)

    def run_until_idle(self, *names: str) -> list[Talker]:
        nodes = [self.start(name, "--until-idle") for name in names]
        for node in nodes:
            self.assertEqual(node.wait(), 0, node.lines)
        return nodes
