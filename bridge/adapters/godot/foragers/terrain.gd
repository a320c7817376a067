@tool
extends Node2D
## The ground: what can be walked on and seen through, and its picture.

const Grid = preload("res://addons/wits/grid.gd")

const CELL = 32.0
const MAP = [
	"T.......T......TT.......T......T",
	"..%%%%%%%%.............###.####.",
	"..%......%...=====.....#......#.",
	"..%.T..T.%...=.C.=.....#...R..#.",
	"..%...O......=====.....#........",
	"..%.T....%.............##..####.",
	"..%%%..%%%.........W............",
	"T..............................T",
	".........##....S................",
	".........##....S.......%%%%.....",
	"...M...........H..........%...E.",
	"..........................%.....",
	"T...............................",
	"......~~~~......................",
	"....~~~~~~~~....%%%...%%%......T",
	"...~~~~~~~~~P...................",
	"...~~~~~~~~........G.....#####..",
	".....~~~~....................#..",
	"................%%%%%%%%%..Q.#..",
	"T...........T................#..",
	"TT.....T.......................T",
	"TTT..........TT......T.......TTT",
]
const PLACES = {
	"H": "home",
	"C": "glasshouse",
	"O": "orchard",
	"W": "well",
	"R": "ruins",
	"M": "meadow",
	"E": "heath",
	"P": "pond",
	"G": "garden",
	"Q": "quarry",
}
const STOPS_WALKING = "#%=~ST"
const STOPS_SIGHT = "#%ST"
const SHADOW = Color(0.05, 0.15, 0.1, 0.25)

var size := Vector2(MAP[0].length(), MAP.size())
var places := {}
var grid := Grid.new()


func _init() -> void:
	grid.cell_size = CELL
	grid.origin = Vector2(CELL, CELL) / 2
	grid.lay_out(MAP, STOPS_WALKING)
	for symbol in PLACES:
		places[PLACES[symbol]] = grid.middle(grid.cells_of(symbol)[0])


func hides(point: Vector2) -> bool:
	return grid.symbol_at(point) in STOPS_SIGHT


func open_spot(dice: RandomNumberGenerator) -> Vector2:
	var spot := Vector2(-1, -1)
	while grid.route(places.home, spot).is_empty() or spot.distance_to(places.home) < 3 * CELL:
		spot = grid.middle((size * Vector2(dice.randf(), dice.randf())).floor())
	return spot


func _draw() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 7
	draw_rect(Rect2(Vector2.ZERO, size * CELL), Color("86b85c"))
	for _patch in 70:
		var spot := size * CELL * Vector2(dice.randf(), dice.randf())
		draw_circle(spot, dice.randf_range(25, 80), Color(0.3, 0.55, 0.25, 0.07))
	for _tuft in 320:
		_draw_tuft(size * CELL * Vector2(dice.randf(), dice.randf()), dice.randf())
	draw_circle(places.home, 2.1 * CELL, Color(0.85, 0.76, 0.55, 0.45))
	draw_circle(places.home, 1.7 * CELL, Color("d9c28c"))
	for ring in [[27, "d9cd9a"], [22, "7cc3dd"], [15, "5aa9d0"]]:
		_draw_water(ring[0], Color(ring[1]))
	for cell in grid.cells_of(""):
		_draw_cell(grid.symbol(cell), grid.middle(cell), dice)
	_draw_storehouse(places.home + Vector2(0, -24))


func _draw_tuft(at: Vector2, luck: float) -> void:
	if luck < 0.15:
		draw_circle(at, 2, Color("fff6d8") if luck < 0.1 else Color("f6c6d8"))
		return
	for lean in [-3, 0, 3]:
		draw_line(at, at + Vector2(lean, -5), Color(0.3, 0.52, 0.24, 0.55), 1.0)


func _draw_water(radius: float, color: Color) -> void:
	for cell in grid.cells_of(""):
		for step in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE, Vector2(-1, 1)]:
			if grid.symbol(cell) == "~" and grid.symbol(cell + step) == "~":
				for part in 4:
					draw_circle(grid.middle(cell + step * part / 4), radius, color)


func _draw_cell(symbol: String, at: Vector2, dice: RandomNumberGenerator) -> void:
	var square := Rect2(at - Vector2(16, 16), Vector2(32, 32))
	match symbol:
		"#":
			draw_rect(Rect2(square.position + Vector2(4, 4), square.size), SHADOW)
			draw_rect(square, Color("6f7480"))
			for stone in [Rect2(1, 1, 18, 14), Rect2(21, 1, 10, 14), Rect2(1, 17, 30, 14)]:
				var shade := Color("a3a8b2").darkened(dice.randf() * 0.15)
				draw_rect(Rect2(square.position + stone.position, stone.size), shade)
		"=":
			draw_rect(square, Color("f2fbff"))
			draw_rect(square.grow(-2), Color("b4e0e4"))
			draw_line(at + Vector2(-8, 5), at + Vector2(5, -8), Color(1, 1, 1, 0.8), 2.0)
		"%":
			_draw_foliage(at, 18, Color("3c7a45"), dice)
		"T":
			_draw_foliage(at, 25, Color("2c6844"), dice)
		"~":
			var ripple := at + Vector2(dice.randf_range(-10, 2), dice.randf_range(-8, 8))
			draw_line(ripple, ripple + Vector2(9, 0), Color(1, 1, 1, 0.35), 1.5)
		"W":
			draw_circle(at + Vector2(3, 3), 13, SHADOW)
			draw_circle(at, 13, Color("a3a8b2"))
			draw_circle(at, 8, Color("3d7fa8"))
			draw_line(at - Vector2(15, 0), at + Vector2(15, 0), Color("7a5230"), 3.0)


func _draw_foliage(at: Vector2, radius: float, color: Color, dice: RandomNumberGenerator) -> void:
	draw_circle(at + Vector2(4, 5), radius, SHADOW)
	draw_circle(at, radius, color)
	for clump in 5:
		var offset := Vector2(radius * 0.45, 0).rotated(dice.randf() * TAU) - Vector2(2, 2)
		draw_circle(at + offset, radius * 0.42, color.lightened(0.05 + 0.03 * clump))


func _draw_storehouse(at: Vector2) -> void:
	draw_rect(Rect2(at + Vector2(-22, -14), Vector2(54, 32)), SHADOW)
	draw_rect(Rect2(at + Vector2(-26, -20), Vector2(52, 34)), Color("f3e3bf"))
	draw_rect(Rect2(at + Vector2(-7, -6), Vector2(14, 20)), Color("6b4428"))
	var roof := [at + Vector2(-34, -14), at + Vector2(-22, -42), at + Vector2(22, -42)]
	draw_colored_polygon(PackedVector2Array(roof + [at + Vector2(34, -14)]), Color("b8503c"))
	for row in [-33, -24]:
		draw_line(at + Vector2(-25, row), at + Vector2(25, row), Color("963d2e"), 1.5)
