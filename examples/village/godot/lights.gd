extends Node2D
## Dusk, night and dawn: dims the land, and adds the glow of windows and lanterns.

const DUSK = Color("f0b490")
const NIGHT = Color("5062a4")
const FLAME = Color(0.62, 0.4, 0.13)

@onready var _village = get_parent()
@onready var _scenery = $"../Scenery"


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	material = CanvasItemMaterial.new()
	material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD


func _process(_delta: float) -> void:
	var dark: float = _village.darkness()
	var light: Color = Color(1, 1, 1) * (1 - 2 * dark) + DUSK * 2 * dark
	if dark > 0.5:
		light = DUSK * (2 - 2 * dark) + NIGHT * (2 * dark - 1)
	_scenery.modulate = light
	$"../People".modulate = light.lightened(0.5)
	queue_redraw()


func _draw() -> void:
	var dark: float = smoothstep(0.35, 0.9, _village.darkness())
	if dark == 0:
		return
	for window in _scenery.painter.windows:
		draw_rect(window, Color(0.9, 0.62, 0.15, dark))
		_glow(window.position + window.size / 2 + Vector2(0, 10), 46, 0.5 * dark)
	for lamp in _scenery.painter.lamps:
		draw_circle(lamp, 4, Color(1, 0.8, 0.3, dark))
		_glow(lamp + Vector2(0, 14), 120, 0.55 * dark)
	for person in _village.people.values():
		if person.kind in ["guard", "player"]:
			var flicker := 3 * sin(Wits.time * 9 + person.get_index())
			_glow(person.position + Vector2(0, -8), 78 + flicker, 0.45 * dark)


func _glow(at: Vector2, radius: float, strength: float) -> void:
	var edge := Color(FLAME.r, FLAME.g, FLAME.b, 0)
	var colors := PackedColorArray([Color(FLAME.r, FLAME.g, FLAME.b, strength), edge, edge])
	for part in 16:
		var spoke := Vector2(radius, 0).rotated(part * TAU / 16)
		draw_polygon(PackedVector2Array([at, at + spoke, at + spoke.rotated(TAU / 16)]), colors)
