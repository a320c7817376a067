extends Node
## Keys and clicks, and the commands that work in a paused game: pause, save and load.

const Compat = preload("compat.gd")

const SLOT = "village"
const SAVE_FILE = "user://village.cfg"
const KEYS = {
	KEY_E: "talk",
	KEY_F: "take_pie",
	KEY_Q: "throw_stone",
	KEY_SPACE: "strike",
	KEY_R: "release_wolf",
	KEY_TAB: "toggle_minds",
	KEY_P: "toggle_pause",
	KEY_F5: "save_game",
	KEY_F9: "load_game",
}

var _is_busy := false
var _was_paused := false

@onready var _village = get_parent()
@onready var _hud = $"../Hud"
@onready var _overlay = $"../Overlay"


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	Wits.arguments += ["--saves", OS.get_user_data_dir()]


func _input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not Wits.is_online or _is_busy:
		return
	if event is InputEventKey:
		var key := Compat.key_of(event)
		if key >= KEY_1 and key <= KEY_9:
			_run("choose", [key - KEY_0])
		elif KEYS.has(key):
			_run(KEYS[key], [])
	elif event is InputEventMouseButton and event.button_index == 1:
		_click(event.position)


func toggle_minds() -> void:
	_overlay.shows_minds = not _overlay.shows_minds


func toggle_pause() -> void:
	get_tree().paused = not get_tree().paused


func save_game() -> void:
	var file := ConfigFile.new()
	file.set_value("village", "state", _village.snapshot())
	var reply = _freeze_until(Wits.save_minds(SLOT))
	await reply.completed
	_hud.announce("Saved" if reply.ok and file.save(SAVE_FILE) == OK else "Could not save")


func load_game() -> void:
	var file := ConfigFile.new()
	if file.load(SAVE_FILE) != OK:
		_hud.announce("Nothing has been saved yet")
		return
	_village.restore(file.get_value("village", "state"))
	var reply = _freeze_until(Wits.load_minds(SLOT))
	await reply.completed
	_hud.announce("Loaded" if reply.ok else "Could not load the minds")


# The scene must not run on while it and the minds are at different times.
func _freeze_until(reply):
	_is_busy = true
	_was_paused = get_tree().paused
	get_tree().paused = true
	reply.completed.connect(_thaw)
	return reply


func _thaw(_reply) -> void:
	_is_busy = false
	get_tree().paused = _was_paused


func _run(command: String, arguments: Array) -> void:
	if has_method(command):
		callv(command, arguments)
	elif not get_tree().paused:
		var doer = _village if _village.has_method(command) else _village.player
		doer.callv(command, arguments)


func _click(at: Vector2) -> void:
	for button in _hud.buttons:
		if button.area.has_point(at):
			_run(button.command, button.arguments)
			return
	var point: Vector2 = _village.to_local(at)
	for person in _village.people.values():
		if person != _village.player and point.distance_to(person.position + Vector2(0, -12)) < 18:
			_overlay.chosen = person.title
			return
	_run("walk_to", [point])
