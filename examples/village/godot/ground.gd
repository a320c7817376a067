extends RefCounted
## The scenario's map: its places, what can be walked on and seen through, and the way across it.

const CELL = 32.0
const STOPS_WALKING = "#+ST%~O"
const STOPS_SIGHT = "#+ST%"
const STOPS_SOUND = "#+S"

var rows := []
var places := {}

var _paths := AStar2D.new()


func read(scenario: String) -> void:
	var pattern := RegEx.new()
	pattern.compile("map: \\|\\r?\\n((?:    .*\\n)+)")
	for line in pattern.search(scenario).get_string(1).split("\n", false):
		rows.append(line.strip_edges())
	pattern.compile("(\\w): \\{place: (\\w+)")
	for entry in pattern.search_all(scenario):
		places[entry.get_string(2)] = cells_of(entry.get_string(1))[0] * CELL
	for cell in cells_of(""):
		if symbol(cell) in STOPS_WALKING:
			continue
		_paths.add_point(_id(cell), cell * CELL)
		for step in [Vector2.LEFT, Vector2.UP, Vector2(-1, -1), Vector2(1, -1)]:
			if is_clear(cell * CELL, (cell + step) * CELL, STOPS_WALKING, 4.0):
				_paths.connect_points(_id(cell), _id(cell + step))


## The cells that have one of these symbols; with none, all.
func cells_of(symbols: String) -> Array:
	var cells := []
	for y in rows.size():
		for x in rows[y].length():
			if symbols == "" or rows[y][x] in symbols:
				cells.append(Vector2(x, y))
	return cells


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


func symbol(cell: Vector2) -> String:
	var x := int(round(cell.x))
	var y := int(round(cell.y))
	if y < 0 or y >= rows.size() or x < 0 or x >= rows[y].length():
		return "T"
	return rows[y][x]


func is_free(point: Vector2) -> bool:
	return not symbol(point / CELL) in STOPS_WALKING


## Whether a strip of that half-width between two points misses those symbols.
func is_clear(from: Vector2, to: Vector2, symbols: String, margin := 0.0) -> bool:
	var samples := int(from.distance_to(to) / 12) + 1
	var side := from.direction_to(to).rotated(PI / 2) * margin
	for sample in samples + 1:
		var point: Vector2 = from + (to - from) * sample / samples
		if symbol((point + side) / CELL) in symbols:
			return false
		if margin > 0 and symbol((point - side) / CELL) in symbols:
			return false
	return true


## The corners of a way to the target, or none if there is no way.
func route(from: Vector2, to: Vector2) -> Array:
	if not is_free(to):
		return []
	if is_clear(from, to, STOPS_WALKING, 8.0):
		return [to]
	var cells := Array(_paths.get_point_path(_paths.get_closest_point(from), _id(to / CELL)))
	if cells.is_empty():
		return []
	cells.append(to)
	var corners := []
	var last := from
	for i in cells.size() - 1:
		if not is_clear(last, cells[i + 1], STOPS_WALKING, 8.0):
			last = cells[i]
			corners.append(last)
	return corners + [to]


func _id(cell: Vector2) -> int:
	return int(round(cell.y)) * 1000 + int(round(cell.x))
