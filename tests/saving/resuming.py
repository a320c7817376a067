"""Runs a scenario in one go, and again in pieces, each resuming from the last one's save."""

import json
import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness import ROOT, Failure, difference, execute, write_file
from run_cases import KEYWORDS, Case, read_cases

TRACE, LONGEST_TRACE = "piece.jsonl", 200_000
PICTURES = ("terrain", "scene")  # in a trace, but no events
OWN_OPTIONS = {"--trace", "--stats", "--state", "--rounds", "--node", "--tcp", "--zmq"}


@dataclass(frozen=True)
class Subject:
    title: str
    files: dict[str, str]
    arguments: list[str]  # without --for
    seconds: Decimal | None
    seed: int
    is_thorough: bool = True  # it stops twice, and its trace is compared as well as its counters
    audits: int = 0  # about so many saves of changes are made, audited, and resumed from


@dataclass(frozen=True)
class Piece:
    status: int
    stdout: str
    trace: list[str]
    stats: Any


def subject_of(case: Case, seed: int) -> Subject | None:
    """None unless it is a run whose outcome does not depend on the wall clock."""
    arguments, seconds = case.arguments(), None
    if (
        arguments[:1] != ["run"]
        or "--fast" not in arguments
        or OWN_OPTIONS & {argument.partition("=")[0] for argument in arguments}
        or case.text("exit").strip() == "2"
    ):
        return None
    arguments = [
        part for each in arguments for part in each.replace("--for=", "--for\0").split("\0")
    ]
    if "--for" in arguments:
        at = arguments.index("--for")
        seconds = Decimal(arguments[at + 1])
        del arguments[at : at + 2]
    files = {name: case.text(name) for name, _ in case.sections if name not in KEYWORDS}
    return Subject(case.title, files, arguments, seconds, seed)


def cases(folder: Path, seed: int) -> Iterator[Subject]:
    for path in sorted(folder.rglob("*.case")):
        yield from filter(None, (subject_of(case, seed) for case in read_cases(path)))


def examples(seed: int) -> Iterator[Subject]:
    for path in sorted(ROOT.glob("examples/*/scenario.yaml")):
        arguments = ["run", str(path), "--fast", "--seed", str(seed)]
        yield Subject(str(path), {}, arguments, Decimal(200), seed)


def run(folder: Path, arguments: Sequence[str], seconds: Decimal | None, audit: int = 0) -> Piece:
    limit = [] if seconds is None else ["--for", f"{seconds:f}"]
    reports = ["--stats", "piece.json"]
    done = execute(
        ["env", f"WITS_AUDIT_SAVES={audit}", os.environ["WITS"], *arguments, *limit, *reports],
        folder,
    )
    if done.returncode not in (0, 1) or "Sanitizer" in done.stderr or "wits: cannot" in done.stderr:
        raise Failure(f"{[*arguments, *limit]} ended with {done.returncode}:\n{done.stderr}")
    trace = folder / TRACE
    lines = trace.read_text("utf-8", "backslashreplace").split("\n") if trace.exists() else []
    return Piece(
        done.returncode,
        done.stdout,
        [line for line in lines if line and json.loads(line)["event"] not in PICTURES],
        json.loads((folder / "piece.json").read_bytes(), parse_float=Decimal),
    )


def run_in_pieces(folder: Path, subject: Subject, whole: Piece) -> list[Piece]:
    """Each stop comes after some round or, now and then, at some time between two."""
    dice = random.Random(f"{subject.seed} {subject.arguments} {subject.files}")
    arguments = [*subject.arguments, "--state", "saved.db"]
    pieces: list[Piece] = []
    rounds, now = whole.stats["counters"]["rounds"], Decimal(0)
    audit = 1 + int(rounds / subject.audits * dice.uniform(0.5, 1.5)) if subject.audits else 0
    for _ in range(2 if subject.is_thorough else 1):
        left = None if subject.seconds is None else subject.seconds - now
        milliseconds = int((whole.stats["game_seconds"] - now) * 1000)
        if milliseconds > 1 and dice.random() < 0.25:
            pieces.append(
                run(folder, arguments, Decimal(dice.randrange(milliseconds)) / 1000, audit)
            )
        elif rounds > 1:
            pieces.append(
                run(folder, [*arguments, f"--rounds={dice.randrange(1, rounds)}"], left, audit)
            )
        elif not pieces:
            pieces.append(run(folder, [*arguments, "--rounds=0"], left, audit))
        else:
            break
        rounds -= pieces[-1].stats["counters"]["rounds"]
        now = pieces[-1].stats["game_seconds"]
    left = None if subject.seconds is None else subject.seconds - now
    return [*pieces, run(folder, arguments, left, audit)]


def summary(pieces: Sequence[Piece]) -> list[str]:
    last = pieces[-1].stats
    counters = sorted(set(last["counters"]) - {"parallel-rounds"})
    return [
        *(line for piece in pieces for line in piece.trace),
        *"".join(piece.stdout for piece in pieces).split("\n"),
        *(f"{name} {sum(piece.stats['counters'][name] for piece in pieces)}" for name in counters),
        f"{max(piece.status for piece in pieces)} {last['game_seconds']} {last['scores']}",
    ]


def check(subject: Subject) -> None:
    with TemporaryDirectory(prefix="wits-resume-") as scratch:
        folder = Path(scratch)
        for name, content in subject.files.items():
            write_file(folder, name, content)
        whole = run(folder, subject.arguments, subject.seconds)
        if subject.is_thorough and sum(whole.stats["counters"].values()) < LONGEST_TRACE:
            subject = replace(subject, arguments=[*subject.arguments, "--trace", TRACE])
            whole = run(folder, subject.arguments, subject.seconds)
        pieces = run_in_pieces(folder, subject, whole)
    stops = [(piece.stats["counters"]["rounds"], piece.stats["game_seconds"]) for piece in pieces]
    wanted, got = summary([whole]), summary(pieces)
    if wanted != got:
        same = next(
            at for at, pair in enumerate(zip(wanted, got, strict=False)) if len({*pair}) > 1
        )
        near = slice(max(same - 3, 0), same + 10)
        raise difference(f"with seed {subject.seed} and {stops}, the run", wanted[near], got[near])
