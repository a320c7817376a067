@tool
extends RefCounted
## Makes a body's inspector properties from the kinds that the plugin has learnt from Wits.

## The bodies that are open in the editor.
const GROUP = "wits_edited_bodies"
## The Engine's metadata that holds the kinds: the traits of each, by name.
const KINDS = "wits_kinds"
const PREFIX = "dna/"
## A range this many times the usual value is only a safeguard, and would make a useless slider.
const WIDEST = 20


static func learn(kinds: Array) -> void:
	var known := {}
	for kind in kinds:
		known[kind.kind] = {}
		for limits in kind.get("traits", []):
			known[kind.kind][limits["trait"]] = limits
	Engine.set_meta(KINDS, known)


static func properties(kind: String, dna: Dictionary) -> Array[Dictionary]:
	var kinds := _known().keys()
	# Godot 3 would show the first choice for a value that is not among them.
	if not kinds.has(kind) and not kinds.is_empty():
		kinds.push_front(kind)
	var names := ",".join(kinds)
	var choice := PROPERTY_HINT_NONE if names == "" else PROPERTY_HINT_ENUM_SUGGESTION
	var list: Array[Dictionary] = []
	list.append({"name": "kind", "type": TYPE_STRING, "hint": choice, "hint_string": names})
	var traits: Dictionary = _known().get(kind, {})
	for trait_name in traits:
		var slider := {"name": PREFIX + trait_name, "type": TYPE_FLOAT, "hint": PROPERTY_HINT_RANGE}
		slider["hint_string"] = _range(traits[trait_name])
		slider["usage"] = PROPERTY_USAGE_DEFAULT if dna.has(trait_name) else PROPERTY_USAGE_EDITOR
		list.append(slider)
	# These stay in the scene while Wits cannot be asked, or the rule files have a mistake.
	for trait_name in dna:
		if not traits.has(trait_name):
			list.append({"name": PREFIX + trait_name, "type": TYPE_FLOAT})
	return list


## The trait that a property stands for, or "".
static func trait_of(property: String) -> String:
	return property.trim_prefix(PREFIX) if property.begins_with(PREFIX) else ""


## The middle of what the scenario draws from.
static func usual(kind: String, trait_name: String) -> float:
	var limits: Dictionary = _known().get(kind, {}).get(trait_name, {})
	return (limits.get("low", 0.0) + limits.get("high", 0.0)) / 2


static func _known() -> Dictionary:
	return Engine.get_meta(KINDS) if Engine.has_meta(KINDS) else {}


static func _range(limits: Dictionary) -> String:
	var scale: float = max(max(abs(limits.low), abs(limits.high)), 1)
	var least = limits.get("min")
	var most = limits.get("max")
	var beyond := ""
	if least == null or least < -WIDEST * scale:
		least = min(4 * limits.low, 0)
		beyond += ",or_less"
	if most == null or most > WIDEST * scale:
		most = 4 * scale
		beyond += ",or_greater"
	return "%f,%f,0.01%s" % [least, most, beyond]
