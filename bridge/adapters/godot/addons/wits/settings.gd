@tool
extends RefCounted
## The add-on's project settings, and the paths that they name.

const DEFAULTS = {
	"scenario": "",
	"program": "",
	"arguments": [],
	"address": "",
	"kinds": [],
	"lockstep": false,
	"steering": false,
	"pixels_per_unit": 32.0,
}


static func read(setting: String):
	var path := "wits/" + setting
	if ProjectSettings.has_setting(path):
		return ProjectSettings.get_setting(path)
	return [] if DEFAULTS[setting] is Array else DEFAULTS[setting]


## The first of these that is not empty.
static func first_of(texts: Array) -> String:
	for text in texts:
		if text != "":
			return text
	return ""


static func program_path(program: String) -> String:
	return system_path(first_of([OS.get_environment("WITS"), program, "wits"]))


## Wits cannot read inside a pack, so in an exported game res:// is the executable's folder.
static func system_path(path: String) -> String:
	var found := ProjectSettings.globalize_path(path)
	if path.begins_with("res://") and not found.is_absolute_path():
		return OS.get_executable_path().get_base_dir().path_join(found)
	return found
