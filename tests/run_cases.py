#!/usr/bin/env python3
"""Runs black-box cases against a wits binary. docs/contributing.md describes .case files."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, Failure, difference, execute, fits, lines_of, run_all, write_file

HEADING = re.compile(r"-- (.+) --")
KEYWORDS = {"args", "exit", "stdout", "stderr", "stderr has", "stderr lacks", "also split"}


@dataclass
class Case:
    title: str
    sections: list[tuple[str, list[str]]] = field(default_factory=list)

    def has(self, name: str) -> bool:
        return any(heading == name for heading, _ in self.sections)

    def text(self, name: str) -> str:
        return "".join("".join(body) for heading, body in self.sections if heading == name)

    def arguments(self) -> list[str]:
        if self.has("args"):
            return shlex.split(self.text("args"))
        return ["run", "scenario.yaml" if self.has("scenario.yaml") else "a.clp", "--fast"]


def read_cases(path: Path) -> Iterator[Case]:
    """A title without sections is a case too, so that it fails instead of vanishing."""
    case, titled = Case(f"{path}:1"), False
    with path.open(encoding="utf-8", newline="\n") as file:
        for number, line in enumerate(file, 1):
            if line.startswith("=== "):
                if titled or case.sections:
                    yield case
                case, titled = Case(f"{path}:{number}: {line[4:].strip()}"), True
            elif heading := HEADING.fullmatch(line.rstrip()):
                case.sections.append((heading[1], []))
            elif case.sections:
                case.sections[-1][1].append(line)
    yield case


def check_sections(case: Case) -> None:
    names = [name for name, _ in case.sections]
    if not names:
        raise Failure("it has no sections")
    for name in names:
        if name not in KEYWORDS and "." not in name:
            raise Failure(f"unknown section '{name}'")
        if names.count(name) > 1:
            raise Failure(f"the section '{name}' comes twice")


def grouped_by_npc(output: str) -> list[str]:
    return sorted(lines_of(output), key=lambda line: line.partition("]")[0])


def check_stderr(case: Case, stderr: str) -> None:
    for piece in filter(None, case.text("stderr has").split("\n")):
        if piece not in stderr:
            raise Failure(f"stderr should have {piece!r}:\n{stderr}")
    for piece in filter(None, case.text("stderr lacks").split("\n")):
        if piece in stderr:
            raise Failure(f"stderr should lack {piece!r}:\n{stderr}")
    wanted, got = lines_of(case.text("stderr")), lines_of(stderr)
    if case.has("stderr") and not fits(wanted, got):
        raise difference("stderr", wanted, got)


def write_files(case: Case, folder: Path) -> None:
    for name, _ in case.sections:
        if name not in KEYWORDS:
            write_file(folder, name, case.text(name))


def as_split(arguments: list[str]) -> list[str]:
    """The same run in real time, with a process for each brain and each body."""
    return ["up", *(each for each in arguments[1:] if each != "--fast"), "--split"]


def run_case(wits: Path, case: Case, *, split: bool = False) -> None:
    check_sections(case)
    with TemporaryDirectory(prefix="wits-case-") as scratch:
        write_files(case, Path(scratch))
        arguments = as_split(case.arguments()) if split else case.arguments()
        done = execute([wits, *arguments], Path(scratch))
    status = case.text("exit").strip() or "0"
    if str(done.returncode) != status:
        raise Failure(f"the exit status is {done.returncode}, not {status}:\n{done.stderr}")
    wanted, got = grouped_by_npc(case.text("stdout")), grouped_by_npc(done.stdout)
    if wanted != got:
        raise Failure(f"{difference('stdout', wanted, got)}\n{done.stderr}")
    check_stderr(case, done.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wits", type=Path)
    parser.add_argument("places", nargs="*", type=Path, help="files or folders (tests/cases)")
    parser.add_argument("--only", default="", help="the cases whose title or args hold this text")
    parser.add_argument("--split", action="store_true", help="those marked so, under wits up")
    asked = parser.parse_intermixed_args()
    cases = [
        case
        for place in asked.places or [ROOT / "tests" / "cases"]
        for path in (sorted(place.rglob("*.case")) if place.is_dir() else [place])
        for case in read_cases(path)
        if asked.only in case.title or asked.only in case.text("args")
        if not asked.split or case.has("also split")
    ]
    return run_all(cases, lambda case: run_case(asked.wits.resolve(), case, split=asked.split))


if __name__ == "__main__":
    sys.exit(main())
