"""Runs `wits run` on a generated scenario and watches the process. Linux only."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from model import BenchError, Setup

DONE = b"] done\n"
QUOTED_ERROR_LINES = 5


@dataclass(frozen=True)
class Usage:
    wall_seconds: float
    cpu_seconds: float  # user and system, all threads


class Child:
    """A running wits, as `launch` gives it."""

    def __init__(self, command: Sequence[str], errors: Path, timeout: float) -> None:
        self.output: list[bytes] = []
        self._errors = errors
        self._timed_out = False
        with errors.open("wb") as stderr:
            self._started = time.perf_counter()
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr
            )
        assert self._process.stdout is not None
        self._stdout = self._process.stdout
        self.pid = self._process.pid
        self._proc = Path("/proc", str(self.pid))
        self._watchdog = threading.Timer(timeout, self._time_out)
        self._watchdog.start()

    def lines(self) -> Iterator[str]:
        """Each line of its output, as it comes."""
        yield from map(bytes.decode, self._stdout)

    def await_done(self, npcs: int) -> float:
        """Gives the seconds from the launch to the last of that many `done` lines."""
        seen = 0
        for line in self._stdout:
            self.output.append(line)
            seen += line.endswith(DONE)
            if seen == npcs:
                return time.perf_counter() - self._started
        self.finish()
        raise self._failure(f"ended after {seen} of {npcs} `done` lines")

    def memory_mib(self, field: str) -> float:
        """Reads VmRSS (resident now) or VmHWM (its peak)."""
        for line in (self._proc / "status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) / 1024
        self.finish()  # only a process that has ended lacks these fields
        raise self._failure("ended while it was being measured")

    def cpu_seconds(self) -> float:
        """Sums the live threads' run times, which are far finer than clock ticks."""
        threads = self._proc.glob("task/*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def interrupt(self) -> None:
        self._signal(signal.SIGINT)

    def finish(self) -> Usage:
        """Reads the rest of the output and waits for a clean exit."""
        self.output.extend(self._stdout)
        # Stop the watchdog before reaping the child, which frees its id for reuse.
        os.waitid(os.P_PID, self._process.pid, os.WEXITED | os.WNOWAIT)
        wall_seconds = time.perf_counter() - self._started
        self._stop_watchdog()
        _, status, usage = os.wait4(self._process.pid, 0)
        code = self._process.returncode = os.waitstatus_to_exitcode(status)
        if self._timed_out:
            raise self._failure(f"did not finish in {self._watchdog.interval:g} s")
        if code < 0:
            raise self._failure(f"was ended by a signal: {signal.strsignal(-code)}")
        if code > 0:
            raise self._failure(f"exited with status {code}")
        return Usage(wall_seconds, usage.ru_utime + usage.ru_stime)

    def check_done(self, npcs: int) -> None:
        """After `finish`: exactly that many NPCs must have printed one `done` each."""
        lines = [line for line in self.output if line.endswith(DONE)]
        if not len(lines) == len(set(lines)) == npcs:
            raise self._failure(
                f"printed {len(lines)} `done` lines from {len(set(lines))} NPCs; "
                f"expected one each from {npcs}"
            )

    def close(self) -> None:
        self._stop_watchdog()
        self._process.kill()
        self._process.wait()
        self._stdout.close()

    def _signal(self, number: signal.Signals) -> None:
        # Popen.send_signal may reap the child, and its rusage would be lost.
        os.kill(self._process.pid, number)

    def _time_out(self) -> None:
        self._timed_out = True
        self._signal(signal.SIGKILL)

    def _stop_watchdog(self) -> None:
        self._watchdog.cancel()
        self._watchdog.join()

    def _failure(self, what: str) -> BenchError:
        said = self._errors.read_text(errors="replace").splitlines()
        return BenchError("\n".join([f"wits {what}", *said[:QUOTED_ERROR_LINES]]))


@contextmanager
def launch(
    setup: Setup,
    scenario: Mapping[str, object],
    *options: str,
    timeout: float = 120,
    command: str = "run",
) -> Iterator[Child]:
    """Starts wits, and kills it after `timeout` seconds or on leaving the block."""
    path = setup.scratch / "scenario.yaml"
    # JSON is YAML, and the standard library can write it.
    path.write_text(json.dumps(scenario, ensure_ascii=False, indent=2), "utf-8")
    words = [str(setup.wits), command, str(path), *options]
    child = Child(words, setup.scratch / "stderr", timeout)
    try:
        yield child
    finally:
        child.close()
