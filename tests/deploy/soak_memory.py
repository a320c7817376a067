"""The resident memory of the soak's nodes, and the size of their saves."""

import sqlite3
import subprocess
import time
from collections import defaultdict
from contextlib import closing, suppress
from statistics import median

MOST_GROWTH = 1.05
MOST_SAVE_GROWTH = 1.5
Series = list[tuple[float, int]]


def lines_of(*command: str) -> list[str]:
    """None while the container is down."""
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()


def size_of_save(container: str) -> int | None:
    """Of what it holds. The file keeps the size of the longest backlog that it has ever held."""
    command = ("docker", "exec", container, "cat", "/state/save.db")
    copy = subprocess.run(command, capture_output=True, check=False)
    if copy.returncode:
        return None
    with closing(sqlite3.connect(":memory:")) as save, suppress(sqlite3.DatabaseError):
        save.deserialize(copy.stdout)
        return int(save.execute("SELECT total(length(records)) FROM save").fetchone()[0])
    return None  # it was copied in the middle of a save


def last_thirds(series: Series) -> tuple[list[int], list[int]]:
    """In the first third, a process fills its caches."""
    third = max(len(series) // 3, 1)
    sizes = [size for _, size in series]
    return sizes[-2 * third : -third] or sizes, sizes[-third:]


class Gauge:
    def __init__(self, containers: dict[str, str]) -> None:
        self.containers = containers
        self.lives: dict[str, dict[str, Series]] = {name: defaultdict(list) for name in containers}
        self.saves: dict[str, Series] = {name: [] for name in containers}

    def read(self) -> None:
        for name, container in self.containers.items():
            for line in lines_of("docker", "top", container, "-o", "pid,rss,args")[1:]:
                process, kib, command = line.split(maxsplit=2)
                if command.startswith("wits run"):
                    self.lives[name][process].append((time.monotonic(), int(kib)))
            if size := size_of_save(container):
                self.saves[name].append((time.monotonic(), size))

    def judge(self) -> dict[str, tuple[bool, str]]:
        findings = {}
        for name, lives in self.lives.items():
            longest = max(lives.values(), key=lambda life: life[-1][0] - life[0][0])
            minutes = (longest[-1][0] - longest[0][0]) / 60
            before, after = (median(third) for third in last_thirds(longest))
            findings[f"the memory of {name} is flat"] = (
                after <= before * MOST_GROWTH,
                f"{before:.0f} KiB, then {after:.0f} KiB, in a life of {minutes:.1f} min",
            )
            # A backlog comes and goes, but a leak would raise the least.
            before, after = map(min, last_thirds(self.saves[name]))
            findings[f"the save of {name} is flat"] = (
                after <= before * MOST_SAVE_GROWTH,
                f"at least {before} bytes, then {after}",
            )
        return findings
