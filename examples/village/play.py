#!/usr/bin/env python3
"""Puts the game and the Wits add-on together in a folder, and starts Godot, or $GODOT, on it."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

GAME = Path(__file__).resolve().parent / "godot"
ADAPTER = GAME.parents[2] / "bridge" / "adapters" / "godot"


def assemble(godot: str, project: Path) -> None:
    version = subprocess.run([godot, "--version"], capture_output=True, check=False).stdout
    if version.startswith(b"3."):
        translate = [sys.executable, ADAPTER / "for_godot3.py", "--project", GAME, project]
        subprocess.run(list(map(str, translate)), check=True)
        return
    shutil.copytree(GAME, project)
    shutil.copytree(ADAPTER / "addons", project / "addons")
    settings = project / "project.godot"
    text = settings.read_text("utf-8").replace("res://..", GAME.parent.as_posix())
    settings.write_text(text, "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to Godot.")
    _, options = parser.parse_known_args()
    godot = os.environ.get("GODOT") or shutil.which("godot") or "godot3"
    if not shutil.which(godot):
        parser.error(f"there is no program '{godot}'; install Godot, or name it in $GODOT")
    with TemporaryDirectory(prefix="wits-village-") as folder:
        project = Path(folder, "village")
        assemble(godot, project)
        return subprocess.run([godot, "--path", str(project), *options], check=False).returncode


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(main())
