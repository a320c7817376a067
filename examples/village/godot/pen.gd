extends Node2D
## A node that draws text and plates, afresh in each frame, also while the game is paused.

const Compat = preload("compat.gd")

const PAPER = Color("fffaf0")
const INK = Color("2b2420")
const SLATE = Color("1d2530")
const GOLD = Color("f2c14e")

var _font := Compat.font()

@onready var village = get_parent()


func _enter_tree() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	queue_redraw()


func width_of(text: String) -> float:
	return Compat.text_width(_font, text)


func write(at: Vector2, text: String, ink := PAPER) -> void:
	Compat.write(self, _font, at, text, ink)


func write_centred(at: Vector2, text: String, ink := PAPER) -> void:
	write(at - Vector2(width_of(text) / 2, 0), text, ink)


func plate(area: Rect2, color: Color) -> void:
	var points := []
	var inner := area.grow(-5)
	var corners := [inner.end, Vector2(inner.position.x, inner.end.y), inner.position]
	corners.append(Vector2(inner.end.x, inner.position.y))
	for corner in 4:
		for step in 4:
			points.append(corners[corner] + Vector2(5, 0).rotated((corner + step / 3.0) * PI / 2))
	draw_colored_polygon(PackedVector2Array(points), color)
