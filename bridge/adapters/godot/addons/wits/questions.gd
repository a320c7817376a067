extends RefCounted
## The requests, queries, saves and loads that have yet to be answered.

const Reply = preload("reply.gd")
const LOST = {"reason": "disconnected"}

var _outbox
var _replies := {}
var _last_id := 0
# Saves, loads and resets, each a frame and its reply. Only the first may have been sent.
var _commands := []
var _is_command_sent := false


func _init(outbox) -> void:
	_outbox = outbox


func ask(list: String, item: Dictionary) -> Reply:
	var reply := Reply.new()
	_last_id += 1
	reply.id = _last_id
	item["id"] = reply.id
	_replies[reply.id] = reply
	_outbox.put(list, item)
	return reply


func command(frame: Dictionary) -> Reply:
	_commands.append([frame, Reply.new()])
	return _commands.back()[1]


## The frame of the next command, or "". It must be the last frame in flight.
func take_command() -> String:
	_is_command_sent = not _commands.is_empty()
	return _outbox.encoded(_commands[0][0]) if _is_command_sent else ""


func settle(item: Dictionary) -> void:
	var reply = _replies.get(int(item.id))
	if _replies.erase(int(item.id)):
		reply.settle(item)


## Takes the answer to the last frame in flight.
func settle_command(answer: Dictionary) -> void:
	if _is_command_sent:
		_is_command_sent = false
		var ok := answer.has("saved") or answer.has("loaded")
		var reason := "" if ok else "; ".join(answer.get("errors", []))
		_commands.pop_front()[1].settle({"ok": ok, "reason": reason})


func fail_asked() -> void:
	_outbox.drop("requests")
	_outbox.drop("queries")
	var waiting := _replies.values()
	_replies.clear()
	for reply in waiting:
		reply.settle(LOST)


func fail_all() -> void:
	var waiting := _commands
	_commands = []
	_is_command_sent = false
	fail_asked()
	for entry in waiting:
		entry[1].settle(LOST)
