extends "game.gd"

const Body = preload("res://addons/wits/body.gd")

var _cancels := 0
var _vanished := []


func _ready() -> void:
	Wits.npc_vanished.connect(_on_vanished)
	var wolf := Body.new()
	wolf.npc = "grey"
	wolf.kind = "wolf"
	add_child(wolf)
	wolf.set_trait("bravery", 0.875)
	await wolf.connected
	Wits.spawn("stray", "wolf")

	print("cue freeze")
	for n in 2000:
		wolf.add_percept("note", {"n": n})
		if n % 100 == 0:
			await self.frame_passed
	print("cue thaw")
	expect("after a stall", (await wolf.request("count-notes").completed).value, 2000)

	wolf.watch()
	var reply = wolf.request("hammer", [1])
	var action = await wolf.action_started
	print("cue kill")
	await Wits.disconnected
	expect("lost", [reply.reason, action.is_running, _cancels], ["disconnected", false, 1])
	wolf.add_percept("note", {"n": 1})
	reply = wolf.request("count-notes")
	print("cue start")
	await wolf.watched
	while not reply.is_done:
		await self.frame_passed
	expect("what waited", reply.value, 1)
	expect("born again", (await wolf.request("courage").completed).value, 0.875)
	expect("gone with the old wits", _vanished, ["stray"])

	print("cue kill")
	await Wits.disconnected
	for n in 100001:
		wolf.add_percept("note", {"n": n % 2})
	wolf.add_percept("note", {"n": 2})
	await Wits.error_reported
	expect("the limit", "oldest are dropped" in errors.pop_back(), true)
	print("cue start")
	expect("the newest", (await wolf.query("note", {"n": 2}).completed).facts.size(), 1)
	end()


func do_hammer(_action) -> void:
	pass


func cancel_hammer(_action) -> void:
	_cancels += 1


func _on_vanished(npc: String) -> void:
	_vanished.append(npc)
