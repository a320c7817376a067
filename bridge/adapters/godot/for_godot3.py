#!/usr/bin/env python3
"""Writes a project again for Godot 3, with the add-on: the one in this folder, or another.

The sources are written for Godot 4, in a part of GDScript that the rules below turn into Godot 3's.
A script that they cannot turn has a twin of the same name, in its project's godot3/.
"""

import argparse
import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
Rules = list[tuple[str, str]]

RENAMED = {
    "Array[Dictionary]": "Array",
    "JSON.parse_string": "parse_json",
    "JSON.stringify": "JSON.print",
    "NOTIFICATION_APPLICATION_FOCUS_IN": "MainLoop.NOTIFICATION_WM_FOCUS_IN",
    "Node3D": "Spatial",
    "PROCESS_MODE_ALWAYS": "PAUSE_MODE_PROCESS",
    "PROCESS_MODE_PAUSABLE": "PAUSE_MODE_STOP",
    "PROPERTY_HINT_ENUM_SUGGESTION": "PROPERTY_HINT_ENUM",
    "RefCounted": "Reference",
    "TYPE_FLOAT": "TYPE_REAL",
    "Time.get_ticks_msec": "OS.get_ticks_msec",
    "Time.get_ticks_usec": "OS.get_ticks_usec",
    "_disable_plugin": "disable_plugin",
    "_enable_plugin": "enable_plugin",
    "_peer.poll": "_peer.get_status",
    "_property_can_revert": "property_can_revert",
    "_property_get_revert": "property_get_revert",
    "deg_to_rad": "deg2rad",
    "instantiate": "instance",
    "is_absolute_path": "is_abs_path",
    "is_empty": "empty",
    "is_valid_int": "is_valid_integer",
    "notify_property_list_changed": "property_list_changed_notify",
    "or_less": "or_lesser",
    "path_join": "plus_file",
    "process_mode": "pause_mode",
    "process_physics_priority": "process_priority",
    "queue_redraw": "update",
    "rad_to_deg": "rad2deg",
    "to_utf8_buffer": "to_utf8",
}
SCRIPT: Rules = [
    *((rf"\b{re.escape(old)}(?!\w)", new) for old, new in RENAMED.items()),
    (r"^@(tool|export|onready)\b", r"\1"),
    (r":\n\tset = (\w+)$", r" setget \1"),
    (r"\bPacked(\w+Array)\b", r"Pool\1"),
    (r"\b(\w+)\.emit\(\)", r'emit_signal("\1")'),
    (r"\b(\w+)\.emit\(", r'emit_signal("\1", '),
    (r"\b(\w+)\.connect\((\w+)\)", r'connect("\1", self, "\2")'),
    (r"\bawait ((?:[\w.]|\([^()]*\))+)\.(\w+)", r'yield(\1, "\2")'),
    (r"""(["'].{0,2}?["'])\.join\(((?:[^()]|\([^()]*\))*)\)""", r"PoolStringArray(\2).join(\1)"),
    (r"\bbytes\.slice\((.+)\)$", r"bytes.subarray(\1, -1)"),
    (r"^\t+ProjectSettings\.set_as_basic\(.*\n", ""),
    # Godot 3 takes a script that is both preloaded and named for a cycle.
    (r"^class_name Wits(Action|Client|Reply)\n", ""),
]
SCENE: Rules = [
    (r"format=3\b", "format=2"),
    (r' id="(\d+)"', r" id=\1"),
    (r'ExtResource\("(\d+)"\)', r"ExtResource( \1 )"),
]
PROJECT: Rules = [
    (r"config_version=5", "config_version=4"),
    (r'PackedStringArray\("res://addons/wits/plugin.cfg"\)', 'PoolStringArray("wits")'),
    (r"\bPacked(\w+Array)\b", r"Pool\1"),
    (r"size/viewport_", "size/"),
    (r'"canvas_items"', '"2d"'),
    (r"^renderer/rendering_method=.*", 'quality/driver/driver_name="GLES2"'),
]
RULES = {".gd": SCRIPT, ".tscn": SCENE, ".godot": PROJECT, ".cfg": []}


def translate(source: Path) -> str:
    text = source.read_text("utf-8")
    for pattern, replacement in RULES[source.suffix]:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def write_sources(sources: Path, twins: Path, target: Path) -> None:
    for source in sorted(sources.rglob("*")):
        path = source.relative_to(sources)
        if source.suffix in RULES and path.parts[0] not in ("godot3", ".godot"):
            twin = twins / source.name
            text = twin.read_text("utf-8") if twin.exists() else translate(source)
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (target / path).write_text(text, "utf-8")


def write_add_on(target: Path) -> None:
    write_sources(HERE / "addons", HERE / "godot3", target / "addons")


def write_project(sources: Path, target: Path) -> None:
    write_sources(sources, sources / "godot3", target)
    write_add_on(target)
    anchor_paths(sources, target)


def anchor_paths(sources: Path, target: Path) -> None:
    """Settings that lead out of a project must still lead there from its copy."""
    project = target / "project.godot"
    text = project.read_text("utf-8").replace('"res://../', f'"{sources.parent.as_posix()}/')
    project.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--add-on", action="store_true", help="write only FOLDER/addons/wits")
    parser.add_argument("--project", type=Path, default=HERE, help="translate this project")
    asked = parser.parse_args()
    sources, target = asked.project.resolve(), asked.folder.resolve()
    if target.is_relative_to(HERE) or target.is_relative_to(sources):
        parser.error(f"choose a folder outside {HERE if target.is_relative_to(HERE) else sources}")
    if asked.add_on:
        write_add_on(target)
        return
    if not (sources / "project.godot").is_file():
        parser.error(f"{sources} has no project.godot")
    if target.exists() and any(target.iterdir()):
        parser.error(f"{target} is not empty; to add Wits to a game, give --add-on")
    write_project(sources, target)


if __name__ == "__main__":
    main()
