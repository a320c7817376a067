extends Node
## The test game for wits conform.

var _seconds_left := {}
var _ticks := {}


func _ready() -> void:
	Wits.add_skills(self)
	Wits.npc_appeared.connect(_on_appeared)
	Wits.npc_vanished.connect(_on_vanished)
	Wits.error_reported.connect(_on_error)


func _physics_process(delta: float) -> void:
	for action in _seconds_left.keys():
		_seconds_left[action] -= delta
		if _seconds_left[action] <= 0:
			_seconds_left.erase(action)
			action.finish()
	for action in _ticks.keys():
		_ticks[action] += 1
		Wits.add_percept(action.npc, "tick", {"n": _ticks[action]})
		if _ticks[action] >= action.args.frames:
			_ticks.erase(action)
			action.finish()


func do_echo(action) -> void:
	action.finish(action.args.value)


func do_refuse(action) -> void:
	action.fail(action.args.reason)


func estimate_work(action) -> float:
	return action.args.seconds


func do_work(action) -> void:
	Wits.add_percept(action.npc, "started", {"tag": action.args.tag})
	_seconds_left[action] = action.args.seconds


func cancel_work(action) -> void:
	Wits.add_percept(action.npc, "cancelled", {"tag": action.args.tag})
	_seconds_left.erase(action)


func do_count(action) -> void:
	_ticks[action] = 0


func cancel_count(action) -> void:
	_ticks.erase(action)


func do_sense(action) -> void:
	Wits.add_percept(action.npc, "thing", {"id": "a", "x": 1.5})
	Wits.remove_percept(action.npc, "thing", {"id": "b"})
	Wits.set_percepts(action.npc, "seen", [{"id": "c"}, {"id": "d"}])
	Wits.set_percepts(action.npc, "held", [])
	Wits.add_percept(action.npc, "bell")
	action.finish()


func do_spoil(action) -> void:
	Wits.add_percept(action.npc, "spoilt", {"x": NAN})
	action.finish()


func do_breed(action) -> void:
	Wits.spawn(action.args.name, "tester")
	action.finish()


func do_cull(action) -> void:
	Wits.despawn(action.args.name)
	action.finish()


func do_quit(_action) -> void:
	get_tree().quit()


func _on_appeared(npc: String, kind: String) -> void:
	Wits.add_percept("*", "appeared", {"name": npc, "kind": kind})


func _on_vanished(npc: String) -> void:
	Wits.add_percept("*", "vanished", {"name": npc})


func _on_error(text: String) -> void:
	Wits.add_percept("*", "complaint", {"text": text})
