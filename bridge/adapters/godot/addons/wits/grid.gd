extends RefCounted
## A 2D level drawn as text, as the sandbox's map is: what is in the way, and the way round it.

var rows := []
var cell_size := 32.0
## The middle of the first cell.
var origin := Vector2.ZERO
## What lies beyond the edges.
var outside := "#"

var _solids := ""
var _paths := AStar2D.new()


## Call it once. Nobody walks on the symbols in `solids`.
func lay_out(map: Array, solids: String) -> void:
	rows = map
	_solids = solids
	for cell in cells_of(""):
		if symbol(cell) in solids:
			continue
		_paths.add_point(_id(cell), middle(cell))
		for step in [Vector2.LEFT, Vector2.UP, Vector2(-1, -1), Vector2(1, -1)]:
			if is_clear(middle(cell), middle(cell + step), solids, cell_size / 8):
				_paths.connect_points(_id(cell), _id(cell + step))


## The cells that have one of these symbols; with none, all.
func cells_of(symbols: String) -> Array:
	var cells := []
	for y in rows.size():
		for x in rows[y].length():
			if symbols == "" or rows[y][x] in symbols:
				cells.append(Vector2(x, y))
	return cells


func symbol(cell: Vector2) -> String:
	var x := int(round(cell.x))
	var y := int(round(cell.y))
	if y < 0 or y >= rows.size() or x < 0 or x >= rows[y].length():
		return outside
	return rows[y][x]


func middle(cell: Vector2) -> Vector2:
	return origin + cell * cell_size


func symbol_at(point: Vector2) -> String:
	return symbol((point - origin) / cell_size)


func is_free(point: Vector2) -> bool:
	return not symbol_at(point) in _solids


## Whether a strip of that half-width between two points misses those symbols.
func is_clear(from: Vector2, to: Vector2, symbols: String, margin := 0.0) -> bool:
	var start := (from - origin) / cell_size
	var way := (to - from) / cell_size
	var side := way.normalized().rotated(PI / 2) * margin / cell_size
	var samples := int(way.length() * 3) + 1
	for sample in samples + 1:
		var cell: Vector2 = start + way * sample / samples
		if symbol(cell + side) in symbols or (margin > 0 and symbol(cell - side) in symbols):
			return false
	return true


## The corners of a way to the target, or none if there is no way.
func route(from: Vector2, to: Vector2) -> Array:
	if not is_free(to):
		return []
	if is_clear(from, to, _solids, cell_size / 4):
		return [to]
	var goal := _id((to - origin) / cell_size)
	var points := Array(_paths.get_point_path(_paths.get_closest_point(from), goal))
	if points.is_empty():
		return []
	points.append(to)
	var corners := []
	var last := from
	for i in points.size() - 1:
		if not is_clear(last, points[i + 1], _solids, cell_size / 4):
			last = points[i]
			corners.append(last)
	return corners + [to]


func _id(cell: Vector2) -> int:
	return int(round(cell.x)) * rows.size() + int(round(cell.y))
