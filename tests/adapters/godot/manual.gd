extends "game.gd"

const Body = preload("res://addons/wits/body.gd")


func _ready() -> void:
	Wits.lockstep = true
	var guard = load("res://manual/guard.gd").new()
	var body := Body.new()
	guard.name = "Guard"
	body.name = "WitsBody"
	guard.add_child(body)
	add_child(guard)
	while (await body.action_started).name != "say":
		pass
	await self.frame_passed
	expect("where it stands", [guard.position.x, guard.position.y], [96, 128])
	end()
