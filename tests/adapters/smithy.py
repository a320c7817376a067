"""What the tests of the Godot and C# adapters share.

Each test is a short game, written with the adapter, that checks a real wits with the minds of
smithy/. A game prints "cue NAME" to have something done to that wits, and "passed" at its end.
"""

import shutil
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from playing import WITS, AdapterTest

HERE = Path(__file__).resolve().parent
TOKEN = "open sesame"
SIGNALS = {"freeze": signal.SIGSTOP, "thaw": signal.SIGCONT}

Command = Sequence[str | Path]


class SmithyTest(AdapterTest):
    def setUp(self) -> None:
        self.smithy = Path(shutil.copytree(HERE / "smithy", self.scratch() / "the $mithy"))

    def play(self, game: Command, obey: Callable[[str], None] = print, **variables: str) -> str:
        """Gives what the game has printed, once it and any wits that it launched have ended."""
        program = self.start(*game, folder=None, **variables)
        while (line := program.await_line("")) != "passed":
            self.assertNotRegex(line, "^(SCRIPT ERROR|FAILED)", "\n".join(program.lines))
            if line.startswith("cue "):
                obey(line.removeprefix("cue "))
        return program.finish()

    def play_beside_a_node(self, game: Command, token: str = TOKEN) -> None:
        node, address = self.serve(self.smithy, "--tcp", "0", WITS_BRIDGE_TOKEN=TOKEN)

        def obey(cue: str) -> None:
            nonlocal node
            if cue == "kill":
                node.kill()
            elif cue == "start":
                node, _ = self.serve(self.smithy, "--tcp", address, WITS_BRIDGE_TOKEN=TOKEN)
            else:
                node.process.send_signal(SIGNALS[cue])

        by_name = address.replace("127.0.0.1", "localhost")
        self.play(game, obey, WITS_ADDRESS=by_name, WITS_BRIDGE_TOKEN=token)

    def check_conformance(self, game: Command) -> None:
        report = self.start(WITS, "conform", "--tcp", "0", "--", *game).finish()
        self.assertIn(" 0 failed, 0 not checked", report)

    def check_a_mistake_is_reported(self, game: Command) -> None:
        (self.smithy / "villager.clp").write_text("(defgoal oops () (at-strat))", "utf-8")
        self.assertRegex(self.play(game), r"status 2\n.*villager\.clp:1:.*at-start")
