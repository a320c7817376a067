extends "game.gd"

const Body = preload("res://addons/wits/body.gd")

var _news := []


class Walker:
	extends Node2D

	func do_echo(action) -> void:
		action.finish(String(name))

	func do_hammer(_action) -> void:
		pass


func _ready() -> void:
	Wits.steering = true
	Wits.npc_appeared.connect(_on_appeared)
	var smith := _embody(Walker.new(), "Smith", "smith", 0.25)
	var wolf := _embody(Node3D.new(), "GreyWolf2", "wolf", 0.75)
	smith.get_parent().position = Vector2(64, 96)
	smith.get_parent().rotation = -PI / 2
	wolf.get_parent().translate(Vector3(1, 2, 3))
	wolf.get_parent().rotate_y(PI)
	wolf.set_detail(1)
	expect("names", [smith.npc, wolf.npc], ["smith", "grey-wolf-2"])
	expect("taken over", (await smith.request("courage").completed).value, 0.25)
	expect("spawned", (await wolf.request("courage").completed).value, 0.75)
	expect("in 2D", (await smith.request("locate").completed).value, [2, 3, 0, 270])
	expect("in 3D", (await wolf.request("locate").completed).value, [1, 3, 2, 90])
	expect("detail", (await wolf.request("level").completed).value, 1)
	expect("its parent's skill", (await smith.request("echo", [0]).completed).value, "Smith")
	expect("not another's", (await wolf.request("echo", [0]).completed).reason, "unsupported")
	wolf.set("dna/bravery", 0.125)
	expect("a slider in play", (await wolf.request("courage").completed).value, 0.125)

	smith.request("run", [1, 2])
	expect("steering in 2D", (await smith.steered) == Vector2(32, 64), true)
	wolf.request("run", [1, 2])
	expect("steering in 3D", (await wolf.steered) == Vector3(1, 0, 2), true)

	var walker := smith.get_parent()
	remove_child(walker)
	await self.frame_passed
	wolf.add_child(walker)
	walker.position = Vector2.ZERO
	expect("a new parent", (await smith.request("locate").completed).value, [0, 0, 0, 270])

	smith.despawn_when_freed = false
	var reply = smith.request("hammer", [1])
	await smith.action_started
	walker.queue_free()
	expect("a freed body's action", (await reply.completed).reason, "no-body")
	smith = _embody(Walker.new(), "Smith", "smith", 0.5)
	await smith.connected
	expect("the same mind", (await smith.query("price").completed).facts.size(), 1)

	wolf.add_percept("note", {"n": 1})
	wolf.get_parent().free()
	wolf = _embody(Node.new(), "GreyWolf2", "wolf", 1.0)
	expect("a new mind", (await wolf.request("count-notes").completed).value, 0)
	var twin := _embody(Node.new(), "grey-wolf-2", "wolf", 1.0)
	expect("a name of its own", twin.npc, "grey-wolf-2-2")
	twin.request("die")
	await twin.ended
	twin.add_percept("note", {"n": 1})
	await wolf.request("courage").completed
	expect("NPCs with no body", _news, [])
	end()


func _embody(character: Node, title: String, kind: String, bravery: float) -> Body:
	var body := Body.new()
	body.kind = kind
	body.set_trait("bravery", bravery)
	character.name = title
	character.add_child(body)
	add_child(character)
	return body


func _on_appeared(npc: String, _kind: String) -> void:
	_news.append(npc)
