#!/usr/bin/env python3
"""Fuzzes one target, or each in turn. Its corpus and its findings stay beside the fuzzer."""

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from seeds import TARGETS

PROGRESS = re.compile(r"^#(\d+)\s+\w+\s+cov: (\d+)", re.MULTILINE)


def sow(name: str, folder: Path) -> None:
    target = TARGETS[name]
    for part in ("corpus", "found"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for seed in target.seeds():
        content = seed.encode() if isinstance(seed, str) else seed
        if len(content) <= target.longest:
            (folder / "corpus" / sha256(content).hexdigest()).write_bytes(content)
    words = [*target.words(), "\\xEF\\xBB\\xBF", "\\x0D\\x0A"]
    (folder / "words").write_text("".join(f'"{word}"\n' for word in words), "utf-8")


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def fuzz(fuzzer: Path, name: str, seconds: int) -> bool:
    folder = fuzzer.parent / "targets" / name
    sow(name, folder)
    options = {
        "max_total_time": seconds,
        "max_len": TARGETS[name].longest,
        "dict": folder / "words",
        "artifact_prefix": f"{folder}/found/",
        "mutate_depth": 3,
        "timeout": 60,
        "rss_limit_mb": 4096,
    }
    command = [
        str(fuzzer),
        f"{folder}/corpus",
        *(f"-{key}={value}" for key, value in options.items()),
    ]
    began, spent = time.monotonic(), cpu_seconds()
    with TemporaryDirectory(prefix="wits-fuzz-") as scratch, (folder / "log").open("wb") as log:
        environment = {
            "UBSAN_OPTIONS": "print_stacktrace=1",
            **os.environ,
            "WITS_FUZZ_TARGET": name,
        }
        done = subprocess.run(command, cwd=scratch, env=environment, stderr=log, check=False)
    inputs, edges = [(0, 0), *PROGRESS.findall((folder / "log").read_text("utf-8", "replace"))][-1]
    print(
        f"{name}: {inputs} inputs reached {edges} edges in {time.monotonic() - began:.0f} s, "
        f"{cpu_seconds() - spent:.0f} s of CPU; "
        + (f"see the end of {folder / 'log'}" if done.returncode else "nothing broke"),
        flush=True,
    )
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("target", nargs="?", default="all", choices=["all", *TARGETS])
    parser.add_argument("seconds", nargs="?", type=int, default=600, help="for each (600)")
    asked = parser.parse_args()
    names = TARGETS if asked.target == "all" else [asked.target]
    failed = [name for name in names if not fuzz(asked.fuzzer.resolve(), name, asked.seconds)]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
