@tool
class_name WitsBody
extends Node
## Gives its parent a mind.
##
## The parent's methods [code]do_ACTION[/code], [code]estimate_ACTION[/code] and
## [code]cancel_ACTION[/code] are its skills. If the parent is a Node2D or a Node3D, the mind is
## told where it is. The body takes over the NPC of its name, or spawns it if there is none.

## The mind is there, or is back. Report lasting state afresh.
signal connected
## The NPC has ended.
signal ended
signal action_started(action)
signal action_cancelled(action)
## A Vector2 in pixels a second or, under a Node3D, a Vector3.
signal steered(velocity)
## The mind's goal, plan, file and line, after [method watch].
signal watched(status)
## The observers have given it another level of detail.
signal detail_changed(level)
## All the facts of a belief that is shown.
signal showed(belief, facts)
## Undo what the action with that id had done. The parent is put back by itself.
signal rolled_back(id)

const Sliders = preload("sliders.gd")
const BY_DISTANCE = -1

## The NPC's name. If empty it comes from the parent's: Guard2 is guard-2.
@export var npc := ""
## Facts that an NPC is spawned with, such as (den (x 3) (y 4)).
@export var beliefs: PackedStringArray = []
## If off, the mind outlives this node, and a later body of the same name gets it back.
@export var despawn_when_freed := true

## A kind of the scenario.
var kind := "":
	set = _set_kind
## The traits that differ from the scenario's.
var dna := {}
## The autoload Wits, unless another client is set before this enters the tree.
var client: Node

var _detail := BY_DISTANCE
var _last_transform


func _ready() -> void:
	if Engine.is_editor_hint():
		add_to_group(Sliders.GROUP)
		return
	if client == null:
		client = get_node_or_null("/root/Wits")
	if client == null:
		push_error("Wits: a WitsBody needs the add-on; enable it in the project settings")
		return
	if npc == "":
		npc = client.unused_name(_name_stem())
	elif client.bodies.has(npc):
		client.report("two bodies are named '%s'; %s gets no mind" % [npc, get_path()])
		return
	client.attach(self)


func _notification(what: int) -> void:
	# Not on leaving the tree, which a character also does when it changes parents.
	if what == NOTIFICATION_PREDELETE and is_instance_valid(client):
		if client.bodies.get(npc) == self:
			client.detach(npc, despawn_when_freed)


func add_percept(belief: String, slots := {}) -> void:
	if _has_mind():
		client.add_percept(npc, belief, slots)


func remove_percept(belief: String, slots := {}) -> void:
	if _has_mind():
		client.remove_percept(npc, belief, slots)


func set_percepts(belief: String, facts: Array) -> void:
	if _has_mind():
		client.set_percepts(npc, belief, facts)


func set_trait(trait_name: String, value: float) -> void:
	# Instances of one scene may share the dictionary.
	dna = dna.duplicate()
	dna[trait_name] = value
	if _has_mind() and client.is_online:
		client.set_dna(npc, {trait_name: value})


func set_detail(level: int) -> void:
	if level != _detail and _has_mind() and client.is_online:
		client.set_detail(npc, level)
	_detail = level


func watch(on := true) -> void:
	client.watch(npc, on)


func request(goal: String, args = []):
	return client.request(npc, goal, args)


func query(belief: String, slots := {}):
	return client.query(npc, belief, slots)


## For the client, as are [method report_pose], [method place] and [method steer].
func arrive() -> void:
	_last_transform = null
	if _detail != BY_DISTANCE:
		client.set_detail(npc, _detail)
	connected.emit()


func report_pose() -> void:
	var parent = get_parent()
	if not (parent is Node2D or parent is Node3D) or not is_inside_tree():
		return
	var now = parent.global_transform
	if typeof(now) == typeof(_last_transform) and now == _last_transform:
		return
	_last_transform = now
	var ahead: Vector2 = now.x if parent is Node2D else -Vector2(now.basis.z.x, now.basis.z.z)
	client.pose(npc, now.origin, fposmod(rad_to_deg(ahead.angle()), 360.0))


func place(pose: Dictionary) -> void:
	var parent = get_parent()
	var angle := deg_to_rad(pose.heading)
	if parent is Node2D:
		parent.global_position = client.point_2d(pose)
		parent.global_rotation = angle
	elif parent is Node3D:
		var placing = parent.global_transform
		var ahead := -Vector2(placing.basis.z.x, placing.basis.z.z)
		placing.basis = placing.basis.rotated(Vector3.UP, ahead.angle() - angle)
		placing.origin = client.point_3d(pose)
		parent.global_transform = placing


func steer(slots: Dictionary) -> void:
	if get_parent() is Node3D:
		steered.emit(client.point_3d(slots))
	else:
		steered.emit(client.point_2d(slots))


func _has_mind() -> bool:
	return client != null and client.bodies.get(npc) == self


func _name_stem() -> String:
	var stem := String(get_parent().name)
	# Godot makes up such a name for a node that has none of its own.
	if "@" in stem:
		return kind
	return "-".join(stem.replace("-", "_").capitalize().to_lower().split(" ", false))


func _set_kind(value: String) -> void:
	kind = value
	notify_property_list_changed()


func _get_property_list() -> Array[Dictionary]:
	return Sliders.properties(kind, dna)


func _property_can_revert(property) -> bool:
	return dna.has(Sliders.trait_of(property))


func _property_get_revert(property):
	return Sliders.usual(kind, Sliders.trait_of(property))


func _get(property):
	var trait_name := Sliders.trait_of(property)
	if trait_name == "":
		return null
	return dna.get(trait_name, Sliders.usual(kind, trait_name))


func _set(property, value) -> bool:
	var trait_name := Sliders.trait_of(property)
	if trait_name == "":
		return false
	set_trait(trait_name, value)
	# The inspector's revert arrow hands the trait back to the scenario.
	if Engine.is_editor_hint() and is_inside_tree() and value == Sliders.usual(kind, trait_name):
		dna.erase(trait_name)
	return true
