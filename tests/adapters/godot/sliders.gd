@tool
extends "game.gd"
## Runs in the editor, as the root of the open scene.

const Body = preload("res://addons/wits/body.gd")
const Sliders = preload("res://addons/wits/sliders.gd")


func _ready() -> void:
	var body := Body.new()
	body.kind = "wolf"
	add_child(body)
	while not _hints(body).has("dna/bravery"):
		await self.frame_passed
	var hints := _hints(body)
	expect("kinds", hints.kind, "smith,wolf")
	expect("a closed range", hints["dna/bravery"], "0.000000,1.000000,0.01")
	expect("an open range", hints["dna/focus"], "1.000000,4.000000,0.01,or_greater")
	expect("the scenario's middle", body.get("dna/bravery"), 0.4)

	body.set("dna/learning", 0.75)
	body.set("dna/focus", 2.0)
	body.set("dna/focus", body.property_get_revert("dna/focus"))
	Sliders.learn([])
	var scene := PackedScene.new()
	scene.pack(body)
	var copy = scene.instantiate()
	expect("only what was set is saved", [copy.kind, copy.dna], ["wolf", {"learning": 0.75}])
	copy.free()
	end()


func _hints(body: Body) -> Dictionary:
	var hints := {}
	for property in body.get_property_list():
		hints[property.name] = property.hint_string
	return hints
