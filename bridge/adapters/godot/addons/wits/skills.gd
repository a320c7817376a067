extends RefCounted
## Finds the methods that perform each action, and keeps track of the actions that run.

const Action = preload("action.gd")
const PREFIX = "do_"

## The actions to announce in hello, as keys.
var names := {}
## Objects whose skills serve every NPC.
var shared := []

var _outbox
var _scripts_read := {}
var _methods := {}
# By id: the action, and the object that performs it.
var _running := {}
var _ids_by_npc := {}
var _last_estimated := -1


func _init(outbox) -> void:
	_outbox = outbox


func learn_from(performer: Object) -> void:
	var script = performer.get_script()
	if script == null or _scripts_read.has(script):
		return
	_scripts_read[script] = true
	for method in performer.get_method_list():
		if method.name.begins_with(PREFIX):
			names[method.name.trim_prefix(PREFIX).replace("_", "-")] = true


## Announces every action of these kinds, so that a skill may come later. True if any was new.
func expect(kinds: Array) -> bool:
	var before := names.size()
	for kind in kinds:
		for action in kind.get("actions", []):
			names[action] = true
	return names.size() > before


func start(order: Dictionary, body) -> void:
	var action := Action.new()
	action.id = int(order.id)
	action.npc = order.npc
	action.name = order.action
	action.args = order.get("args", {})
	action._skills = self
	var methods: Array = _methods.get(action.name, [])
	if methods.is_empty():
		var stem := action.name.replace("-", "_")
		methods = [PREFIX + stem, "estimate_" + stem, "cancel_" + stem]
		_methods[action.name] = methods
	for performer in shared if body == null else body.performers + shared:
		if is_instance_valid(performer) and performer.has_method(methods[0]):
			_perform(action, performer, methods, body)
			return
	action.fail("unsupported")


func end(action: Action, result: Dictionary) -> void:
	_forget(action)
	_outbox.put("results", result)


func estimate(action: Action, seconds: float) -> void:
	_last_estimated = action.id
	if seconds >= 0 and not is_inf(seconds):
		_outbox.put("results", {"id": action.id, "eta": seconds})


func cancel(id: int) -> void:
	if not _running.has(id):
		return
	var entry: Array = _running[id]
	var action: Action = entry[0]
	var method: String = _methods[action.name][2]
	_forget(action)
	if is_instance_valid(entry[1]) and entry[1].has_method(method):
		entry[1].call(method, action)
	action.cancelled.emit()
	if is_instance_valid(entry[2]):
		entry[2].action_cancelled.emit(action)


func cancel_all() -> void:
	for id in _running.keys():
		cancel(id)


## Ends every action, and tells nobody.
func abandon() -> void:
	for entry in _running.values():
		_forget(entry[0])


## Cancels an NPC's actions. With a reason, its mind is told that they failed.
func cancel_npc(npc: String, reason := "") -> void:
	for id in _ids_by_npc.get(npc, []).duplicate():
		if reason != "":
			_outbox.put("results", {"id": id, "ok": false, "reason": reason})
		cancel(id)
	_ids_by_npc.erase(npc)


func _perform(action: Action, performer: Object, methods: Array, body) -> void:
	_running[action.id] = [action, performer, body]
	if _ids_by_npc.has(action.npc):
		_ids_by_npc[action.npc].append(action.id)
	else:
		_ids_by_npc[action.npc] = [action.id]
	var seconds = performer.call(methods[1], action) if performer.has_method(methods[1]) else null
	if body != null:
		body.action_started.emit(action)
	if action.is_running:
		performer.call(methods[0], action)
	if seconds != null and action.is_running and _last_estimated != action.id:
		estimate(action, seconds)


func _forget(action: Action) -> void:
	action.is_running = false
	if _running.erase(action.id):
		_ids_by_npc[action.npc].erase(action.id)
