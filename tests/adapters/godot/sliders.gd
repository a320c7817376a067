extends "game.gd"

const Body = preload("res://addons/wits/body.gd")
const Session = preload("res://addons/wits/session.gd")
const Sliders = preload("res://addons/wits/sliders.gd")

var _session := Session.new()


func _ready() -> void:
	Wits.set_physics_process(false)
	_session.hello["npcs"] = []
	_session.launch(OS.get_environment("WITS"), Wits.scenario, [])
	var welcome = await _session.welcomed
	_session.close()
	Sliders.learn(welcome.kinds)

	var body := Body.new()
	body.kind = "wolf"
	var hints := {}
	for property in body.get_property_list():
		hints[property.name] = property.hint_string
	expect("kinds", hints.kind, "smith,wolf")
	expect("a closed range", hints["dna/bravery"], "0.000000,1.000000,0.01")
	expect("an open range", hints["dna/focus"], "1.000000,4.000000,0.01,or_greater")
	expect("the scenario's middle", body.get("dna/bravery"), 0.4)

	body.set("dna/learning", 0.75)
	Sliders.learn([])
	var scene := PackedScene.new()
	scene.pack(body)
	var copy = scene.instantiate()
	expect("only what was set is saved", [copy.kind, copy.dna], ["wolf", {"learning": 0.75}])
	body.free()
	copy.free()
	end()


func _process(_delta: float) -> void:
	_session.poll()
