extends Node2D
## Shows what each mind is doing, and on which line of its rule files.

const SIZE = Vector2(256, 704)
const CARD = Rect2(12, 52, 232, 120)
const CARD_PITCH = 129

var _foragers := []
var _cards := []
var _title: Label


func _ready() -> void:
	_title = _add_label(Vector2(16, 16), 1.0)
	for body in Wits.bodies.values():
		var corner := CARD.position + Vector2(14, 8 + CARD_PITCH * _foragers.size())
		_add_label(corner + Vector2(22, 0), 1.0).text = body.npc
		_cards.append(_add_label(corner + Vector2(0, 28), 0.72))
		_foragers.append(body.get_parent())


func _process(_delta: float) -> void:
	var clock := "%d:%02d" % [int(Wits.time / 60), int(Wits.time) % 60]
	_title.text = "Foragers   " + (clock if Wits.is_online else "waiting for Wits")
	for i in _foragers.size():
		_cards[i].text = _describe(_foragers[i])


func _describe(forager) -> String:
	var thought: Dictionary = forager.thought
	var text := "idle\n\n"
	if thought.get("goal") != null:
		var place := "%s:%d" % [thought.file.get_file(), thought.line]
		text = "%s  %s\n%s\n" % [thought.goal, thought.plan, place]
	if forager.appraises:
		return text
	var worth := 0
	for value in forager.haul:
		worth += value
	return text + "%d home, worth %d" % [forager.haul.size(), worth]


func _add_label(at: Vector2, brightness: float) -> Label:
	var holder := Node2D.new()
	var label := Label.new()
	holder.position = at
	holder.modulate = Color(1, 1, 1, brightness)
	holder.add_child(label)
	add_child(holder)
	return label


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, SIZE), Color("1d2530"))
	for i in _foragers.size():
		var corner := CARD.position + Vector2(0, CARD_PITCH * i)
		draw_rect(Rect2(corner, CARD.size), Color("2a3544"))
		draw_circle(corner + Vector2(21, 19), 7, _foragers[i].color)
