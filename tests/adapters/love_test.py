"""The LÖVE adapter in real LÖVE, against `wits conform` and a real node."""

# Presets: release

import shutil
import socket
import unittest
from pathlib import Path

from playing import ADAPTERS, QUARRY, VILLAGE, WITS, AdapterTest

from harness import ROOT

LOVE = ADAPTERS / "love"

VILLAGE_STORY = """\
offer leave true
latin true
error a stone
price 12
stumble error
error the pose of tim is not finite
report 0.25 3.5 1
heard bell
cancel tim
reborn true
cancel smith
roam cancelled
steer tim 1.5 -2
long 1048576
stop smith runaway
vanish smith
saved one
cancel ada
vanish ada
loaded true 4
cancel ada
vanish ada
reset 0 smith true
"""


def install(game: Path) -> Path:
    """Adds the adapter, and leaves out the window."""
    shutil.copytree(LOVE / "wits", game / "wits")
    shutil.copy(LOVE / "conform" / "conf.lua", game)
    return game


class LoveTest(AdapterTest):
    def test_it_conforms(self) -> None:
        report = self.start(WITS, "conform", "--", "love", LOVE / "conform").finish()
        self.assertIn(" 0 failed, 0 not checked", report)

    def test_every_list_reaches_a_launched_node_and_comes_back(self) -> None:
        game = install(shutil.copytree(VILLAGE, self.scratch() / "village"))
        output = self.start("love", game).finish().splitlines(keepends=True)
        self.assertEqual("".join(line[2:] for line in output if line[:2] == "> "), VILLAGE_STORY)

    def test_levels_of_detail_and_approvals(self) -> None:
        game = install(shutil.copytree(QUARRY, self.scratch() / "quarry"))
        self.check_quarry_story(self.start("love", game).finish())

    def test_the_game_of_the_docs_plays_and_its_node_ends_with_it(self) -> None:
        folder = install(self.unpack("love.md"))
        game = self.start("love", folder)
        game.await_line((folder / "main.out").read_text("utf-8").strip())
        game.process.terminate()
        game.finish()

    def test_a_node_ends_with_a_game_that_never_played(self) -> None:
        folder = install(self.unpack("love.md"))
        with (folder / "main.lua").open("a") as main:
            main.write("love.quit = nil love.event.quit()")
        self.assertIn("listening on", self.start("love", folder).finish())

    def test_percepts_that_are_dropped_for_want_of_a_node_are_reported(self) -> None:
        folder = install(self.scratch())
        (folder / "lib").mkdir()
        (folder / "wits").rename(folder / "lib" / "wits")  # it works from any folder
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            (folder / "main.lua").write_text(
                f"""local wits = require("lib.wits").connect("{unheard.getsockname()[1]}")
                wits.onError = print
                for n = 0, 200000 do wits:add("ann", "tick", {{ n = n }}) end
                wits:update(0)
                love.event.quit()"""
            )
            self.assertIn("the oldest are dropped", self.start("love", folder).finish())

    def test_the_smallest_adapter_of_the_guide_works(self) -> None:
        folder = install(self.unpack("adapters.md"))
        node, address = self.serve(folder / "greeter.clp", "--tcp", "0", "--exit-with-engine")
        self.start("love", folder, WITS_ADDRESS=address).finish()
        self.assertIn((folder / "main.out").read_text("utf-8"), node.finish())

    def test_a_guard_of_the_example_catches_the_thief(self) -> None:
        game = self.start("xvfb-run", "-a", "love", ROOT / "examples" / "love")
        game.await_line("] Got you.")
        self.assertEqual([line for line in game.lines if "rror" in line and "XDG" not in line], [])

    def test_the_squads_of_deploy_are_steered_to_their_places(self) -> None:
        game = self.start("xvfb-run", "-a", "love", ROOT / "examples" / "deploy" / "love", "100")
        reports = {game.await_line("is in place").partition("] ")[2] for _ in range(3)}
        self.assertEqual(reports, {f"Squad {squad} is in place." for squad in range(3)})
        self.assertEqual([line for line in game.lines if "rror" in line and "XDG" not in line], [])


if __name__ == "__main__":
    unittest.main()
