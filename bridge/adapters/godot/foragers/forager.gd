extends Node2D
## A forager's skills and senses. Its mind is in the rule files of examples/foragers.

const Terrain = preload("terrain.gd")

const CONE = TAU / 3
const REACH = 1.5 * Terrain.CELL
const HEARING = 10 * Terrain.CELL
const SECONDS_BETWEEN_LOOKS = 0.1

@export var color := Color(1, 1, 1)
## In cells a second.
@export var speed := 1.5
## In cells.
@export var sight := 3.0
## An explorer can tell what a find is worth.
@export var appraises := false

var haul := []
var thought := {}

var _walk
var _route := []
var _load: Node2D
var _next_look := 0.0
var _seen = null
var _called_at := -INF

@onready var body = $WitsBody
@onready var _world = get_parent()
@onready var _terrain = $"../Terrain"


func _ready() -> void:
	body.connected.connect(_on_connected)
	body.watched.connect(_on_watched)
	body.watch()


func _physics_process(delta: float) -> void:
	if _walk != null:
		_stride(speed * Terrain.CELL * delta)
	if _load != null:
		_load.position = position + transform.x * 14
	if Wits.time >= _next_look:
		_look()


func _process(_delta: float) -> void:
	queue_redraw()


func estimate_move_to(action) -> float:
	var length := 0.0
	var last := position
	for corner in _terrain.grid.route(position, Wits.point_2d(action.args)):
		length += last.distance_to(corner)
		last = corner
	return length / Terrain.CELL / speed + 1


func do_move_to(action) -> void:
	_route = _terrain.grid.route(position, Wits.point_2d(action.args))
	if _route.is_empty():
		action.fail("unreachable")
	else:
		_walk = action


func cancel_move_to(_action) -> void:
	_walk = null
	_route = []


func do_turn(action) -> void:
	rotation += deg_to_rad(action.args.degrees)
	_look()
	action.finish()


func do_pick_up(action) -> void:
	var find = _world.finds.get(action.args.id)
	if find == null or not find.visible:
		action.fail("gone")
	elif find.carrier != null:
		action.fail("taken")
	elif position.distance_to(find.position) > REACH:
		action.fail("too-far")
	else:
		_load = find
		find.carrier = self
		_report_load()
		action.finish()


func do_drop(action) -> void:
	if _load == null or _load.id != action.args.id:
		action.fail("not-carrying")
		return
	var is_home := position.distance_to(_terrain.places.home) <= REACH
	if is_home:
		haul.append(_load.value)
		_world.store(_load)
	_load.carrier = null
	_load = null
	_report_load()
	if is_home:
		action.finish("storehouse")
	else:
		action.finish()


func do_say(action) -> void:
	var sound: Dictionary = Wits.coordinates(position)
	sound["from"] = body.npc
	sound["what"] = action.args.what if action.args.what is Array else [action.args.what]
	Wits.add_percept_near(position, HEARING, "heard", sound)
	_called_at = Wits.time
	action.finish()


func _on_connected() -> void:
	var corner: Vector2 = _terrain.size
	body.add_percept("bounds", {"min-x": 0, "min-y": 0, "max-x": corner.x, "max-y": corner.y})
	for place in _terrain.places:
		var slots: Dictionary = Wits.coordinates(_terrain.places[place])
		slots["name"] = place
		body.add_percept("place", slots)
	_seen = null
	_report_load()


func _on_watched(status: Dictionary) -> void:
	thought = status


func _stride(length: float) -> void:
	if position != _route[0]:
		rotation = (_route[0] - position).angle()
	position = position.move_toward(_route[0], length)
	if position == _route[0]:
		_route.pop_front()
	if _route.is_empty():
		_look()
		_walk.finish()
		_walk = null


func _report_load() -> void:
	body.set_percepts("carrying", [] if _load == null else [{"id": _load.id, "kind": _load.kind}])


func _look() -> void:
	_next_look = Wits.time + SECONDS_BETWEEN_LOOKS
	var seen := []
	for find in _world.finds.values():
		if find.visible and find.carrier == null and _can_see(find.position):
			seen.append(find)
	if _seen != null and seen == _seen:
		return
	_seen = seen
	var facts := []
	for find in seen:
		var slots: Dictionary = Wits.coordinates(find.position)
		slots["id"] = find.id
		slots["kind"] = find.kind
		slots["portable"] = true
		if appraises:
			slots["value"] = find.value
		facts.append(slots)
	body.set_percepts("sees", facts)


func _can_see(point: Vector2) -> bool:
	var offset := to_local(point)
	if offset.length() > sight * Terrain.CELL:
		return false
	var is_ahead: bool = offset.length() <= REACH or abs(offset.angle()) <= CONE / 2
	return is_ahead and _terrain.grid.is_clear(position, point, Terrain.STOPS_SIGHT)


func _draw() -> void:
	_draw_sight()
	_draw_route()
	var age: float = Wits.time - _called_at
	if age < 1:
		draw_arc(Vector2.ZERO, 16 + 40 * age, 0, TAU, 40, Color(1, 1, 1, 1 - age), 2.0)
	var swing := 0.0 if _walk == null else 5 * sin(Wits.time * 6 * speed)
	draw_circle(Vector2(3, 4).rotated(-rotation), 13, Terrain.SHADOW)
	for side in [-1, 1]:
		draw_circle(Vector2(4 + swing * side, 12 * side), 4, Color("f5cfa0"))
	draw_circle(Vector2.ZERO, 13, Color("fffaf0"))
	draw_circle(Vector2.ZERO, 11, color)
	for side in [-1, 1]:
		draw_circle(Vector2(5, 4.5 * side), 3.4, Color("fffaf0"))
		draw_circle(Vector2(6, 4.5 * side), 1.7, Color("22262e"))


func _draw_sight() -> void:
	var near := Color(1, 0.98, 0.75, 0.45)
	var last := Vector2.ZERO
	for ray in 41:
		var step := Vector2(8, 0).rotated(CONE * (ray / 40.0 - 0.5))
		var end := step
		while end.length() < sight * Terrain.CELL and not _terrain.hides(to_global(end)):
			end += step
		if ray > 0:
			var colors := PackedColorArray([near, _faded(near, last), _faded(near, end)])
			draw_polygon(PackedVector2Array([Vector2.ZERO, last, end]), colors)
		last = end


func _faded(near: Color, offset: Vector2) -> Color:
	return Color(near.r, near.g, near.b, near.a * (1.1 - offset.length() / sight / Terrain.CELL))


func _draw_route() -> void:
	var last := position
	for corner in _route:
		var dots := int(last.distance_to(corner) / 11) + 1
		for dot in dots:
			draw_circle(to_local(corner + (last - corner) * dot / dots), 2.2, color)
		last = corner
	if not _route.is_empty():
		draw_arc(to_local(last), 14, 0, TAU, 24, color, 2.0)
