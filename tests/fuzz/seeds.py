"""First inputs and dictionaries, drawn from the cases, the examples, the docs and the sources."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

from harness import ROOT
from run_cases import KEYWORDS, read_cases
from run_docs import read_blocks

Files = dict[str, str]
C_STRINGS = re.compile(r'(?:"(?:[^"\\\n]|\\.)*"\s*)+')
AUTHORS_FILES = (".clp", ".yaml", ".proto", ".pddl")
HELLO = '{"hello": 1, "lockstep": true, "steering": true, "actions": ["bite", "move-to"]}\n'
FIRST_FRAME = (
    '{"time": 1, "spawn": [{"npc": "wolf-7", "kind": "wolf"}, {"npc": "scout-1", "kind": "wolf"}],'
    ' "percepts": [{"npc": "*", "add": "sees", "slots": {"id": "r1", "tags": [1, "a"]}}]}\n'
)


def texts(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        yield from (path.read_text("utf-8") for path in sorted(ROOT.glob(pattern)))


def literals(*patterns: str) -> Iterator[str]:
    """The strings in C sources."""
    for source in texts(*patterns):
        for found in C_STRINGS.findall(source):
            joined = "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', found))
            yield re.sub(r"\\(.)", r"\1", joined.replace(r"\n", "\n"))


def blocks(*patterns: str) -> Iterator[str]:
    return ("\n".join(block.lines) for page in texts(*patterns) for block in read_blocks(page))


def sets_of_files() -> Iterator[Files]:
    for path in sorted(ROOT.glob("tests/cases/*/*.case")):
        for case in read_cases(path):
            yield {name: case.text(name) for name, _ in case.sections if name not in KEYWORDS}
    for path in sorted(ROOT.glob("examples/*/scenario.yaml")):
        found = (each for each in path.parent.iterdir() if each.suffix in AUTHORS_FILES)
        yield {each.name: each.read_text("utf-8") for each in sorted(found)}
    for page in texts("docs/*.md"):
        for block in read_blocks(page):
            if block.file_name.endswith(AUTHORS_FILES):
                yield {re.sub(r".*\.clp", "a.clp", block.file_name): "\n".join(block.lines) + "\n"}


def bundled(files: Files) -> str:
    return "".join(f"-- {name} --\n{content}" for name, content in files.items())


def bundles() -> Iterator[str]:
    return (bundled(files) for files in sets_of_files() if {"a.clp", "scenario.yaml"} & {*files})


def files_like(suffix: str) -> Iterator[str]:
    for files in sets_of_files():
        yield from (content for name, content in files.items() if name.endswith(suffix))


def scenarios() -> Iterator[str]:
    """With little in their rule files, so that it is the scenario that changes."""
    plain = "(use b2b)(defgoal g () (at-start))(defplan p (for (g)) => (do (move-to 3 4)))\n"
    found = [*files_like(".yaml"), *(each for each in blocks("docs/*.md") if "npcs:" in each)]
    for content in found:
        simple = re.sub(r"kb: *\[[^\]]*\]", "kb: [a.clp]", content)
        yield bundled({"scenario.yaml": simple.rstrip() + "\n", "a.clp": plain})


def records() -> Iterator[bytes]:
    for path in sorted(ROOT.glob("tests/saving/*/saved.db")):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as save:
            for row in save.execute("select * from save"):
                yield from (cell for cell in row if isinstance(cell, bytes))


def messages() -> Iterator[str]:
    found = [*literals("tests/runtime/message_test.c"), *blocks("docs/acl.md", "docs/outsiders.md")]
    return (each for each in found if each.startswith(("(", "<")))


def contents() -> Iterator[str]:
    for each in literals("tests/runtime/content_test.c", "tests/runtime/sl_test.c"):
        if each.startswith(("(", "<")):
            yield from (chr(act) + each for act in (2, 3, 13, 14, 15, 26, 30, 36, 38))


def batches() -> Iterator[str]:
    found = [*messages(), *literals("tests/runtime/wire_test.c")]
    return (each.replace("\n", "%0A") + "|" for each in found if each.startswith("("))


def frames() -> Iterator[str]:
    page = next(texts("docs/bridge.md"))
    items = re.findall(r'`(\{"[^`]*\})`', page.replace("N,", '"smith",').replace("NAME", '"sees"'))
    keys = {*re.findall(r"^\| `(\w+)` \| `[{\"]", page, re.MULTILINE)}
    for _, similar in groupby(items, lambda item: item.split('"')[1]):
        listed = ", ".join(each.replace("...", "") for each in similar)
        for key in sorted(keys):
            yield f'{HELLO}{FIRST_FRAME}{{"time": 2, "{key}": [{listed}]}}\n{{"time": 9}}\n'
    for keeping in re.findall(r'^\| `("\w+": [^`]+)`', page, re.MULTILINE):
        yield f'{HELLO}{FIRST_FRAME}{{"save": "slot 1"}}\n{{{keeping}}}\n{{}}\n\n{HELLO}{{}}\n'


def scripts() -> Iterator[str]:
    yield from files_like(".proto")
    yield from (part for whole in texts("kb/*.proto") for part in whole.split("\n\n"))
    for each in literals("tests/runtime/proto_test.c", "tests/runtime/crowd_test.c"):
        if each.startswith("("):
            yield each if "(def " in each else f"(def a () {each})"


def puzzles() -> Iterator[str]:
    for files in sets_of_files():
        if {"d.pddl", "p.pddl"} <= {*files}:
            yield files["d.pddl"] + files["p.pddl"]


@dataclass(frozen=True)
class Target:
    seeds: Callable[[], Iterable[str | bytes]]
    sources: list[str]  # whose strings make its dictionary
    longest: int = 4096

    def words(self) -> list[str]:
        return sorted({w for w in literals(*self.sources) if re.fullmatch(r"[!#-\[\]-~]{2,40}", w)})


TARGETS = {
    "rules": Target(bundles, ["agents/brain/[cflt]*/*.c"], 6000),
    "scenarios": Target(scenarios, ["app/*.c", "bridge/sandbox/load_*.c"]),
    "saves": Target(bundles, ["agents/brain/keeping/*.c", "**/*saving.c"], 24000),
    "records": Target(records, []),
    "acl": Target(messages, ["runtime/acl.c", "runtime/fipa/*.c"]),
    "content": Target(contents, ["runtime/fipa/*.[ch]"]),
    "batches": Target(batches, ["runtime/acl.c", "runtime/platform/wire.c", "runtime/fipa/s*.c"]),
    "bridge": Target(frames, ["bridge/protocol/*.c", "tests/fuzz/bridge.c"]),
    "pddl": Target(puzzles, ["runtime/pddl/*.c"]),
    "proto": Target(scripts, ["runtime/proto/*.c"]),
}
