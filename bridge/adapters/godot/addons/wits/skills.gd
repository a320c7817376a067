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
# An entry is an action, the object that performs it, and its body or null.
var _running := {}
var _by_npc := {}
# Many actions end as they start, and so never enter the tables.
var _starting = null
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
	action.args = order.args if "args" in order else {}
	action.particulars = order
	action._skills = self
	var methods: Array = _methods[action.name] if action.name in _methods else _name(action.name)
	var performer = body.get_parent() if body != null else null
	if performer == null or not performer.has_method(methods[0]):
		performer = _shared_performer(methods[0])
	if performer == null:
		fail(action, "unsupported")
		return
	_starting = [action, performer, body]
	var seconds = performer.call(methods[1], action) if performer.has_method(methods[1]) else null
	if body != null:
		body.action_started.emit(action)
	if action.is_running:
		performer.call(methods[0], action)
	if action.is_running:
		_remember(_starting)
		if seconds != null and _last_estimated != action.id:
			estimate(action, seconds)
	_starting = null


func succeed(action: Action, value) -> void:
	_forget(action)
	if value == null:
		_outbox.put_text("results", str('{"id":', action.id, ',"ok":true}'))
	else:
		_outbox.put("results", {"id": action.id, "ok": true, "value": value})


func fail(action: Action, reason: String) -> void:
	_forget(action)
	_outbox.put("results", {"id": action.id, "ok": false, "reason": reason})


func estimate(action: Action, seconds: float) -> void:
	_last_estimated = action.id
	if seconds >= 0 and seconds < INF:
		_outbox.put_text("results", str('{"id":', action.id, ',"eta":', seconds, "}"))


func cancel(id: int) -> void:
	if _running.has(id):
		_cancel(_running[id], "")


func cancel_all() -> void:
	for id in _running.keys():
		cancel(id)


## Ends every action, and tells nobody.
func abandon() -> void:
	for entry in _running.values():
		_forget(entry[0])


## Cancels an NPC's actions. With a reason, its mind is told that they failed.
func cancel_npc(npc: String, reason := "") -> void:
	if _starting != null and _starting[0].npc == npc:
		_cancel(_starting, reason)
	for entry in _by_npc.get(npc, {}).values():
		_cancel(entry, reason)
	_by_npc.erase(npc)


func _name(action: String) -> Array:
	var stem := action.replace("-", "_")
	_methods[action] = [PREFIX + stem, "estimate_" + stem, "cancel_" + stem]
	return _methods[action]


func _shared_performer(method: String) -> Object:
	for performer in shared:
		if is_instance_valid(performer) and performer.has_method(method):
			return performer
	return null


func _cancel(entry: Array, reason: String) -> void:
	var action: Action = entry[0]
	if not action.is_running:
		return
	if reason == "":
		_forget(action)
	else:
		fail(action, reason)
	var method: String = _methods[action.name][2]
	if is_instance_valid(entry[1]) and entry[1].has_method(method):
		entry[1].call(method, action)
	action.cancelled.emit()
	if is_instance_valid(entry[2]):
		entry[2].action_cancelled.emit(action)


func _remember(entry: Array) -> void:
	var action: Action = entry[0]
	_running[action.id] = entry
	if not _by_npc.has(action.npc):
		_by_npc[action.npc] = {}
	_by_npc[action.npc][action.id] = entry


func _forget(action: Action) -> void:
	action.is_running = false
	if _running.erase(action.id):
		_by_npc[action.npc].erase(action.id)
