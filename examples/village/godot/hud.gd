extends "pen.gd"
## The bar under the village, the talk with the shopkeeper, and notices.

const BAR = Rect2(0, 640, 1280, 80)
const DIM = Color("93a1b5")
const BUTTON = Color("2f3c4e")
const COMMANDS = [
	["E", "Talk", "talk"],
	["F", "Take a pie", "take_pie"],
	["Q", "Throw a stone", "throw_stone"],
	["Space", "Strike", "strike"],
	["R", "Loose a wolf", "release_wolf"],
	["Tab", "Show minds", "toggle_minds"],
	["P", "Pause", "toggle_pause"],
	["F5", "Save", "save_game"],
	["F9", "Load", "load_game"],
]
const REPLIES = {
	"buy": "A pie, please. (2 coins)",
	"news": "Any news?",
	"amends": "Let me pay for it. (4 coins)",
	"bye": "Goodbye.",
}

## What can be clicked: each has an area, a command and its arguments.
var buttons := []
var notice := ""

var _notice_ends := 0


func announce(text: String) -> void:
	notice = text
	_notice_ends = Time.get_ticks_msec() + 2500


func _draw() -> void:
	buttons = []
	draw_rect(BAR, SLATE)
	draw_rect(Rect2(BAR.position, Vector2(BAR.size.x, 2)), Color("0f141b"))
	_draw_clock()
	_draw_commands()
	_draw_mind(village.people.get($"../Overlay".chosen))
	if not village.player.dialogue.is_empty():
		_draw_dialogue(village.player.dialogue)
	if get_tree().paused:
		draw_rect(Rect2(0, 0, 1280, 640), Color(0.05, 0.07, 0.12, 0.3))
	if not Wits.is_online:
		_draw_notice("Waiting for Wits")
	elif Time.get_ticks_msec() < _notice_ends:
		_draw_notice(notice)
	elif get_tree().paused:
		_draw_notice("Paused. Click anyone to read their mind.")
	elif Wits.time < 8:
		_draw_notice("Walk with WASD, the arrows or a click. The pie stall is just up the road.")


func _draw_clock() -> void:
	var hours: float = village.hours()
	var dial := Vector2(40, 681)
	var is_night: bool = village.darkness() > 0.5
	draw_circle(dial, 26, Color("18224a") if is_night else Color("7fc0ea"))
	var turn := hours * TAU / 24 + (PI if is_night else 0.0)
	draw_circle(dial + Vector2(0, 15).rotated(turn), 7, PAPER if is_night else GOLD)
	draw_arc(dial, 26, 0, TAU, 40, DIM, 2.0)
	var minutes := int(hours * 6) % 6 * 10
	write(Vector2(78, 666), "Day %d, %02d:%02d" % [int(hours / 24) + 1, int(hours) % 24, minutes])
	write(Vector2(78, 686), "Coins %d" % village.coins, GOLD)
	write(Vector2(78, 706), "Pies %d  Wolves %d" % [village.pies_eaten, village.wolves_slain], DIM)


func _draw_commands() -> void:
	var at := Vector2(216, 650)
	for entry in COMMANDS:
		if entry[0] == "Tab":
			at = Vector2(216, 684)
		at.x += _draw_button(at, entry[0], entry[1], entry[2], []) + 6
	write(at + Vector2(8, 19), "Walk: WASD or click", DIM)


func _draw_button(at: Vector2, key: String, text: String, command: String, arguments: Array):
	var area := Rect2(at, Vector2(width_of(key + text) + 28, 28))
	plate(area, BUTTON.lightened(0.12) if area.has_point(get_local_mouse_position()) else BUTTON)
	write(at + Vector2(10, 19), key, GOLD)
	write(at + Vector2(18 + width_of(key), 19), text)
	buttons.append({"area": area, "command": command, "arguments": arguments})
	return area.size.x


func _draw_mind(npc) -> void:
	plate(Rect2(820, 648, 452, 66), Color("141a23"))
	if npc == null:
		write(Vector2(832, 686), "Click anyone to read their mind.", DIM)
		return
	var thought: Dictionary = npc.thought
	if thought.get("intention") == null:
		write(Vector2(832, 686), npc.title + " has nothing in mind.", DIM)
		return
	write(Vector2(832, 666), "%s intends %s" % [npc.title, thought.intention], GOLD)
	write(Vector2(832, 686), "now " + thought.goal)
	write(
		Vector2(832, 706), "%s, %s:%d" % [thought.plan, thought.file.get_file(), thought.line], DIM
	)


func _draw_dialogue(dialogue: Array) -> void:
	var area := Rect2(330, 530, 620, 96)
	plate(area.grow(2), GOLD)
	plate(area, SLATE)
	write(area.position + Vector2(16, 22), "The shopkeeper", GOLD)
	write(area.position + Vector2(16, 43), dialogue[0])
	var at := area.position + Vector2(16, 57)
	for number in range(1, dialogue.size()):
		at.x += _draw_button(at, str(number), REPLIES[dialogue[number]], "choose", [number]) + 8


func _draw_notice(text: String) -> void:
	var width := width_of(text) + 32
	plate(Rect2(640 - width / 2, 8, width, 30), Color(0.08, 0.1, 0.14, 0.9))
	write_centred(Vector2(640, 28), text)
