extends RefCounted
## Pictures of people and wolves, standing on their node's origin.

const SHADOW = Color(0.05, 0.12, 0.1, 0.28)
const DARK = Color("2b2420")
const STEEL = Color("c5ccd6")
const WOOD = Color("7a5230")
const FUR = Color("767e8c")
const SKINS = [Color("f5cfa0"), Color("d9a273"), Color("a8714b")]
## A coat and a hat.
const CLOTHES = {
	"guard": [Color("3462b8"), STEEL],
	"farmer": [Color("b5793a"), Color("ecd27a")],
	"fisher": [Color("22909a"), Color("f0a830")],
	"weaver": [Color("9157b5"), Color("f0dff5")],
	"shopkeeper": [Color("e0779a"), Color("ffffff")],
	"player": [Color("cf3b32"), Color("8f211c")],
}


static func draw(who, time: float) -> void:
	var swing := sin(time * 6 * who.speed() / 32) if who.is_walking else 0.0
	who.draw_set_transform(Vector2(0, 2), 0, Vector2(1, 0.4))
	who.draw_circle(Vector2.ZERO, 15 if who.kind == "wolf" else 11, SHADOW)
	who.draw_set_transform(
		Vector2(0, -abs(swing) * 2), 0, Vector2(-1 if who.facing.x < 0 else 1, 1)
	)
	if who.kind == "wolf":
		_draw_wolf(who, swing)
	else:
		_draw_tool(who, time)
		_draw_human(who, swing)


static func _shape(canvas, corners: Array, color: Color) -> void:
	var points := []
	for i in range(0, corners.size(), 2):
		points.append(Vector2(corners[i], corners[i + 1]))
	canvas.draw_colored_polygon(PackedVector2Array(points), color)


static func _draw_human(who, swing: float) -> void:
	var coat: Color = CLOTHES[who.kind][0]
	var hat: Color = CLOTHES[who.kind][1]
	var skin: Color = SKINS[int(who.title) % SKINS.size()]
	for side in [-1, 1]:
		who.draw_rect(Rect2(-2 + side * (3 + 2 * swing), -4, 4, 6), DARK)
	_shape(who, [-6, -17, 6, -17, 9, -3, -9, -3], coat)
	who.draw_rect(Rect2(-7.5, -9, 15, 2), coat.darkened(0.4))
	for side in [-1, 1]:
		who.draw_circle(Vector2(9 * side, -10 + 2 * swing * side), 2.5, skin)
	who.draw_circle(Vector2(0, -22), 7.5, skin)
	if who.facing.y > -0.7:
		for side in [-1, 1]:
			who.draw_rect(Rect2(abs(who.facing.x) * 2.5 + side * 2.5 - 1, -23, 2, 3), DARK)
	_shape(who, [-8, -24, -6, -29, 0, -32, 6, -29, 8, -24], hat)
	match who.kind:
		"farmer", "fisher":
			who.draw_rect(Rect2(-12, -26, 24, 3), hat.darkened(0.12))
		"guard":
			who.draw_rect(Rect2(-2, -36, 4, 5), Color("cf3b32"))
		"shopkeeper":
			who.draw_circle(Vector2(0, -32), 6, hat)
		"player":
			who.draw_line(Vector2(-3, -30), Vector2(-10, -38), Color("f2c14e"), 3.0)


static func _draw_tool(who, time: float) -> void:
	var is_striking: bool = time >= who.struck_at and time - who.struck_at < 0.25
	var is_working: bool = who.activity == "work"
	if not (who.kind == "guard" or is_striking or is_working):
		return
	var lean := 1.5 if is_striking else (0.9 + 0.6 * sin(time * 5) if is_working else 0.0)
	var along := Vector2.UP.rotated(lean)
	var hand := Vector2(10, -10)
	who.draw_line(hand - along * 10, hand + along * 20, WOOD, 2.0)
	who.draw_line(hand + along * 19, hand + along * 26, STEEL, 3.0)


static func _draw_wolf(who, swing: float) -> void:
	for leg in [-10, -6, 5, 9]:
		var foot := Vector2(leg + swing * (4 if leg in [-10, 9] else -4), 2)
		who.draw_line(Vector2(leg, -8), foot, FUR.darkened(0.3), 3.0)
	_shape(who, [-12, -15, -24, -19 + swing * 2, -20, -11, -12, -9], FUR.darkened(0.15))
	_shape(who, [-13, -16, 6, -19, 13, -14, 10, -5, -12, -6], FUR)
	_shape(
		who,
		[6, -20, 8, -29, 12, -23, 15, -27, 17, -20, 26, -16, 24, -12, 10, -11],
		FUR.lightened(0.15)
	)
	who.draw_circle(Vector2(25, -15), 1.8, DARK)
	who.draw_circle(Vector2(16, -18), 1.7, Color("ffd23f"))
