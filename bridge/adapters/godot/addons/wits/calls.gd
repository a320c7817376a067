extends Node
## The half of [WitsClient] whose calls only queue: what the game tells and asks the minds.

const Outbox = preload("outbox.gd")
const Questions = preload("questions.gd")
const Reply = preload("reply.gd")
const Settings = preload("settings.gd")

var pixels_per_unit: float = Settings.read("pixels_per_unit")

var _outbox := Outbox.new()
var _questions := Questions.new(_outbox)
var _observers := {}
var _moved_observers := {}
var _approvals := {}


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


func set_dna(npc: String, dna: Dictionary) -> void:
	_outbox.put("dna", {"npc": npc, "dna": dna})


## From 2, near the player, to 0, out of sight. -1 leaves it to the observers again.
func set_detail(npc: String, level: int) -> void:
	_outbox.put("detail", {"npc": npc, "level": level if level != -1 else null})


## Puts an observer at a Vector2 or Vector3, or with the NPC of that name. NPCs have level 1 within
## [param wide] of it and 2 within [param near], in units.
func observe(observer: String, where, wide: float, near: float) -> void:
	var item: Dictionary = {"npc": where} if where is String else coordinates(where)
	item["observer"] = observer
	item["ranges"] = [wide, near]
	_observers[observer] = item
	_moved_observers[observer] = item


func forget_observer(observer: String) -> void:
	_observers.erase(observer)
	_moved_observers[observer] = {"observer": observer, "gone": true}


## The player's answer to [signal WitsClient.approval_asked].
func approve(asked: Dictionary, ok := true) -> void:
	if _approvals.erase(int(asked.id)):
		_outbox.put("approvals", {"id": int(asked.id), "ok": ok})


## Asks for a public goal. The arguments are a dictionary, or an array in the goal's order.
func request(npc: String, goal: String, args = []) -> Reply:
	return _questions.ask("requests", {"npc": npc, "goal": goal, "args": args})


func cancel_request(reply: Reply) -> void:
	if not reply.is_done:
		_outbox.put("requests", {"id": reply.id, "cancel": true})


## Asks for the public beliefs that have these slots.
func query(npc: String, belief: String, slots := {}) -> Reply:
	return _questions.ask("queries", {"npc": npc, "query": belief, "slots": slots})


## Saves every mind under a name. The game saves its own scene.
func save_minds(title: String) -> Reply:
	return _questions.command({"save": title})


## Restore the scene first: its bodies then take over the loaded minds.
func load_minds(title: String) -> Reply:
	return _questions.command({"load": title})


func reset_minds() -> Reply:
	return _questions.command({"reset": true})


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
