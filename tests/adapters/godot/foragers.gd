extends "game.gd"

const LOADS_EACH = 2
const MOST_SECONDS = 300


func _ready() -> void:
	Wits.lockstep = true
	var world = load("res://foragers/main.tscn").instantiate()
	world.visible = false
	add_child(world)
	for title in ["RationalGatherer", "ImpulsiveGatherer", "ContraryGatherer"]:
		var gatherer = world.get_node(title)
		while gatherer.haul.size() < LOADS_EACH and Wits.time < MOST_SECONDS:
			await self.frame_passed
		expect(title + " delivers", gatherer.haul.size() >= LOADS_EACH, true)
	await get_tree().create_timer(1).timeout
	end()
