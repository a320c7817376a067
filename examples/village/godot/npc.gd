extends "person.gd"
## An NPC's skills and senses. Its mind is in the rule files one folder up.

const Body = preload("res://addons/wits/body.gd")

const SIGHT = 6 * Ground.CELL
const CONE = TAU * 200 / 360
const SECONDS_BETWEEN_LOOKS = 0.2

var body := Body.new()
## What the mind last said that it is doing.
var thought := {}

var _walk
var _next_look := 0.0
var _seen := {}
var _pies_seen = null


func _ready() -> void:
	body.npc = title
	body.kind = kind
	body.connected.connect(_on_connected)
	body.watched.connect(_on_watched)
	body.ended.connect(_on_ended)
	add_child(body)


func _physics_process(delta: float) -> void:
	if not Wits.is_online:
		return
	follow_route(delta)
	make_room(delta)
	if Wits.time >= _next_look:
		_look()
		if _walk != null and _walk.name == "approach":
			_close_in()
	if _walk != null and route.is_empty():
		_look()
		_end_walk("")


func do_move_to(action) -> void:
	_set_out(action, Wits.point_2d(action.args))


func cancel_move_to(_action) -> void:
	_walk = null
	route = []


func do_approach(action) -> void:
	_walk = action
	_close_in()


func cancel_approach(action) -> void:
	cancel_move_to(action)


func do_turn(action) -> void:
	facing = facing.rotated(deg_to_rad(action.args.degrees))
	_look()
	action.finish()


func do_say(action) -> void:
	speak(action.args.what)
	action.finish()


func do_make_sound(action) -> void:
	village.sound(title, position, action.args.what, action.args.loudness)
	action.finish()


func do_busy(action) -> void:
	activity = action.args.activity
	action.finish()


func do_charge(action) -> void:
	if village.pay(int(action.args.coins)):
		action.finish()
	else:
		action.fail("too-poor")


func do_strike(action) -> void:
	var foe = village.people.get(action.args.foe)
	struck_at = Wits.time
	if foe == null:
		action.fail("gone")
	elif not can_reach(foe.position):
		action.fail("too-far")
	elif village.dice.randf() < 0.5:
		action.fail("missed")
	else:
		village.slay(foe)
		action.finish()


func can_see(point: Vector2) -> bool:
	var offset := point - position
	if is_indoors() or offset.length() > SIGHT:
		return false
	var is_ahead: bool = can_reach(point) or abs(facing.angle_to(offset)) <= CONE / 2
	return is_ahead and village.ground.is_clear(position, point, Ground.STOPS_SIGHT)


func _set_out(action, target: Vector2) -> void:
	_walk = action
	route = village.ground.route(position, target)
	if route.is_empty():
		_end_walk("unreachable")
	else:
		activity = ""


func _close_in() -> void:
	var quarry = village.people.get(_walk.args.id)
	if quarry == null:
		_end_walk("gone")
	elif can_reach(quarry.position):
		_end_walk("")
	else:
		_set_out(_walk, quarry.position)


func _end_walk(failure: String) -> void:
	if failure == "":
		_walk.finish()
	else:
		_walk.fail(failure)
	cancel_move_to(_walk)


# As in the sandbox, the mind hears again of someone who has moved by a cell.
func _look() -> void:
	_next_look = Wits.time + SECONDS_BETWEEN_LOOKS
	var seen := {}
	for other in village.people.values():
		if other == self or other.is_indoors() or not can_see(other.position):
			continue
		seen[other.title] = _seen.get(other.title, Vector2(-1000, 0))
		if seen[other.title].distance_to(other.position) >= Ground.CELL:
			seen[other.title] = other.position
			var slots: Dictionary = Wits.coordinates(other.position)
			slots["name"] = other.title
			slots["kind"] = other.kind
			body.add_percept("sees-npc", slots)
	for lost in _seen:
		if not seen.has(lost):
			body.remove_percept("sees-npc", {"name": lost})
	_seen = seen
	if kind == "shopkeeper" and (_pies_seen == null or _pies_seen != village.pies()):
		_pies_seen = village.pies()
		var facts := []
		for pie in _pies_seen:
			facts.append({"id": "pie-%d" % pie, "kind": "pie"})
		body.set_percepts("sees", facts)


func _on_connected() -> void:
	for place in village.ground.places:
		var slots: Dictionary = Wits.coordinates(village.ground.places[place])
		slots["name"] = place
		body.add_percept("place", slots)
	body.set_percepts("sees-npc", [])
	body.watch()
	_seen = {}
	_pies_seen = null
	_look()


# A label would flicker in the pause before a goal repeats.
func _on_watched(status: Dictionary) -> void:
	if status.intention != null:
		thought = status


func _on_ended() -> void:
	village.remove(self)
