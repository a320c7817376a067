extends Node
## The half of [WitsClient] that tells minds about the scene.

const Outbox = preload("outbox.gd")
const Settings = preload("settings.gd")

var pixels_per_unit: float = Settings.read("pixels_per_unit")

var _outbox := Outbox.new()


## Asserts a belief or raises an event. The NPC "*" stands for all that know it.
func add_percept(npc: String, belief: String, slots := {}) -> void:
	_outbox.put_percept(npc, ',"add":', belief, ',"slots":', slots)


## The same for those within a radius of a Vector2 or Vector3, both in the scene's lengths.
func add_percept_near(point, radius: float, belief: String, slots := {}) -> void:
	var at := coordinates(point)
	var reach := radius / pixels_per_unit if point is Vector2 else radius
	var percept := {"near": [at.x, at.y, at.z, reach], "add": belief, "slots": slots}
	_outbox.put_percept_text(JSON.stringify(percept, "", false))


## Retracts the beliefs that have these slots.
func remove_percept(npc: String, belief: String, slots := {}) -> void:
	_outbox.put_percept(npc, ',"remove":', belief, ',"slots":', slots)


## Replaces all beliefs of that name. Each fact is a dictionary of slots.
func set_percepts(npc: String, belief: String, facts: Array) -> void:
	_outbox.put_percept(npc, ',"set":', belief, ',"facts":', facts)


## Says where an NPC is. A [WitsBody] does so by itself. The heading is in degrees.
func pose(npc: String, point, heading := 0.0) -> void:
	if point is Vector2:
		_outbox.put_pose(npc, point.x / pixels_per_unit, point.y / pixels_per_unit, 0.0, heading)
	else:
		_outbox.put_pose(npc, point.x, point.z, point.y, heading)


## Says where an object is: at a point, with the NPC of that name, or, for null, no more.
func pose_object(id: String, kind: String, where) -> void:
	var item := {"gone": true}
	if where is Vector2 or where is Vector3:
		item = coordinates(where)
	elif where != null:
		item = {"carrier": where}
	item["object"] = id
	item["kind"] = kind
	_outbox.put_object_pose(id, item)


## The slots x, y and z for a Vector2 in pixels or a Vector3. In Wits, z is height.
func coordinates(point) -> Dictionary:
	if point is Vector2:
		return {"x": point.x / pixels_per_unit, "y": point.y / pixels_per_unit, "z": 0}
	return {"x": point.x, "y": point.z, "z": point.y}


## The point, in pixels, that has these slots x and y.
func point_2d(slots: Dictionary) -> Vector2:
	return Vector2(slots.x, slots.y) * pixels_per_unit


## The point that has these slots x, y and, if it is there, z.
func point_3d(slots: Dictionary) -> Vector3:
	return Vector3(slots.x, slots.get("z", 0), slots.y)
