extends "game.gd"

const Body = preload("res://addons/wits/body.gd")

var _news := []
var _hammer


func _ready() -> void:
	Wits.npc_vanished.connect(_on_vanished)
	var wolf := Body.new()
	wolf.npc = "grey"
	wolf.kind = "wolf"
	wolf.set_trait("bravery", 0.25)
	add_child(wolf)
	wolf.add_percept("note", {"n": 1})
	wolf.add_percept("chore")
	var first = await wolf.action_started
	expect("saved", (await Wits.save_minds("slot 1").completed).ok, true)
	var saved_by: float = Wits.time

	wolf.add_percept("note", {"n": 2})
	wolf.set_trait("bravery", 0.75)
	Wits.spawn("stray", "wolf")
	await get_tree().create_timer(0.2).timeout
	var reply = await Wits.load_minds("nothing").completed
	expect("no such save", [reply.ok, "nothing" in reply.reason], [false, true])
	expect("the old game goes on", (await wolf.request("count-notes").completed).value, 2)
	errors.clear()

	expect("loaded", (await Wits.load_minds("slot 1").completed).ok, true)
	expect("time goes back", Wits.time <= saved_by, true)
	expect("its beliefs", (await wolf.request("count-notes").completed).value, 1)
	expect("its traits", (await wolf.request("courage").completed).value, 0.25)
	expect("its action", [first.is_running, _hammer.is_running], [false, true])
	expect("news", _news, ["start", "cancel", "stray", "start"])

	expect("reset", (await Wits.reset_minds().completed).ok, true)
	expect("born again", (await wolf.request("count-notes").completed).value, 0)
	end()


func do_hammer(action) -> void:
	_hammer = action
	_news.append("start")


func cancel_hammer(_action) -> void:
	_news.append("cancel")


func _on_vanished(npc: String) -> void:
	_news.append(npc)
