extends Node2D
## Scatters the finds, and grows each again some time after it is brought home.

const Find = preload("find.gd")

const CROPS = {
	"mushroom": {"count": 8, "least": 1, "most": 4, "regrowth": 60},
	"truffle": {"count": 6, "least": 5, "most": 12, "regrowth": 90},
	"ruby": {"count": 4, "least": 15, "most": 30, "regrowth": 120},
}

var finds := {}

var _dice := RandomNumberGenerator.new()


func _ready() -> void:
	_dice.seed = 1
	for kind in CROPS:
		for number in CROPS[kind].count:
			_grow(_add_find("%s-%d" % [kind, number + 1], kind))
	var crown = _add_find("crown", "crown")
	crown.position = $Terrain.places.glasshouse
	crown.value = 50


func _physics_process(delta: float) -> void:
	for find in finds.values():
		if not find.visible:
			find.seconds_to_regrow -= delta
			if find.seconds_to_regrow <= 0:
				_grow(find)


func store(find: Find) -> void:
	find.visible = false
	find.seconds_to_regrow = CROPS[find.kind].regrowth


func _add_find(id: String, kind: String) -> Find:
	var find := Find.new()
	find.id = id
	find.kind = kind
	find.z_index = 2
	finds[id] = find
	add_child(find)
	return find


func _grow(find: Find) -> void:
	find.position = $Terrain.open_spot(_dice)
	find.value = _dice.randi_range(CROPS[find.kind].least, CROPS[find.kind].most)
	find.visible = true
