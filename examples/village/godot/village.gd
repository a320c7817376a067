extends Node2D
## The game's world: who is in it, the hour, the pies, sounds and wolves.

const Compat = preload("compat.gd")
const Ground = preload("ground.gd")
const Npc = preload("npc.gd")
const Player = preload("player.gd")

## As in village.clp.
const DAY_SECONDS = 240.0
const FIRST_HOUR = 9
const WOLF_HOUR = 20
const HEARING = 9 * Ground.CELL
const BAKING_SECONDS = 30
const STARTS = {
	"guard": "market",
	"farmer": "farmhouse",
	"fisher": "hut",
	"weaver": "cottage",
	"shopkeeper": "stall",
	"wolf": "forest",
	"player": "crossroads",
}
const SAVED = ["coins", "pies_eaten", "pies_due", "wolves_born", "wolves_slain", "wolf_nights"]

var ground := Ground.new()
var dice := RandomNumberGenerator.new()
var people := {}
var player: Player
var pie_spots := []
## Rings and floating words: each has a time, a point, a radius and a text.
var flashes := []

var coins := 10
var pies_eaten := 0
## When each pie is on the counter again.
var pies_due := []
var wolves_born := 0
var wolves_slain := 0
var wolf_nights := 0


func _init() -> void:
	var setting: String = ProjectSettings.get_setting("wits/scenario")
	ground.read(Compat.read_text(ProjectSettings.globalize_path(setting)))
	for cell in ground.cells_of("p"):
		pie_spots.append(cell * Ground.CELL)
		pies_due.append(0.0)
	dice.seed = 1


func _ready() -> void:
	player = _add("player", "player")
	Wits.npc_appeared.connect(_on_npc_appeared)


func _physics_process(_delta: float) -> void:
	if hours() >= WOLF_HOUR + 24 * wolf_nights:
		wolf_nights += 1
		for _wolf in dice.randi_range(1, 2):
			release_wolf()
	while not flashes.is_empty() and Wits.time - flashes[0].time > 2:
		flashes.pop_front()


## Since the midnight before the game began.
func hours() -> float:
	return FIRST_HOUR + 24 * Wits.time / DAY_SECONDS


## From 0 by day to 1 at night.
func darkness() -> float:
	return smoothstep(5.5, 8.5, abs(fmod(hours(), 24) - 12.5))


func pies() -> Array:
	var baked := []
	for pie in pies_due.size():
		if pies_due[pie] <= Wits.time:
			baked.append(pie)
	return baked


func eat_pie(pie: int) -> void:
	pies_due[pie] = Wits.time + BAKING_SECONDS
	pies_eaten += 1


func earn(amount: int) -> void:
	coins += amount
	_flash(player.position, 0, "%+d coins" % amount)


func pay(amount: int) -> bool:
	if coins < amount:
		return false
	earn(-amount)
	return true


func sound(from: String, at: Vector2, what, loudness: float) -> void:
	var heard: Dictionary = Wits.coordinates(at)
	heard["from"] = from
	heard["what"] = what if what is Array else [what]
	if loudness >= 1:
		_flash(
			at, HEARING * loudness, {"clatter": "clatter", "howl": "Awooo!"}.get(heard.what[0], "")
		)
	for other in people.values():
		var is_near: bool = other.position.distance_to(at) <= HEARING * loudness
		if is_near and other is Npc and other.title != from:
			if ground.is_clear(at, other.position, Ground.STOPS_SOUND):
				other.body.add_percept("heard", heard)


func release_wolf() -> void:
	wolves_born += 1
	_add("wolf-%d" % wolves_born, "wolf")


func slay(wolf) -> void:
	wolves_slain += 1
	_flash(wolf.position, 40, "Yelp!")
	remove(wolf)


## Freeing its body ends its mind.
func remove(person) -> void:
	people.erase(person.title)
	person.queue_free()


func snapshot() -> Dictionary:
	var state := {"people": {}}
	for property in SAVED:
		state[property] = get(property)
	for person in people.values():
		state.people[person.title] = person.snapshot()
	return state.duplicate(true)


func restore(state: Dictionary) -> void:
	for property in SAVED:
		set(property, state[property])
	for person in people.values():
		if not state.people.has(person.title):
			remove(person)
	for saved in state.people.values():
		if not people.has(saved.title):
			_add(saved.title, saved.kind)
		people[saved.title].restore(saved)
	player.stop_talking()
	flashes = []


func _add(title: String, kind: String):
	var person = Player.new() if kind == "player" else Npc.new()
	person.village = self
	person.title = title
	person.kind = kind
	person.position = ground.places[STARTS[kind]]
	people[title] = person
	$People.add_child(person)
	return person


func _flash(at: Vector2, radius: float, text: String) -> void:
	flashes.append({"time": Wits.time, "at": at, "radius": radius, "text": text})


func _on_npc_appeared(npc: String, kind: String) -> void:
	_add(npc, kind)
