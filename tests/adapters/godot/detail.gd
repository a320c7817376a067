extends "game.gd"

const Body = preload("res://addons/wits/body.gd")

var miner := Node3D.new()


func _ready() -> void:
	var body := Body.new()
	body.npc = "miner"
	miner.add_child(body)
	add_child(miner)
	Wits.add_skills(self)
	body.detail_changed.connect(_on_detail)
	body.showed.connect(_on_showed)
	Wits.npc_placed.connect(_on_placed)
	Wits.npc_rolled_back.connect(_on_rolled_back)
	Wits.approval_asked.connect(_on_asked)
	Wits.approval_withdrawn.connect(_on_withdrawn)
	Wits.observe("player", Vector3(50, 0, 0), 20, 5)
	body.add_percept("abilities", {"speed": 20})
	print("> ", (await body.request("work").completed).value)
	expect("it faces along x", round(-miner.global_transform.basis.z.x), 1)
	end()


func do_move_to(action) -> void:
	print("> move-to ", int(action.args.x))
	miner.global_translate(Vector3(50, 0, 0) - miner.global_transform.origin)
	action.finish()


func do_blast(action) -> void:
	print("> blast ", action.particulars.duration, " ", action.particulars.needs[0].holds)


func _on_detail(level: int) -> void:
	print("> detail ", level)


func _on_placed(_npc: String, _pose: Dictionary) -> void:
	print("> placed ", int(round(miner.global_transform.origin.x)))


func _on_showed(belief: String, facts: Array) -> void:
	print("> ", belief, " ", int(facts[0].kegs))


func _on_rolled_back(npc: String, _id: int) -> void:
	print("> rollback ", npc)


func _on_asked(asked: Dictionary) -> void:
	print("> asked ", asked.args.site)
	if asked.args.site == "pit":
		Wits.approve(asked)


func _on_withdrawn(asked: Dictionary) -> void:
	print("> withdrawn ", asked.args.site)
