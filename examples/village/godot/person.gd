extends Node2D
## Anyone who stands in the village: how they walk, and what a save keeps of them.

const Figures = preload("figures.gd")
const Ground = preload("ground.gd")

const REACH = 1.5 * Ground.CELL
const ELBOW_ROOM = 20.0
const READING_SECONDS = 1.0
## In cells a second, as in the scenario.
const SPEEDS = {"guard": 2.8, "wolf": 3.2, "player": 3.6, "shopkeeper": 0.0}
const SAVED = ["title", "kind", "position", "facing", "activity", "line", "spoke_at"]

var village
var title := ""
var kind := ""
var facing := Vector2.DOWN
var activity := ""
var line := ""
var spoke_at := -100.0
var struck_at := -100.0
var route := []
var is_walking := false

var _next_line := ""


func _process(_delta: float) -> void:
	z_index = int(position.y) + 20
	visible = not is_indoors()
	if _next_line != "":
		speak(_next_line)
	queue_redraw()


func _draw() -> void:
	Figures.draw(self, Wits.time)


func speed() -> float:
	return SPEEDS.get(kind, 2.0) * Ground.CELL


func is_indoors() -> bool:
	return activity == "sleep"


func can_reach(point: Vector2) -> bool:
	return position.distance_to(point) <= REACH


## The last line stays up long enough to be read.
func speak(text: String) -> void:
	_next_line = text
	if Wits.time - spoke_at >= READING_SECONDS:
		line = text
		spoke_at = Wits.time
		_next_line = ""


func follow_route(delta: float) -> void:
	is_walking = not route.is_empty()
	if not is_walking:
		return
	if position != route[0]:
		facing = position.direction_to(route[0])
	position = position.move_toward(route[0], speed() * delta)
	if position.distance_to(route[0]) < 3:
		route.pop_front()


## Steps aside for others, more slowly than it walks, so that no crowd can hold it.
func make_room(delta: float) -> void:
	if speed() == 0 or is_indoors():
		return
	var push := Vector2.ZERO
	for other in village.people.values():
		if (
			position.distance_to(other.position) < ELBOW_ROOM
			and other != self
			and not other.is_indoors()
		):
			push += (position - other.position + Vector2(0.1, 0).rotated(get_index())).normalized()
	if push != Vector2.ZERO:
		slide(push.normalized() * 30 * delta)


func slide(step: Vector2) -> void:
	for part in [Vector2(step.x, 0), Vector2(0, step.y)]:
		if village.ground.is_free(position + part + part.normalized() * 7):
			position += part


func snapshot() -> Dictionary:
	var state := {}
	for property in SAVED:
		state[property] = get(property)
	return state


func restore(state: Dictionary) -> void:
	for property in state:
		set(property, state[property])
	route = []
	_next_line = ""
	struck_at = -100.0
