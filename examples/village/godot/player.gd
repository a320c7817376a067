extends "person.gd"
## The stranger: what the person at the keys can do.

const STEPS = {
	KEY_W: Vector2.UP,
	KEY_A: Vector2.LEFT,
	KEY_S: Vector2.DOWN,
	KEY_D: Vector2.RIGHT,
	KEY_UP: Vector2.UP,
	KEY_LEFT: Vector2.LEFT,
	KEY_DOWN: Vector2.DOWN,
	KEY_RIGHT: Vector2.RIGHT,
}
const EARSHOT = 3.5 * Ground.CELL
const THROW = 5 * Ground.CELL
const BOUNTY = 3

## The shopkeeper's last line and then the topics that she offers, while they talk.
var dialogue := []

var _answer


func _physics_process(delta: float) -> void:
	var way := Vector2.ZERO
	for key in STEPS:
		if Input.is_key_pressed(key):
			way += STEPS[key]
	follow_route(delta)
	if way != Vector2.ZERO:
		route = []
		is_walking = true
		facing = way.normalized()
		slide(facing * speed() * delta)
	if _answer != null and _answer.is_done:
		dialogue = _answer.value if _answer.ok else []
		_answer = null
	if not is_at_the_shop():
		dialogue = []


func is_at_the_shop() -> bool:
	return position.distance_to(village.ground.places.stall) <= EARSHOT


func walk_to(point: Vector2) -> void:
	route = village.ground.route(position, point)


func talk(topic := "hello") -> void:
	if not is_at_the_shop():
		speak("I should go up to the pie stall.")
	elif topic == "bye":
		dialogue = []
	elif _answer == null:
		_answer = Wits.request("shopkeeper", "talk", [title, topic])


func choose(number: int) -> void:
	if number < dialogue.size():
		talk(dialogue[number])


func take_pie() -> void:
	for pie in village.pies():
		if can_reach(village.pie_spots[pie]):
			village.eat_pie(pie)
			speak("Mmm.")
			dialogue = []
			return
	speak("No pie within reach.")


func throw_stone() -> void:
	var spot := position
	while position.distance_to(spot) < THROW and village.ground.is_free(spot + facing * 8):
		spot += facing * 8
	village.sound(title, spot, "clatter", 1.5)


func strike() -> void:
	struck_at = Wits.time
	for other in village.people.values():
		if other.kind == "wolf" and can_reach(other.position):
			village.slay(other)
			village.earn(BOUNTY)
			return


func stop_talking() -> void:
	dialogue = []
	_answer = null
