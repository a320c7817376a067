# Presets: release
"""The libraries that are loaded on first use: a broken one stops only what needs it."""

import os
import socket
import subprocess
import unittest
from pathlib import Path

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
NEEDS = {
    "libzmq.so.5": ["run", "a.clp", "--zmq", "0"],
    "libmicrohttpd.so.12": ["run", "a.clp", "--inspect", "0"],
    "libxml2.so.2": ["acl", "--to", "string", "a.xml"],
    "libcrypto.so.3": ["compose", "a.yaml", "-o", "deployment"],
    "libstrophe.so.0": ["run", "a.yaml", "--node", "east"],
}


class LibrariesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self)
        (self.folder / "a.clp").write_text("(defrule rest =>)")
        (self.folder / "a.xml").write_text('<fipa-message act="inform"/>')
        (self.folder / "a.yaml").write_text("{npcs: {a: {kb: a.clp}}, nodes: {east: {}}}")
        for library in NEEDS:
            (self.folder / library).touch()
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        self.settings = {
            "LD_LIBRARY_PATH": str(self.folder),
            "WITS_XMPP_HOST": "127.0.0.1",
            "WITS_XMPP_PORT": str(server.getsockname()[1]),
            "WITS_XMPP_PASSWORD": "unused",
        }

    def wits(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [WITS, *arguments],
            cwd=self.folder,
            env={**os.environ, **self.settings},
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    def test_a_plain_run_loads_none(self) -> None:
        self.assertEqual(self.wits("run", "a.clp", "--fast").returncode, 0)

    def test_one_that_is_needed_is_named(self) -> None:
        for library, arguments in NEEDS.items():
            with self.subTest(library=library):
                done = self.wits(*arguments)
                self.assertEqual(done.returncode, 2, done.stderr)
                self.assertRegex(done.stderr, f"{library}.*; install that library")


if __name__ == "__main__":
    unittest.main()
