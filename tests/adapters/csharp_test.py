"""The C# library, under Mono. The games are in csharp/."""

# Presets: release

import json
import re
import struct
import subprocess
import unittest
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from playing import ADAPTERS, QUARRY, WITS
from smithy import HERE, Command, SmithyTest

SOURCES = ADAPTERS / "csharp"
PACKAGE = SOURCES / "package"


def compile_to(target: Path, sources: Iterable[Path], *libraries: Path) -> Path:
    options = ["-langversion:7.2", "-optimize+", "-warnaserror", f"-out:{target}"]
    options += ["-target:library"] * (target.suffix == ".dll")
    options += [f"-r:{library}" for library in libraries]
    subprocess.run(["mcs", *options, *sources], check=True)
    return target


class CsharpTest(SmithyTest):
    library: Path
    games: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.library = compile_to(Path(scratch.name, "Wits.dll"), PACKAGE.glob("Runtime/*.cs"))
        sources = [*HERE.glob("csharp/*.cs"), *PACKAGE.glob("Unity/*.cs")]
        cls.games = compile_to(Path(scratch.name, "games.exe"), sources, cls.library)

    def game(self, name: str) -> Command:
        return ["mono", self.games, name, self.smithy]

    def program(self, sources: Iterable[Path]) -> Command:
        return ["mono", compile_to(self.library.with_name("game.exe"), sources, self.library)]

    def test_it_conforms(self) -> None:
        self.check_conformance(self.program(SOURCES.glob("conform/*.cs")))

    def test_skills_start_estimate_cancel_and_finish(self) -> None:
        self.play(self.game("Skills"))

    def test_one_skill_or_handler_that_throws_harms_no_other(self) -> None:
        self.play(self.game("Faults"))

    def test_percepts_arrive_as_they_were_given(self) -> None:
        self.play(self.game("Percepts"))

    def test_any_number_comes_back_the_same(self) -> None:
        lines = self.play(self.game("Numbers")).splitlines()
        rows = [json.loads(line) for line in lines if line.startswith("[")]
        self.assertEqual(len(rows), 20_000)
        for bits, double, single in rows:
            self.assertEqual(struct.pack("d", double), struct.pack("q", bits))
            self.assertEqual(struct.pack("f", single), struct.pack("f", double))

    def test_reporting_makes_no_garbage(self) -> None:
        self.play(self.game("Garbage"))

    def test_bodies_take_over_or_spawn(self) -> None:
        self.play(self.game("Bodies"))

    def test_npcs_may_be_ended_before_wits_answers(self) -> None:
        self.play(self.game("Early"))

    def test_minds_are_saved_loaded_and_reset(self) -> None:
        self.play(self.game("Saves"))

    def test_the_unity_components_on_a_stand_in_for_unity(self) -> None:
        self.play(self.game("Components"))

    def test_levels_of_detail_and_approvals(self) -> None:
        self.check_quarry_story(self.play(["mono", self.games, "Detail", QUARRY]))

    def test_the_game_outlives_a_stalled_and_a_restarted_wits(self) -> None:
        self.play_beside_a_node(self.game("Outage"))

    def test_a_wrong_token_is_reported(self) -> None:
        self.play_beside_a_node(self.game("Refusal"), token="let me in")

    def test_a_launch_that_fails_says_why(self) -> None:
        missing = self.play(self.game("BadLaunch"), WITS=str(self.smithy / "nothing"))
        self.assertIn("cannot start", missing)
        self.check_a_mistake_is_reported(self.game("BadLaunch"))

    def test_the_example_in_the_docs(self) -> None:
        folder = self.unpack("csharp.md")
        output = self.start(*self.program([folder / "Program.cs"]), folder=folder).finish()
        self.assertEqual(output, "guard, at 3: Be off!\n")

    def test_unity_would_import_every_file_of_the_package(self) -> None:
        assets = [path for path in PACKAGE.rglob("*") if path.suffix != ".meta"]
        metas = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.meta")}
        self.assertEqual(set(metas), {path.with_name(path.name + ".meta") for path in assets})
        guids = {re.findall(r"^guid: ([0-9a-f]{32})$", text, re.M)[0] for text in metas.values()}
        self.assertEqual(len(guids), len(assets))

    def test_both_packages_have_the_version_of_wits(self) -> None:
        version = self.start(WITS, "--version").finish().split()[1]
        self.assertEqual(json.loads((PACKAGE / "package.json").read_bytes())["version"], version)
        self.assertEqual(ElementTree.parse(SOURCES / "Wits.csproj").findtext("*/Version"), version)


if __name__ == "__main__":
    unittest.main()
