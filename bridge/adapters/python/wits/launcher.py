"""Runs `wits` as a child of the game."""

import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Sequence

LISTENING = "wits: listening on zmq "
FAREWELL_SECONDS = 10


class LaunchError(Exception):
    """`wits` did not start. The message holds what it said."""


class Node:
    """A `wits run` that listens on loopback, for this game alone."""

    def __init__(self, scenario: str | os.PathLike[str], options: Sequence[str]) -> None:
        program = os.environ.get("WITS") or "wits"
        self.token = secrets.token_hex(16)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WITS_BRIDGE_")}
        try:
            self.process = subprocess.Popen(
                [program, "run", "--zmq", "0", "--exit-with-engine", *options, "--", scenario],
                env=inherited | {"WITS_BRIDGE_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            advice = "put wits on the PATH, or name it in the variable WITS"
            raise LaunchError(f"cannot run {program}: {error.strerror}; {advice}") from None
        assert self.process.stderr
        self._errors = self.process.stderr
        self.address = self._read_address()
        self._relay = threading.Thread(target=self._relay_errors, daemon=True)
        self._relay.start()

    def close(self, *, has_played: bool) -> None:
        """A node that has had a frame ends by itself, once it has applied the last one."""
        if not has_played:
            self.process.terminate()
        try:
            self.process.wait(FAREWELL_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._relay.join()

    def _read_address(self) -> str:
        said: list[str] = []
        for line in self._errors:
            if line.startswith(LISTENING):
                sys.stderr.writelines(said)
                return line.removeprefix(LISTENING).split()[0]
            said.append(line)
        self._errors.close()
        raise LaunchError(f"wits ended with status {self.process.wait()}:\n{''.join(said)}")

    def _relay_errors(self) -> None:
        with self._errors:
            for line in self._errors:
                sys.stderr.write(line)
