"""A child process whose output a test waits for."""

import os
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

DEADLINE_SECONDS = float(os.environ.get("WITS_TEST_DEADLINE", "180"))


class Talker:
    """Keeps stdout and stderr together in `lines`. Call `kill` when done."""

    def __init__(self, command: Sequence[str | Path], variables: Mapping[str, str]) -> None:
        self.process = subprocess.Popen(
            command,
            env={**os.environ, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="backslashreplace",
        )
        self.lines: list[str] = []
        self.times: list[float] = []
        self.has_ended = False
        self.news = threading.Condition()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                with self.news:
                    self.times.append(time.perf_counter())
                    self.lines.append(line.rstrip("\n"))
                    self.news.notify_all()
        with self.news:
            self.has_ended = True
            self.news.notify_all()

    def having(self, piece: str) -> list[str]:
        return [line for line in self.lines if piece in line]

    def expect(self, piece: str, times: int = 1) -> str:
        """Waits until so many lines hold `piece`, and gives the last of them."""
        with self.news:
            self.news.wait_for(
                lambda: self.has_ended or len(self.having(piece)) >= times, DEADLINE_SECONDS
            )
            found = self.having(piece)
        if len(found) < times:
            raise AssertionError("\n".join([f"{piece!r} is not in:", *self.lines[-40:]]))
        return found[times - 1]

    def time_of(self, piece: str) -> float:
        """When the first line that holds `piece` came, by `perf_counter`."""
        return self.times[self.lines.index(self.expect(piece))]

    def say(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def finish(self) -> int:
        """Closes its stdin, and waits for its exit status."""
        assert self.process.stdin
        self.process.stdin.close()
        return self.wait()

    def wait(self) -> int:
        status = self.process.wait(DEADLINE_SECONDS)
        self.reader.join()
        return status

    def kill(self) -> None:
        self.process.kill()
        self.finish()
