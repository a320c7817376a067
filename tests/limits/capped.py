"""Runs the command under a cap on its memory and its CPU time."""

import os
import shlex
import socket
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import TIME_LIMIT_SECONDS, Failure, execute, write_file

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
LONGEST_COMPLAINT = 20 * KIB
Done = subprocess.CompletedProcess[str]


@dataclass(frozen=True)
class Job:
    arguments: str
    files: dict[str, str]
    success: str  # a piece of its output when nothing is refused
    frames: tuple[str, ...] = ()  # that an engine sends it, whose answers count as output
    earlier: "Job | None" = None  # runs first, in the same folder


@dataclass(frozen=True)
class Cap:
    seconds: int = 5
    memory: int = 512 * MIB

    def command(self) -> list[str]:
        return ["prlimit", f"--as={self.memory}", f"--cpu={self.seconds}", os.environ["WITS"]]


def expect(piece: str, output: str, when: str) -> None:
    if piece not in output:
        raise Failure(f"{when}, the output lacks {piece!r}:\n{output[-600:]}")


def converse(command: list[str], folder: Path, frames: tuple[str, ...]) -> Done:
    command = [*command, "--tcp", "0", "--exit-with-engine"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as wits:
        assert wits.stderr
        address = ("127.0.0.1", int(wits.stderr.readline().rpartition(":")[2]))
        with socket.create_connection(address, TIME_LIMIT_SECONDS) as engine:
            engine.sendall("".join(f"{frame}\n" for frame in frames).encode())
            with engine.makefile() as lines:
                answers = "".join(lines.readline() for _ in frames)
        complaints = wits.stderr.read()
    return subprocess.CompletedProcess(command, wits.returncode, answers, complaints)


def run_in(folder: Path, job: Job, cap: Cap) -> Done:
    if job.earlier:
        run_in(folder, job.earlier, cap)
    for name, content in job.files.items():
        write_file(folder, name, content)
    command = [*cap.command(), *shlex.split(job.arguments)]
    return converse(command, folder, job.frames) if job.frames else execute(command, folder)


def run(job: Job, cap: Cap) -> str:
    """Gives its output, unless it crashes or passes the cap."""
    with TemporaryDirectory(prefix="wits-limit-") as scratch:
        done = run_in(Path(scratch), job, cap)
    if done.returncode not in (0, 1, 2):
        raise Failure(f"it ended with {done.returncode} under {cap}:\n{done.stderr[-600:]}")
    if len(done.stderr) > LONGEST_COMPLAINT:
        raise Failure(f"it complained for {len(done.stderr)} characters:\n{done.stderr[:600]}")
    return done.stdout + done.stderr


def each(pattern: str, count: int, between: str = " ") -> str:
    """So many copies, with # for the number of each."""
    return between.join(pattern.replace("#", str(number)) for number in range(count))


def nested(opening: str, core: str, closing: str, depth: int) -> str:
    return opening * depth + core + closing * depth


def padded(source: str, size: int, filler: str = " ") -> str:
    return source + filler * (size - len(source))


def plan(steps: str, goal: str = "go") -> str:
    """Prints "done", or "failed" and the reason."""
    return (
        f"(defgoal {goal} () (at-start))\n"
        f'(defplan {goal} (for ({goal})) => {steps}\n (printout t "done" crlf))\n'
        f'(defplan {goal}-failed (for ({goal})) => (printout t "failed " (failure-reason) crlf))\n'
    )


def scenario(content: str, files: Iterable[tuple[str, str]] = (), success: str = "done") -> Job:
    given = {"scenario.yaml": content, "a.clp": plan(""), **dict(files)}
    return Job("run scenario.yaml --fast --workers 1", given, success)


def rules(source: str, files: Iterable[tuple[str, str]] = (), success: str = "done") -> Job:
    return Job("run a.clp --fast --workers 1", {"a.clp": source, **dict(files)}, success)
