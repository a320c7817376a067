"""The Godot add-on, in the Godot that $GODOT names. The games are in godot/."""

# Presets: release

import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from playing import ADAPTERS, QUARRY
from smithy import HERE, Command, SmithyTest

from harness import ROOT

SOURCES = ADAPTERS / "godot"
VILLAGE = ROOT / "examples" / "village"
GODOT = os.environ.get("GODOT", "godot3-server")
IS_GODOT_3 = subprocess.run([GODOT, "--version"], capture_output=True).stdout.startswith(b"3.")
# Godot 3 cannot edit without a screen.
EDITOR_3 = ["xvfb-run", "-a", GODOT.removesuffix("-server"), "--audio-driver", "Dummy"]
SCENE = """[gd_scene load_steps=2 format=3]

[ext_resource type="Script" path="res://{script}.gd" id="1"]

[node name="Test" type="Node"]
script = ExtResource("1")
"""


class GodotTest(SmithyTest):
    def game(self, script: str, *options: str, **settings: object) -> Command:
        """Makes a project of the add-on, its example and the tests, and gives its command."""
        scratch = TemporaryDirectory(prefix="wits godot ")
        self.addCleanup(scratch.cleanup)
        project = Path(scratch.name, "4")
        shutil.copytree(SOURCES, project, ignore=shutil.ignore_patterns(".godot"))
        shutil.copytree(HERE / "godot", project / "tests")
        shutil.copytree(self.unpack("godot.md"), project / "manual")
        (project / "test.tscn").write_text(SCENE.format(script=script), "utf-8")
        if IS_GODOT_3:
            translator, project = project / "for_godot3.py", Path(scratch.name, "3")
            self.start(sys.executable, translator, project).finish()
        lines = [
            f"{name}={json.dumps(value, default=str, ensure_ascii=False)}"
            for name, value in ({"scenario": self.smithy} | settings).items()
        ]
        file = project / "project.godot"
        others = file.read_text("utf-8").split("[wits]")[0]
        file.write_text("\n".join([others, "[wits]", *lines, ""]), "utf-8")
        homes = [f"XDG_{use}_HOME={scratch.name}" for use in ("CACHE", "CONFIG", "DATA")]
        godot = EDITOR_3 if IS_GODOT_3 and "--editor" in options else [GODOT, "--headless"]
        return ["env", *homes, *godot, *options, "--path", project, "res://test.tscn"]

    def test_it_conforms(self) -> None:
        self.check_conformance(self.game("conform/main"))

    def test_skills_start_estimate_cancel_and_finish(self) -> None:
        self.play(self.game("tests/skills"))

    def test_percepts_arrive_as_they_were_given(self) -> None:
        self.play(self.game("tests/percepts"))

    def test_bodies_follow_their_nodes(self) -> None:
        self.play(self.game("tests/bodies"))

    def test_levels_of_detail_and_approvals(self) -> None:
        game = self.game("tests/detail", "--fixed-fps", "20", scenario=QUARRY, lockstep=True)
        self.check_quarry_story(self.play(game))

    def test_the_editor_gets_its_sliders_from_the_rule_files(self) -> None:
        self.play(self.game("tests/sliders", "--editor"))

    def test_the_game_outlives_a_stalled_and_a_restarted_wits(self) -> None:
        self.play_beside_a_node(self.game("tests/outage"))

    def test_a_wrong_token_is_reported(self) -> None:
        self.play_beside_a_node(self.game("tests/refusal"), token="let me in")

    def test_the_foragers_deliver_and_wits_ends_with_the_game(self) -> None:
        stats = self.smithy / "stats.json"
        example = ROOT / "examples" / "foragers"
        game = self.game(
            "tests/foragers", "--fixed-fps", "60", scenario=example, arguments=["--stats", stats]
        )
        output = self.play(game)
        for name in ("rational", "impulsive", "contrary"):
            self.assertRegex(output, rf"\[{name}-gatherer\] .* is home\.")
        self.assertNotIn("Wits: ", output)
        self.assertGreaterEqual(json.loads(stats.read_bytes())["scores"]["delivered"], 6)

    def test_the_village_is_played_by_its_keys(self) -> None:
        root = self.scratch()
        (root / "bridge").symlink_to(ROOT / "bridge")
        game = shutil.copytree(VILLAGE, root / "examples" / "village") / "godot"
        shutil.copy(HERE / "godot" / "game.gd", game)
        shutil.copy(HERE / "godot" / "village.gd", game / "driver.gd")
        (game / "test.tscn").write_text(SCENE.format(script="driver"), "utf-8")
        homes = [f"XDG_{use}_HOME={root}" for use in ("CACHE", "CONFIG", "DATA")]
        launch: Command = ["env", *homes, f"GODOT={GODOT}", sys.executable, game.parent / "play.py"]
        output = self.play([*launch, "--headless", "--fixed-fps", "60", "res://test.tscn"])
        self.assertNotRegex(output, r"SCRIPT ERROR|Wits: |\.clp:\d+:\d+: ")

    def test_a_launch_that_fails_says_why(self) -> None:
        self.check_a_mistake_is_reported(self.game("tests/bad_launch"))

    def test_a_missing_program_is_reported(self) -> None:
        output = self.play(self.game("tests/bad_launch"), WITS="/nowhere/wits")
        self.assertRegex(output, r"Wits: .*'/nowhere/wits'(.|\n)*wits/program")

    def test_npcs_may_be_ended_before_wits_answers(self) -> None:
        self.play(self.game("tests/early"))

    def test_minds_are_saved_loaded_and_reset(self) -> None:
        self.play(self.game("tests/saves", arguments=["--saves", self.smithy]))

    def test_the_godot_4_sources_satisfy_gdtoolkit(self) -> None:
        scripts = [path for path in SOURCES.rglob("*.gd") if path.parent.name != "godot3"]
        scripts += [*HERE.glob("godot/*.gd"), *ROOT.glob("bench/games/godot/*.gd")]
        scripts += VILLAGE.glob("godot/*.gd")
        for tool in (["gdtoolkit.linter"], ["gdtoolkit.formatter", "--check"]):
            self.start(sys.executable, "-m", *tool, *scripts).finish()

    def test_the_example_in_the_docs(self) -> None:
        game = self.game(
            "tests/manual", "--fixed-fps", "60", scenario=self.unpack("godot.md") / "guard.clp"
        )
        self.assertIn("guard: Be off!", self.play(game))


if __name__ == "__main__":
    unittest.main()
