extends "game.gd"

const Body = preload("res://addons/wits/body.gd")


func _ready() -> void:
	Wits.despawn("smith")
	Wits.spawn("grey", "wolf", {"bravery": 0})
	Wits.despawn("grey")
	var wolf := Body.new()
	wolf.npc = "grey"
	wolf.kind = "wolf"
	wolf.set_trait("bravery", 1)
	add_child(wolf)
	wolf.add_percept("note")
	expect("the second of that name", (await wolf.request("courage").completed).value, 1)
	expect("its percept", (await wolf.request("count-notes").completed).value, 1)
	expect("NPCs", Wits.npcs.keys(), ["grey"])
	end()
