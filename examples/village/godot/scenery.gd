extends Node2D
## Shows the map, which is painted once since it has thousands of shapes, and the pies on it.

const Compat = preload("compat.gd")
const Painter = preload("painter.gd")

const AREA = Rect2(-16, -16, 1280, 640)
## Painted larger, for smooth edges and large windows.
const ZOOM = 2

var painter := Painter.new()

var _picture := Compat.still(AREA.size * ZOOM)

@onready var _village = get_parent()


func _ready() -> void:
	painter.ground = _village.ground
	painter.position = -AREA.position * ZOOM
	painter.scale *= ZOOM
	_picture.add_child(painter)
	add_child(_picture)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_texture_rect(_picture.get_texture(), AREA, false)
	for pie in _village.pies():
		var at: Vector2 = _village.pie_spots[pie] + Vector2(0, -4)
		draw_circle(at, 8, Color("f3d08a"))
		draw_circle(at, 5, Color("b23a48"))
