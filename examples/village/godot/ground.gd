extends "res://addons/wits/grid.gd"
## The scenario's map: its places, and what can be walked on, seen and heard through.

const CELL = 32.0
const STOPS_WALKING = "#+ST%~O"
const STOPS_SIGHT = "#+ST%"
const STOPS_SOUND = "#+S"

var places := {}


func read(scenario: String) -> void:
	var pattern := RegEx.new()
	pattern.compile("map: \\|\\r?\\n((?:    .*\\n)+)")
	var map := []
	for line in pattern.search(scenario).get_string(1).split("\n", false):
		map.append(line.strip_edges())
	cell_size = CELL
	outside = "T"
	lay_out(map, STOPS_WALKING)
	pattern.compile("(\\w): \\{place: (\\w+)")
	for entry in pattern.search_all(scenario):
		places[entry.get_string(2)] = cells_of(entry.get_string(1))[0] * CELL


## Each rectangle of that symbol, in pixels.
func blocks_of(wanted: String) -> Array:
	var blocks := []
	for cell in cells_of(wanted):
		if symbol(cell + Vector2.LEFT) == wanted or symbol(cell + Vector2.UP) == wanted:
			continue
		var size := Vector2.ONE
		while symbol(cell + Vector2(size.x, 0)) == wanted:
			size.x += 1
		while symbol(cell + Vector2(0, size.y)) == wanted:
			size.y += 1
		blocks.append(Rect2((cell - Vector2(0.5, 0.5)) * CELL, size * CELL))
	return blocks
