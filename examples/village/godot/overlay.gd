extends "pen.gd"
## What hangs over the village: speech, sounds, and what each mind intends.

const SPEECH_SECONDS = 3.5
const CROWD = 130
const FOLK = Color("c9f0b0")
const TINTS = {"guard": Color("9cc7ff"), "wolf": Color("ff9c8a")}

var shows_minds := false
## The NPC whose mind the bar shows.
var chosen := "guard-1"

var _taken := []


func _draw() -> void:
	var labels := []
	var lines := []
	_taken = []
	for flash in village.flashes:
		_draw_flash(flash, (Wits.time - flash.time) / 2)
	for person in village.people.values():
		var age: float = Wits.time - person.spoke_at
		if person.title == chosen and not person.is_indoors():
			draw_arc(person.position + Vector2(0, -12), 24, 0, TAU, 32, GOLD, 1.5)
		if shows_minds and person != village.player:
			_draw_course(person)
			_gather(labels, person, _shorten(person.thought.get("intention", "")))
		if age >= 0 and age < SPEECH_SECONDS:
			_gather(lines, person, person.line)
		elif person.is_indoors():
			var rise := fmod(Wits.time / 3 + person.get_index() / 3.0, 1)
			write(
				person.position + Vector2(14 * rise, -70 - 26 * rise), "z", Color(1, 1, 1, 1 - rise)
			)
	for label in labels:
		_draw_label(label)
	# Tails go first, so that none crosses a bubble.
	for line in lines:
		var size := Vector2(width_of(line.text) + 16, 22)
		line["area"] = _find_room(line.at + Vector2(0, -42), size, -25)
		_draw_tail(line.area, line.at + Vector2(0, -36))
	for line in lines:
		_draw_bubble(line.area, line.text)


# Neighbours with the same text share one plate.
func _gather(groups: Array, person, text: String) -> void:
	for group in groups:
		if group.text == text and group.at.distance_to(person.position) < CROWD:
			group.count += 1
			group.lowest = max(group.lowest, person.position.y)
			return
	if text != "":
		var at: Vector2 = person.position
		groups.append({"text": text, "at": at, "lowest": at.y, "count": 1, "kind": person.kind})


func _shorten(goal: String) -> String:
	return goal.trim_prefix("(").trim_suffix(")").trim_prefix("be ").trim_prefix("attend ")


func _draw_flash(flash: Dictionary, age: float) -> void:
	if flash.radius > 0 and age < 0.4:
		var ring := Color(1, 1, 1, 0.5 - 1.25 * age)
		draw_arc(flash.at, 4 + flash.radius * age / 0.4, 0, TAU, 64, ring, 1.5)
	var at: Vector2 = flash.at + Vector2(0, -34 - 30 * age)
	write_centred(at + Vector2.ONE, flash.text, Color(0, 0, 0, 1 - age))
	write_centred(at, flash.text, Color(1, 0.9, 0.5, 1 - age * age))


func _draw_course(npc) -> void:
	var tint: Color = TINTS.get(npc.kind, FOLK)
	var last: Vector2 = npc.position
	for corner in npc.route:
		var dots := int(last.distance_to(corner) / 12) + 1
		for dot in dots:
			draw_rect(Rect2(corner + (last - corner) * dot / dots, Vector2(3, 3)), tint)
		last = corner
	if npc.title == chosen:
		var heading: float = npc.facing.angle()
		var cone := [heading - npc.CONE / 2, heading + npc.CONE / 2]
		draw_arc(npc.position, npc.SIGHT, cone[0], cone[1], 40, Color(1, 0.9, 0.5, 0.5), 1.5)


func _draw_label(label: Dictionary) -> void:
	var text: String = label.text + (" x%d" % label.count if label.count > 1 else "")
	var foot := Vector2(label.at.x, label.lowest + 26)
	var area := _find_room(foot, Vector2(width_of(text) + 12, 18), 19)
	plate(area, Color(0.08, 0.1, 0.14, 0.78))
	write(area.position + Vector2(6, 13), text, TINTS.get(label.kind, FOLK))


func _draw_tail(area: Rect2, tip: Vector2) -> void:
	var base := Vector2(clamp(tip.x, area.position.x + 10, area.end.x - 10), area.end.y - 1)
	var tail := [
		base + Vector2(-4, 0), base + Vector2(4, 0), Vector2(tip.x, max(tip.y, base.y + 4))
	]
	draw_colored_polygon(PackedVector2Array(tail), PAPER)


func _draw_bubble(area: Rect2, text: String) -> void:
	plate(area.grow(1), Color(0, 0, 0, 0.35))
	plate(area, PAPER)
	write(area.position + Vector2(8, 16), text, Color("b3261e") if text.ends_with("!") else INK)


# On the screen, standing on that point, and moved by `shift` until it covers no other.
func _find_room(foot: Vector2, size: Vector2, shift: float) -> Rect2:
	var corner := Vector2(clamp(foot.x - size.x / 2, -12, 1260 - size.x), foot.y - size.y)
	var area := Rect2(corner.round(), size)
	while _is_taken(area):
		area.position.y += shift
	area.position.y = max(area.position.y, -14)
	_taken.append(area)
	return area


func _is_taken(area: Rect2) -> bool:
	for other in _taken:
		if other.intersects(area):
			return true
	return false
