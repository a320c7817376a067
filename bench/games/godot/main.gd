extends Node
## Times the add-on's own work in a frame in which every NPC perceives and acts.

const WARM_UP_FRAMES = 20
const PAUSE_MSEC = 25

var _actions := 0


func _ready() -> void:
	Wits.set_physics_process(false)
	Wits.add_skills(self)
	while not Wits.is_online:
		Wits.update(0)
		OS.delay_msec(PAUSE_MSEC)
	var frames := int(OS.get_environment("WITS_BENCH_FRAMES"))
	_play(WARM_UP_FRAMES)
	_actions = 0
	var msec := _play(frames) / 1000.0
	print("bench ", JSON.stringify({"ms_per_frame": msec / frames, "actions": _actions}))
	get_tree().quit()


func do_step(action) -> void:
	_actions += 1
	action.finish()


# Gives the microseconds spent in the add-on.
func _play(frames: int) -> int:
	var spent := 0
	for _frame in frames:
		var x: float = Wits.time
		var began := Time.get_ticks_usec()
		for npc in Wits.npcs:
			Wits.pose(npc, Vector3(x, 0, 4.5), 90.0)
			Wits.add_percept(npc, "mood", {"level": x})
		Wits.update(1.0 / 60)
		spent += Time.get_ticks_usec() - began
		OS.delay_msec(PAUSE_MSEC)
	return spent
