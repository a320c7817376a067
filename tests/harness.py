"""What the black-box runners share."""

import os
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import unified_diff
from pathlib import Path
from typing import Protocol, TypeVar

ROOT = Path(__file__).resolve().parents[1]
TIME_LIMIT_SECONDS = 120
MOST_SHOWN_LINES = 40


class Failure(Exception):
    """A test did not pass. The message says why."""


class Titled(Protocol):
    @property
    def title(self) -> str: ...


Test = TypeVar("Test", bound=Titled)


def execute(
    command: Sequence[str | Path], folder: Path, *, merge: bool = False
) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end. With `merge`, stdout holds stderr too."""
    try:
        return subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge else subprocess.PIPE,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"it did not end within {TIME_LIMIT_SECONDS} s") from None


def write_file(folder: Path, name: str, content: str) -> None:
    path = folder / name
    if folder.resolve() not in path.resolve().parents:
        raise Failure(f"the file '{name}' would lie outside the scratch folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode())


def lines_of(output: str) -> list[str]:
    """Without spaces at the ends of lines, or blank lines at the end."""
    return [line.rstrip() for line in output.rstrip().split("\n")] if output.strip() else []


def fits(wanted: Sequence[str], got: Sequence[str]) -> bool:
    """Whether the lines are equal, where a wanted line `...` stands for any number of lines."""
    reached = {0}
    for line in wanted:
        if line == "..." and reached:
            reached = set(range(min(reached), len(got) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(got) and got[at] == line}
    return len(got) in reached


def difference(what: str, wanted: Sequence[str], got: Sequence[str]) -> Failure:
    changes = list(unified_diff(wanted, got, lineterm=""))[2:]
    return Failure("\n".join([f"{what} differs (- wanted, + got):", *changes]))


def run_all(tests: Sequence[Test], run: Callable[[Test], None], *, per_core: int = 1) -> int:
    """Runs the tests in parallel, prints the failures and the totals, and gives the exit status."""

    def attempt(test: Test) -> str:
        try:
            run(test)
        except Failure as failure:
            reason = str(failure).split("\n")[:MOST_SHOWN_LINES]
            return "\n    ".join([f"FAIL {test.title}", *reason])
        return ""

    with ThreadPoolExecutor(per_core * (os.cpu_count() or 1)) as pool:
        failures = [report for report in pool.map(attempt, tests) if report]
    print(*failures, f"{len(tests) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 0 if tests and not failures else 1
