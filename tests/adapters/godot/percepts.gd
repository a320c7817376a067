extends "game.gd"


func _ready() -> void:
	var text := 'nan, "inf" \\v \\" é😀\n' + char(1) + char(11)
	var slots := {"n": 1, "text": text, "words": [NAN, -INF, INF, "banana", 1.5]}
	Wits.add_percept("smith", "note", slots)
	slots["text"] = "changed after the call"
	var reply = await Wits.query("smith", "note", {"n": 1}).completed
	expect(
		"values", reply.facts, [{"n": 1, "text": text, "words": [null, null, null, "banana", 1.5]}]
	)

	Wits.set_percepts("smith", "note", [{"n": 2}, {"n": 3}, {"n": 4}])
	Wits.remove_percept("smith", "note", {"n": 3})
	Wits.pose("smith", Vector2(320, 64))
	Wits.pose_object("axe-1", "axe", Vector3(1, 2, 3))
	Wits.pose_object("axe-2", "axe", "smith")
	Wits.pose_object("axe-3", "axe", null)
	Wits.add_percept_near(Vector3(10, 0, 3), 1.5, "note", {"n": 5})
	Wits.add_percept_near(Vector2(320, 128), 48, "note", {"n": 6})
	reply = await Wits.query("smith", "note").completed
	var numbers := []
	for fact in reply.facts:
		numbers.append(fact.n)
	expect("set, remove and near", numbers, [2, 4, 5])

	Wits.spawn("grey", "wolf", {"bravery": 0.75})
	Wits.despawn("grey")
	Wits.spawn("grey", "wolf", {"bravery": 1}, ["(price (item fur) (coins 3))"])
	reply = await Wits.request("grey", "courage").completed
	expect("a name that is used again", reply.value, 1)
	reply = await Wits.query("grey", "price").completed
	expect("beliefs at birth", reply.facts, [{"item": "fur", "coins": 3}])

	var page := "x".repeat(1 << 16)
	for n in 300:
		Wits.add_percept("grey", "note", {"n": n, "text": page})
	reply = await Wits.request("grey", "count-notes").completed
	expect("more than one frame can hold", reply.value, 300)

	Wits.add_percept("smith", "nose")
	await Wits.error_reported
	expect("an error", "did you mean 'note'" in errors.pop_back(), true)
	end()
