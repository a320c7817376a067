@tool
extends EditorPlugin
## Adds the autoload and the project settings, and asks Wits for the kinds and traits that the
## inspector shows. It asks again when the editor regains the focus, as after editing a rule file.

const Session = preload("session.gd")
const Settings = preload("settings.gd")
const Sliders = preload("sliders.gd")

const AUTOLOAD = "Wits"
const HINTS = {
	"scenario": [PROPERTY_HINT_FILE, "*.yaml,*.clp"],
	"program": [PROPERTY_HINT_GLOBAL_FILE, ""],
}

var _session: Session
var _asked_with := []
var _kinds_text := ""
var _complaint := ""


func _enter_tree() -> void:
	for setting in Settings.DEFAULTS:
		var path: String = "wits/" + setting
		var usual = Settings.DEFAULTS[setting]
		if usual is Array:
			usual = PackedStringArray()
		if not ProjectSettings.has_setting(path):
			ProjectSettings.set_setting(path, usual)
		ProjectSettings.set_initial_value(path, usual)
		ProjectSettings.set_as_basic(path, true)
		var hint: Array = HINTS.get(setting, [PROPERTY_HINT_NONE, ""])
		ProjectSettings.add_property_info(
			{"name": path, "type": typeof(usual), "hint": hint[0], "hint_string": hint[1]}
		)


func _exit_tree() -> void:
	_hang_up()


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir() + "/client.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and _session == null:
		_asked_with = []


func _process(_delta: float) -> void:
	var wanted := [Settings.read("program"), Settings.read("scenario")]
	if wanted != _asked_with:
		_asked_with = wanted
		_ask(wanted[0], wanted[1])
	if _session != null:
		_session.poll()
		if _session.is_over:
			_hang_up()


func _ask(program: String, scenario: String) -> void:
	_hang_up()
	if scenario == "":
		return
	_session = Session.new()
	_session.hello["npcs"] = []
	_session.hello["token"] = OS.get_environment("WITS_BRIDGE_TOKEN")
	_session.welcomed.connect(_on_welcomed)
	_session.complained.connect(_on_complained)
	_session.launch(Settings.program_path(program), Settings.system_path(scenario), [])


func _hang_up() -> void:
	if _session != null:
		_session.close()
		_session = null


func _on_welcomed(welcome: Dictionary) -> void:
	_session.close()
	_complaint = ""
	var kinds: Array = welcome.get("kinds", [])
	if JSON.stringify(kinds) != _kinds_text:
		_kinds_text = JSON.stringify(kinds)
		Sliders.learn(kinds)
		get_tree().call_group(Sliders.GROUP, "notify_property_list_changed")


func _on_complained(text: String) -> void:
	_session.close()
	if text != _complaint:
		_complaint = text
		push_error("Wits: " + text)
