extends "game.gd"

signal hammering

var _hammer
var _cancelled := []
var _thoughts := []
var _lives := []


class Wings:
	signal landed

	func do_fly(action) -> void:
		await self.landed
		action.finish()


func _ready() -> void:
	Wits.add_skills(self)
	Wits.npc_watched.connect(_on_watched)
	Wits.npc_appeared.connect(_on_appeared)
	Wits.npc_stopped.connect(_on_stopped)
	Wits.npc_vanished.connect(_on_vanished)
	Wits.watch("smith")
	var reply = await Wits.request("smith", "echo", {"value": ["buy", 2, 0.5, true]}).completed
	expect("a list both ways", [reply.ok, reply.value], [true, ["buy", 2, 0.5, true]])

	reply = await Wits.request("smith", "fly").completed
	expect("no skill", [reply.ok, reply.reason], [false, "unsupported"])
	var wings := Wings.new()
	Wits.add_skills(wings)
	reply = Wits.request("smith", "fly")
	while not reply.is_done:
		wings.landed.emit()
		await self.frame_passed
	expect("a late skill that awaits", reply.ok, true)

	reply = Wits.request("smith", "hammer", [1000])
	await self.hammering
	while not "(hammer 1000)" in _thoughts:
		await self.frame_passed
	Wits.cancel_request(reply)
	while _hammer.is_running or not reply.is_done:
		await self.frame_passed
	expect("cancelled", [reply.reason, _cancelled], ["cancelled", [1000]])
	_hammer.finish()

	reply = Wits.request("smith", "hammer", [0.2])
	await self.hammering
	get_tree().paused = true
	var paused_at: float = Wits.time
	await get_tree().create_timer(0.5).timeout
	var answer = await Wits.request("smith", "courage").completed
	expect("paused", [Wits.time, reply.is_done, answer.value], [paused_at, false, 0.5])
	get_tree().paused = false
	await reply.completed
	expect("past its estimate", reply.reason, "timeout")

	reply = await Wits.request("smith", "breed").completed
	Wits.request(reply.value, "spin")
	while _lives.size() < 4:
		await self.frame_passed
	expect("lives", _lives, ["smith smith", "wolf-1 wolf", "wolf-1 runaway", "wolf-1 vanished"])
	end()


func do_echo(action) -> void:
	action.finish(action.args.value)


func estimate_hammer(action) -> float:
	return action.args.seconds


func do_hammer(action) -> void:
	_hammer = action
	hammering.emit()


func cancel_hammer(action) -> void:
	_cancelled.append(action.args.seconds)


func _on_watched(_npc: String, status: Dictionary) -> void:
	_thoughts.append(status.goal)


func _on_appeared(npc: String, kind: String) -> void:
	_lives.append(npc + " " + kind)


func _on_stopped(npc: String, reason: String) -> void:
	_lives.append(npc + " " + reason)


func _on_vanished(npc: String) -> void:
	_lives.append(npc + " vanished")
