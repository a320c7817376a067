extends Node2D
## Something worth bringing home. It is hidden while it waits to grow again.

var id := ""
var kind := ""
var value := 0
var carrier: Node2D
var seconds_to_regrow := 0.0


func _draw() -> void:
	draw_circle(Vector2(1, 4), 8, Color(0, 0.1, 0, 0.2))
	match kind:
		"mushroom":
			draw_rect(Rect2(-3, -1, 6, 9), Color("fbf1dc"))
			_draw_shape([-9, 1, -7, -5, -3, -8, 3, -8, 7, -5, 9, 1], Color("e2703a"))
			for spot in [Vector2(-4, -2), Vector2(1, -5), Vector2(5, -2)]:
				draw_circle(spot, 1.4, Color("fbf1dc"))
		"truffle":
			for lump in [Vector2(-3, 1), Vector2(3, 2), Vector2(0, -3)]:
				draw_circle(lump, 5.5, Color("4e342a"))
				draw_circle(lump - Vector2(1, 1), 2, Color("7d5a48"))
		"ruby":
			_draw_shape([-9, -2, -5, -8, 5, -8, 9, -2, 0, 9], Color("c8143c"))
			_draw_shape([-9, -2, -5, -8, 5, -8, 9, -2], Color("ff5c78"))
			_draw_shape([-3, -2, 0, -8, 3, -2], Color("ffc4cf"))
		"crown":
			_draw_shape([-9, 7, -11, -7, -5, -1, 0, -9, 5, -1, 11, -7, 9, 7], Color("ffd23f"))
			draw_circle(Vector2(0, 3), 2, Color("c8143c"))


func _draw_shape(numbers: Array, color: Color) -> void:
	var corners := PackedVector2Array()
	for i in range(0, numbers.size(), 2):
		corners.append(Vector2(numbers[i], numbers[i + 1]))
	draw_colored_polygon(corners, color)
