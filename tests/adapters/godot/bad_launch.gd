extends "game.gd"


func _ready() -> void:
	var reply = await Wits.request("smith", "courage").completed
	await self.frame_passed
	expect("a request", [reply.reason, errors.size()], ["disconnected", 1])
	errors.clear()
	end()
