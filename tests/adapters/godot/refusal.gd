extends "game.gd"


func _ready() -> void:
	await Wits.error_reported
	expect("the reason", ["token" in errors.pop_back(), Wits.is_online], [true, false])
	end()
