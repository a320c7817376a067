"""What the tests of the Python and LÖVE adapters share."""

import os
import queue
import re
import signal
import subprocess
import threading
import unittest
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness import ROOT, write_file
from run_docs import read_blocks
from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
ADAPTERS = ROOT / "bridge" / "adapters"
VILLAGE = Path(__file__).resolve().parent / "village"
QUARRY = VILLAGE.with_name("quarry")
QUARRY_STORY = [
    *(
        "detail 0",
        "detail 1",
        "placed on the way",
        "powder 9",
        "move-to 50",
        "detail 2",
        "asked pit",
    ),
    *("blast 0.5 powder", "rollback miner", "placed 50", "asked hill", "withdrawn hill"),
    "timeout denied",
]
TIME_LIMIT_SECONDS = 240
FAREWELL_SECONDS = 5


class Program:
    """A child whose lines can be awaited. It and its own children end with the test."""

    def __init__(
        self, command: Sequence[str | Path], folder: Path | None, variables: Mapping[str, str]
    ) -> None:
        self.lines: list[str] = []
        self._coming: queue.Queue[str | None] = queue.Queue()
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"WITS": str(WITS)} | dict(variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def await_line(self, part: str) -> str:
        while (line := self._next_line()) is not None:
            if part in line:
                return line
        raise AssertionError("\n".join([f"it ended without saying '{part}':", *self.lines]))

    def finish(self) -> str:
        """Waits until it and its children have ended, the first with status 0."""
        while self._next_line() is not None:
            pass
        output = "".join(f"{line}\n" for line in self.lines)
        assert self.process.wait() == 0, f"status {self.process.returncode}:\n{output}"
        return output

    def end(self) -> None:
        """Asks first, so that Xvfb can remove its lock file."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGTERM)
            self._reader.join(FAREWELL_SECONDS)
            self.kill()

    def kill(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self._coming.put(line.rstrip("\n"))
        self._coming.put(None)

    def _next_line(self) -> str | None:
        try:
            line = self._coming.get(timeout=TIME_LIMIT_SECONDS)
        except queue.Empty:
            raise AssertionError("\n".join(["it fell silent after:", *self.lines])) from None
        if line is not None:
            self.lines.append(line)
        return line


class AdapterTest(unittest.TestCase):
    def start(self, *command: str | Path, folder: Path | None = None, **variables: str) -> Program:
        program = Program(command, folder, variables)
        self.addCleanup(program.end)
        return program

    def serve(self, *arguments: str | Path, **variables: str) -> tuple[Program, str]:
        """Starts a node, and gives its address too."""
        node = self.start(WITS, "run", *arguments, folder=None, **variables)
        return node, node.await_line("listening on").split()[4]

    def check_quarry_story(self, output: str) -> None:
        """How far the miner has come when it is noticed depends on the length of a frame."""
        output = re.sub(r"placed (3\d|4[0-4])(\.\d+)?", "placed on the way", output)
        told = [line[2:] for line in output.splitlines() if line[:2] == "> "]
        self.assertEqual(told, QUARRY_STORY, output)

    def scratch(self) -> Path:
        return scratch_folder(self, prefix="wits adaptér's ")

    def unpack(self, page: str) -> Path:
        """Gives a folder with the files that a page of the docs shows."""
        folder = self.scratch()
        for block in read_blocks((ROOT / "docs" / page).read_text("utf-8")):
            if block.file_name:
                write_file(folder, block.file_name, "".join(f"{line}\n" for line in block.lines))
        return folder
