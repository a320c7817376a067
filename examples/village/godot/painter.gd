extends Node2D
## Paints the map.

const CELL = 32.0
const SHADOW = Color(0.05, 0.15, 0.1, 0.25)
const WOOD = Color("7a5230")
const PLASTER = Color("f3e3bf")
const ROOFS = [Color("c9a04e"), Color("b8503c"), Color("7d6ba8"), Color("4f8496")]
const ROADS = ":bcdghkmpstuvOS"

var ground
## What glows at night.
var windows := []
var lamps := []

var _dice := RandomNumberGenerator.new()


func _draw() -> void:
	_dice.seed = 7
	windows = []
	lamps = []
	_draw_grass()
	_draw_patches(ROADS, [[19, "b9a56f"], [16, "dcc793"]])
	_draw_patches("~", [[27, "d9cd9a"], [22, "7cc3dd"], [14, "5aa9d0"]])
	for cell in ground.cells_of(""):
		_draw_cell(ground.symbol(cell), cell * CELL)
	var houses: Array = ground.blocks_of("#")
	for number in houses.size():
		_draw_house(houses[number], PLASTER, ROOFS[number % ROOFS.size()])
	_draw_chapel(ground.blocks_of("+")[0])
	_draw_stall(ground.blocks_of("S")[0])
	_draw_sign(ground.places.tavern + Vector2(88, -34))
	for place in ["gate", "crossroads", "shop", "tavern", "chapel"]:
		_draw_lamp(ground.places[place] + Vector2(-62, 22))
	for cell in ground.cells_of("T%"):
		_draw_plant(cell * CELL, ground.symbol(cell) == "T")


func _jitter(most: float) -> Vector2:
	return Vector2(_dice.randf_range(-most, most), _dice.randf_range(-most, most))


func _draw_grass() -> void:
	draw_rect(Rect2(-16, -16, 1280, 640), Color("86b85c"))
	for _patch in 60:
		var spot := Vector2(1280 * _dice.randf(), 640 * _dice.randf())
		draw_circle(spot, _dice.randf_range(25, 80), Color(0.3, 0.55, 0.25, 0.07))
	for _tuft in 260:
		var spot := Vector2(1280 * _dice.randf(), 640 * _dice.randf())
		if _dice.randf() < 0.2:
			draw_rect(Rect2(spot, Vector2(3, 3)), Color("fff6d8"))
		else:
			for lean in [-2, 2]:
				draw_line(spot, spot + Vector2(lean, -5), Color(0.3, 0.52, 0.24, 0.6), 1.0)


# Rounded, and joined to their neighbours. Each layer is a radius and a colour.
func _draw_patches(symbols: String, layers: Array) -> void:
	for layer in layers:
		var color := Color(layer[1])
		for cell in ground.cells_of(symbols):
			draw_circle(cell * CELL, layer[0], color)
			var joins := 0
			for step in [Vector2.RIGHT, Vector2.DOWN]:
				if ground.symbol(cell + step) in symbols:
					var across: Vector2 = Vector2(step.y, step.x) * layer[0]
					draw_rect(Rect2(cell * CELL - across, step * CELL + 2 * across), color)
					joins += 1
			if joins == 2 and ground.symbol(cell + Vector2.ONE) in symbols:
				draw_rect(Rect2(cell * CELL, Vector2(CELL, CELL)), color)


func _draw_cell(symbol: String, at: Vector2) -> void:
	match symbol:
		":":
			draw_rect(Rect2(at + _jitter(10), Vector2(5, 3)), Color("c9b37e"))
		",", "f":
			draw_rect(Rect2(at - Vector2(16, 16), Vector2(32, 32)), Color("96703f"))
			for row in [-6, 10]:
				draw_rect(Rect2(at + Vector2(-16, row), Vector2(32, 4)), Color("7c5a31"))
				for stalk in [-12, -4, 4, 12]:
					var root := at + Vector2(stalk, row + 1)
					draw_line(root, root + Vector2(0, -9) + _jitter(2), Color("e8c862"), 2.5)
		'"', "a":
			draw_rect(Rect2(at - Vector2(16, 16), Vector2(32, 32)), Color(0.75, 0.9, 0.45, 0.35))
			if _dice.randf() < 0.25:
				_draw_sheep(at + _jitter(5))
		"~":
			var ripple := at + _jitter(8)
			draw_line(ripple, ripple + Vector2(9, 0), Color(1, 1, 1, 0.4), 1.5)
		"O":
			draw_circle(at + Vector2(3, 4), 15, SHADOW)
			draw_circle(at, 15, Color("8f95a1"))
			draw_circle(at, 10, Color("3d7fa8"))
			for side in [-15, 12]:
				draw_rect(Rect2(at + Vector2(side, -22), Vector2(3, 24)), WOOD)
			draw_rect(Rect2(at + Vector2(-19, -28), Vector2(38, 9)), ROOFS[1])


func _draw_sheep(at: Vector2) -> void:
	for leg in [-5, 3]:
		draw_rect(Rect2(at + Vector2(leg, 4), Vector2(2, 6)), Color("3a3330"))
	for tuft in [-4, 3]:
		draw_circle(at + Vector2(tuft, 0), 6.5, Color("faf6ea"))
	draw_circle(at + Vector2(9 if _dice.randf() < 0.5 else -10, 1), 3.5, Color("3a3330"))


func _draw_plant(at: Vector2, is_tree: bool) -> void:
	var radius := _dice.randf_range(19, 24) if is_tree else 17.0
	var color := Color("2c6844") if is_tree else Color("3c7a45")
	var crown := at + Vector2(0, -10 if is_tree else 0)
	draw_circle(at + Vector2(4, 4), radius * 0.9, SHADOW)
	draw_rect(Rect2(at + Vector2(-4, 2), Vector2(8, 15)), WOOD if is_tree else color)
	draw_circle(crown, radius, color)
	for clump in 3:
		var spot := crown + _jitter(radius * 0.35) - Vector2(2, 3)
		draw_circle(spot, radius * 0.45, color.lightened(0.06 + 0.04 * clump))


func _draw_house(area: Rect2, wall: Color, roof: Color) -> void:
	var foot := Vector2(area.position.x + area.size.x / 2, area.end.y)
	var eaves := foot.y - 34
	draw_rect(Rect2(area.position + Vector2(7, 6), area.size), SHADOW)
	draw_rect(Rect2(area.position.x, eaves, area.size.x, 34), wall)
	draw_rect(Rect2(area.position.x, foot.y - 5, area.size.x, 5), wall.darkened(0.3))
	draw_rect(Rect2(foot + Vector2(-9, -26), Vector2(18, 26)), WOOD.darkened(0.2))
	for side in [-1, 1]:
		var window := Rect2(foot + Vector2(side * area.size.x * 0.3 - 8, -25), Vector2(16, 13))
		draw_rect(window.grow(2), WOOD)
		draw_rect(window, Color("49627d"))
		windows.append(window)
	var ridge := area.position.y - 12
	var slope := [Vector2(area.position.x - 6, eaves), Vector2(area.position.x + 8, ridge)]
	slope += [Vector2(area.end.x - 8, ridge), Vector2(area.end.x + 6, eaves)]
	draw_colored_polygon(PackedVector2Array(slope), roof)
	for row in range(int(eaves), int(ridge) + 4, -10):
		var inset := 14 * (eaves - row) / (eaves - ridge) - 6
		var left := Vector2(area.position.x + inset, row)
		draw_line(left, Vector2(area.end.x - inset, row), roof.darkened(0.2), 2.0)
	draw_rect(Rect2(area.end.x - 34, ridge - 7, 11, 18), Color("8f8a86"))


func _draw_chapel(area: Rect2) -> void:
	_draw_house(area, Color("d3d5da"), Color("5f6b80"))
	var top := area.position + Vector2(area.size.x / 2, 8)
	draw_rect(Rect2(top + Vector2(-16, 0), Vector2(32, 56)), Color("e4e6ea"))
	var spire := [top + Vector2(-21, 2), top + Vector2(0, -22), top + Vector2(21, 2)]
	draw_colored_polygon(PackedVector2Array(spire), Color("465064"))
	draw_circle(top + Vector2(0, 22), 9, Color("465064"))
	draw_circle(top + Vector2(0, 23), 5, Color("f2c14e"))


func _draw_stall(area: Rect2) -> void:
	for side in [area.position.x, area.end.x - 4]:
		draw_rect(Rect2(side, area.position.y, 4, 84), WOOD)
	for stripe in 8:
		var color := Color("d9534a") if stripe % 2 == 0 else Color("fffaf0")
		var corner := area.position + Vector2(13 * stripe - 4, -8)
		draw_rect(Rect2(corner, Vector2(13, 24)), color)
		draw_circle(corner + Vector2(6.5, 24), 6.5, color)
	draw_rect(Rect2(area.position + Vector2(0, 70), Vector2(area.size.x, 22)), WOOD)
	draw_rect(Rect2(area.position + Vector2(0, 68), Vector2(area.size.x, 17)), Color("b98a55"))


func _draw_sign(at: Vector2) -> void:
	draw_rect(Rect2(at + Vector2(-8, -14), Vector2(28, 3)), WOOD)
	draw_rect(Rect2(at + Vector2(-2, -10), Vector2(20, 18)), WOOD.darkened(0.2))
	draw_rect(Rect2(at + Vector2(3, -4), Vector2(9, 9)), Color("f2c14e"))
	draw_rect(Rect2(at + Vector2(3, -7), Vector2(9, 3)), Color("fffaf0"))


func _draw_lamp(at: Vector2) -> void:
	draw_rect(Rect2(at + Vector2(-1.5, -28), Vector2(3, 30)), Color("3a3330"))
	draw_rect(Rect2(at + Vector2(-5, -37), Vector2(10, 11)), Color("3a3330"))
	draw_rect(Rect2(at + Vector2(-3, -35), Vector2(6, 7)), Color("f5e3a8"))
	lamps.append(at + Vector2(0, -31))
