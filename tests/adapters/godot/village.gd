extends "game.gd"
## Plays examples/village by its keys and mouse alone. $SEED seeds the minds.
## With $SHOTS set and a screen, it leaves screenshots in that folder.

const FRAMES_A_SECOND = 60
## Each step is a method and its arguments. `until` takes an expression, and the seconds to allow.
const STEPS = [
	[
		"until",
		"intends('guard-1', 'be patrolling') and intends('farmer-1', 'attend work field')",
		5
	],
	["click", Vector2(240, 698)],
	["until", "village.get_node('Overlay').shows_minds", 1],
	["click", Vector2(26.5, 9.2) * 32],
	["until", "village.get_node('Overlay').chosen == 'shopkeeper'", 1],
	["press", KEY_Q],
	["until", "intends('guard', 'be investigating')", 1],
	["hold", KEY_W, true],
	["until", "village.player.position.y < 11.2 * 32", 3],
	["hold", KEY_W, false],
	["click", Vector2(26.5, 11.5) * 32],
	["until", "village.player.position.distance_to(Vector2(26, 11) * 32) < 8", 5],
	["press", KEY_E],
	["until", "is_told('Good day')", 1],
	["press", KEY_1],
	["until", "is_told('Help yourself') and village.coins == 8", 1],
	["press", KEY_F],
	["until", "village.pies_eaten == 1", 1],
	["until", "says('fisher', 'Done.')", 40],
	["press", KEY_E],
	["until", "is_told('Good day')", 1],
	["shoot", "market"],
	["press", KEY_F5],
	["until", "notice() == 'Saved'", 1],
	["remember"],
	["press", KEY_F],
	["until", "says('shopkeeper', 'Stop, thief!')", 1],
	["until", "intends('guard', 'be chasing')", 40],
	["until", "village.coins == 3", 20],
	["until", "intends('guard', 'be returning')", 2],
	["press", KEY_E],
	["until", "is_told('not forgotten')", 1],
	["press", KEY_1],
	["until", "is_told('when you have the coins')", 1],
	["press", KEY_F9],
	["until", "notice() == 'Loaded' and village.coins == 8 and is_as_remembered()", 1],
	["press", KEY_E],
	["until", "is_told('Good day')", 1],
	["press", KEY_3],
	["press", KEY_R],
	["until", "intends('wolf-1', 'be prowling')", 1],
	["pass_frames", 30],
	["press", KEY_P],
	["remember"],
	["pass_frames", 120],
	["until", "get_tree().paused and is_as_remembered(0)", 0],
	["press", KEY_F5],
	["until", "notice() == 'Saved'", 1],
	["press", KEY_P],
	["press", KEY_R],
	["press", KEY_R],
	["until", "count('', 'flee') >= 4 and intends('guard', 'be chasing')", 150],
	["pass_frames", 40],
	["shoot", "wolf"],
	["until", "not wits().npcs.has('wolf-1') and village.wolves_slain > 0", 70],
	["until", "village.wolves_born > 3", 120],
	["until", "village.hours() > 20.7", 10],
	["shoot", "dusk"],
	["until", "count('', 'attend sleep') == 9", 90],
	["press", KEY_R],
	["press", KEY_F9],
	["until", "notice() == 'Loaded' and is_as_remembered() and village.wolves_born == 1", 1],
	["until", "village.people.size() == 15 and wits().npcs.size() == 14", 0],
	["until", "intends('wolf-1', 'be prowling') and count('', 'attend sleep') == 0", 1],
	["until", "hunt() and village.coins == 11", 90],
]

var village

var _step := 0
var _frames := 0
var _remembered := {}
var _shots := OS.get_environment("SHOTS")


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	if OS.get_environment("SEED") != "":
		Wits.arguments = ["--seed", OS.get_environment("SEED")]
	village = load("res://main.tscn").instantiate()
	village.process_mode = PROCESS_MODE_PAUSABLE
	add_child(village)
	_show(false)


func _process(_delta: float) -> void:
	if _step == STEPS.size():
		set_process(false)
		end()
		return
	var step: Array = STEPS[_step].duplicate()
	var is_over = callv(step.pop_front(), step)
	_frames += 1
	if is_over == null or is_over:
		_step += 1
		_frames = 0


func until(condition: String, seconds: float) -> bool:
	var expression := Expression.new()
	expression.parse(condition)
	if expression.execute([], self):
		return true
	if _frames >= seconds * FRAMES_A_SECOND:
		print("FAILED at %.1f s, step %d: %s" % [Wits.time, _step, condition])
		for person in village.people.values():
			print(person.title, " at ", person.position / 32, ": ", person.get("thought"))
		print(errors)
		get_tree().quit()
	return false


func pass_frames(frames: int) -> bool:
	return _frames >= frames


func hold(key: int, is_down: bool) -> void:
	var event := InputEventKey.new()
	# Godot 3 has the one, and Godot 4 the other.
	event.set("scancode", key)
	event.set("keycode", key)
	event.pressed = is_down
	Input.parse_input_event(event)


func press(key: int) -> bool:
	if _frames < 2:
		hold(key, _frames == 0)
	return _frames == 1


func click(at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = 1
	event.pressed = true
	event.position = get_viewport().get_final_transform() * at
	Input.parse_input_event(event)


## Runs at a wolf and strikes. A guard may be quicker, and then it lets another in.
func hunt() -> bool:
	for wolf in village.people.values():
		if wolf.kind == "wolf":
			if village.player.can_reach(wolf.position):
				hold(KEY_SPACE, true)
			elif _frames % 10 == 0:
				click(village.to_global(wolf.position + Vector2(0, 10)))
			return false
	if village.coins < 11:
		hold(KEY_R, true)
	return true


func shoot(title: String) -> bool:
	if _shots == "":
		return true
	_show(_frames < 5)
	if _frames < 5:
		return false
	var texture = get_viewport().get_texture()
	var is_godot_3: bool = Engine.get_version_info().major == 3
	var image = texture.call("get_data" if is_godot_3 else "get_image")
	if is_godot_3:
		image.flip_y()
	image.save_png(_shots.path_join(title + ".png"))
	return true


func remember() -> void:
	_remembered = village.snapshot()
	_remembered["time"] = Wits.time


func is_as_remembered(frames := 6) -> bool:
	for saved in _remembered.people.values():
		var person = village.people.get(saved.title)
		if person == null or person.position.distance_to(saved.position) > 2 * frames:
			return false
	return abs(Wits.time - _remembered.time) * FRAMES_A_SECOND <= frames


func wits():
	return Wits


func notice() -> String:
	return village.get_node("Hud").notice


func is_told(words: String) -> bool:
	return not village.player.dialogue.is_empty() and words in village.player.dialogue[0]


func says(who: String, words: String) -> bool:
	for person in village.people.values():
		if person.title.begins_with(who) and words in person.line:
			return true
	return false


func count(who: String, goal: String) -> int:
	var found := 0
	for person in village.people.values():
		if person != village.player and person.title.begins_with(who):
			found += int(str(person.thought.get("intention")).begins_with("(" + goal))
	return found


func intends(who: String, goal: String) -> bool:
	return count(who, goal) > 0


# Drawing without a graphics card is slow, so with a screen most is shown only for a shot.
func _show(is_shown: bool) -> void:
	for part in ["Scenery", "Lights", "People", "Overlay"]:
		village.get_node(part).visible = is_shown or _shots == ""
