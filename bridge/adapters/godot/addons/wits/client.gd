class_name WitsClient
extends "calls.gd"
## The game's link to Wits, which the add-on autoloads as [code]Wits[/code].
##
## Calls only queue. Once a physics frame, after the other nodes, it reads what has arrived, starts
## and cancels actions, and sends what has queued. The options are read at the first frame.

## After every welcome, load and reset. Report lasting state afresh.
signal connected
signal disconnected
## An NPC is now this game's, and has no [WitsBody] yet.
signal npc_appeared(npc, kind)
## Wits has ended an NPC. Not emitted for [method despawn].
signal npc_vanished(npc)
## Wits has had to stop an NPC, which then vanishes.
signal npc_stopped(npc, reason)
## A velocity on the ground, in units a second.
signal npc_steered(npc, velocity)
## A watched NPC's goal, plan, file and line.
signal npc_watched(npc, status)
## The observers have given an NPC another level of detail.
signal npc_detail_changed(npc, level)
## Wits has moved an NPC to these x, y, z and heading. A [WitsBody] goes there by itself.
signal npc_placed(npc, pose)
## All the facts of a belief that is shown, each a dictionary of slots.
signal npc_showed(npc, belief, facts)
## Undo what the action with that id had done.
signal npc_rolled_back(npc, id)
## An action waits for [method approve]. It has id, npc, action, args and within.
signal approval_asked(asked)
signal approval_withdrawn(asked)
signal error_reported(text)
## A line from the wits that this game launched. It also goes to the output.
signal printed(line)

const Session = preload("session.gd")
const Skills = preload("skills.gd")

const MOST_PERCEPTS_OFFLINE = 100000
const MOST_PERCEPTS_STALLED = 1000000
const MOST_ERRORS_REMEMBERED = 100

var scenario: String = Settings.read("scenario")
var program: String = Settings.read("program")
var arguments: Array = Array(Settings.read("arguments"))
var address: String = Settings.first_of(
	[OS.get_environment("WITS_ADDRESS"), Settings.read("address")]
)
var token: String = OS.get_environment("WITS_BRIDGE_TOKEN")
var kinds: Array = Array(Settings.read("kinds"))
var lockstep: bool = Settings.read("lockstep")
var steering: bool = Settings.read("steering")
## The most seconds that a frame waits in lockstep. After that the game runs on until Wits answers.
var patience := 10.0

## Game time in seconds. It stands still while the tree is paused or Wits is away.
var time := 0.0
var is_online := false
## The kind of each of this game's NPCs, by name.
var npcs := {}
## The [WitsBody] of each NPC that has one, by name.
var bodies := {}

var _skills := Skills.new(_outbox)
var _session: Session
# By name: true for a spawn that has yet to be sent, and false for a despawn.
var _unsent := {}
var _arrivals := {}
var _suffixes := {}
var _watched := {}
var _errors_shown := {}


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = 1000


func _physics_process(delta: float) -> void:
	update(0.0 if get_tree().paused else delta)


func _exit_tree() -> void:
	if _session != null:
		# The rest of the scene is going too, so nobody is told.
		is_online = false
		_skills.abandon()
		_session.close()


## Runs one frame. To call it yourself, first [code]set_physics_process(false)[/code].
func update(delta: float) -> void:
	if _session == null and not _open():
		return
	if is_online and delta > 0:
		time += delta
	_session.poll()
	if _session.is_over:
		_questions.fail_all()
	if is_online and _session.unanswered == 0:
		_send()
	var most := MOST_PERCEPTS_STALLED if is_online else MOST_PERCEPTS_OFFLINE
	if _outbox.percept_count > most:
		_outbox.trim(most)
		report("over %d percepts wait for Wits, so the oldest are dropped" % most)


## Lets every NPC use the object's methods [code]do_ACTION[/code], [code]estimate_ACTION[/code] and
## [code]cancel_ACTION[/code], where a hyphen in the action's name is an underscore.
func add_skills(performer: Object) -> void:
	_skills.learn_from(performer)
	_skills.shared.append(performer)


func spawn(npc: String, kind: String, dna := {}, beliefs := []) -> void:
	# A frame's despawns come last, and one of them may free this name.
	if _outbox.holds("despawn"):
		_outbox.next_batch()
	npcs[npc] = kind
	_unsent[npc] = true
	_outbox.put("spawn", {"npc": npc, "kind": kind, "dna": dna, "beliefs": beliefs})


func despawn(npc: String) -> void:
	_outbox.put("despawn", npc)
	_unsent[npc] = false
	_forget(npc)


## Starts or stops [signal npc_watched] for an NPC.
func watch(npc: String, on := true) -> void:
	if on:
		_watched[npc] = true
	else:
		_watched.erase(npc)
	if is_online:
		_outbox.put("watch", {"npc": npc, "on": on})


## Emits [signal error_reported], and shows the text in the debugger unless it has lately.
func report(text: String) -> void:
	if not _errors_shown.has(text):
		if _errors_shown.size() == MOST_ERRORS_REMEMBERED:
			_errors_shown.clear()
		_errors_shown[text] = true
		push_error("Wits: " + text)
	error_reported.emit(text)


## A name that no body has: the stem, or the stem with a number.
func unused_name(stem: String) -> String:
	var unused := stem
	while bodies.has(unused) or (unused != stem and npcs.has(unused)):
		_suffixes[stem] = _suffixes.get(stem, 1) + 1
		unused = "%s-%d" % [stem, _suffixes[stem]]
	return unused


## For [WitsBody], as is [method detach].
func attach(body) -> void:
	bodies[body.npc] = body
	_skills.learn_from(body.get_parent())
	# Otherwise the next welcome shows whether there is an NPC to take over.
	if not is_online and _unsent.get(body.npc, true):
		return
	if not npcs.has(body.npc):
		spawn(body.npc, body.kind, body.dna, Array(body.beliefs))
	elif not body.dna.is_empty():
		set_dna(body.npc, body.dna)
	_arrivals[body.npc] = true


func detach(npc: String, ends: bool) -> void:
	bodies.erase(npc)
	if ends and npcs.has(npc):
		despawn(npc)
	else:
		_skills.cancel_npc(npc, "no-body")


func _open() -> bool:
	if address == "" and scenario == "":
		if not bodies.is_empty() and _errors_shown.is_empty():
			report("there are no minds; set wits/scenario or wits/address in the project settings")
		return false
	_session = Session.new()
	_session.welcomed.connect(_on_welcomed)
	_session.answered.connect(_on_answered)
	_session.lost.connect(_on_lost)
	_session.complained.connect(_on_complained)
	_session.printed.connect(_on_printed)
	_session.hello["actions"] = _skills.names.keys()
	_session.hello["lockstep"] = lockstep
	_session.hello["steering"] = steering
	if token != "":
		_session.hello["token"] = token
	if not kinds.is_empty():
		_session.hello["kinds"] = kinds
	if address != "":
		_session.dial(address)
	else:
		_session.launch(Settings.program_path(program), Settings.system_path(scenario), arguments)
	if lockstep:
		_wait()
	return true


# Until Wits has answered everything, or at first until it has said welcome.
func _wait() -> void:
	var was_online := is_online
	var deadline := Time.get_ticks_msec() + patience * 1000
	while not _session.is_over and Time.get_ticks_msec() < deadline:
		_session.poll()
		if is_online != was_online or (is_online and _session.unanswered == 0):
			return
		OS.delay_usec(50 if is_online else 2000)


func _send() -> void:
	while not _arrivals.is_empty():
		var arrived := _arrivals
		_arrivals = {}
		for npc in arrived:
			if bodies.has(npc):
				bodies[npc].arrive()
	for body in bodies.values():
		body.report_pose()
	for item in _moved_observers.values():
		_outbox.put("observers", item)
	_moved_observers.clear()
	_unsent.clear()
	for frame in _outbox.take(time):
		_session.send(frame)
	var command := _questions.take_command()
	if command != "":
		_session.send(command)
	if lockstep:
		_wait()


func _forget(npc: String) -> void:
	var body = bodies.get(npc)
	npcs.erase(npc)
	bodies.erase(npc)
	_watched.erase(npc)
	_outbox.drop_pose(npc)
	_skills.cancel_npc(npc)
	if is_instance_valid(body):
		body.ended.emit()


func _appear(npc: String, kind: String) -> void:
	var is_new := not npcs.has(npc) and not bodies.has(npc)
	npcs[npc] = kind
	if is_new:
		npc_appeared.emit(npc, kind)


func _vanish(npc: String) -> void:
	if npcs.has(npc):
		_forget(npc)
		npc_vanished.emit(npc)


func _on_welcomed(welcome: Dictionary) -> void:
	_skills.expect(welcome.get("kinds", []))
	if _skills.names.size() > _session.hello.actions.size():
		_session.hello["actions"] = _skills.names.keys()
		_session.greet()
	else:
		_meet(welcome.get("npcs", []), true)


# Takes the whole list of the NPCs that are this game's.
func _meet(cast: Array, sets_dna: bool) -> void:
	var present := {}
	for item in cast:
		if _unsent.get(item.npc, true):
			present[item.npc] = item.kind
	for body in bodies.values():
		_reattach(body, present.has(body.npc), sets_dna)
	is_online = true
	_moved_observers = _observers.duplicate()
	for npc in npcs.keys():
		if not (present.has(npc) or bodies.has(npc) or _unsent.has(npc)):
			_vanish(npc)
	for npc in _watched:
		_outbox.put("watch", {"npc": npc, "on": true})
	for npc in present:
		_appear(npc, present[npc])
	connected.emit()


func _reattach(body, is_present: bool, sets_dna: bool) -> void:
	_arrivals[body.npc] = true
	if not is_present and not _unsent.has(body.npc):
		npcs[body.npc] = body.kind
		var birth := {"npc": body.npc, "kind": body.kind, "dna": body.dna, "beliefs": body.beliefs}
		_outbox.put_first("spawn", birth)
	elif sets_dna and not body.dna.is_empty():
		set_dna(body.npc, body.dna)


func _begin_again(answer: Dictionary) -> void:
	_skills.cancel_all()
	_questions.fail_asked()
	_withdraw(_approvals.keys())
	_outbox.clear()
	_unsent.clear()
	time = answer.time
	# A saved mind keeps its own traits.
	_meet(answer.get("spawn", []), answer.loaded == "")
	answer.erase("spawn")


func _on_answered(answer: Dictionary) -> void:
	if answer.has("loaded"):
		_begin_again(answer)
	if _session.unanswered == 0:
		_questions.settle_command(answer)
	for item in answer.get("spawn", []):
		if bodies.has(item.npc):
			_reattach(bodies[item.npc], true, true)
		_appear(item.npc, item.kind)
	for id in answer.get("cancel", []):
		_skills.cancel(int(id))
		_withdraw([int(id)])
	for list in ["detail", "rollback", "placed", "shown", "approvals"]:
		for item in answer.get(list, []):
			if npcs.has(item.npc):
				call("_take_" + list, item, bodies.get(item.npc))
	for order in answer.get("actions", []):
		# The game may have despawned it while this answer was on its way.
		if npcs.has(order.npc):
			_skills.start(order, bodies.get(order.npc))
	for item in answer.get("steer", []):
		npc_steered.emit(item.npc, Vector2(item.x, item.y))
		if bodies.has(item.npc):
			bodies[item.npc].steer(item)
	for item in answer.get("replies", []):
		_questions.settle(item)
	for item in answer.get("watch", []):
		npc_watched.emit(item.npc, item)
		if bodies.has(item.npc):
			bodies[item.npc].watched.emit(item)
	for item in answer.get("stopped", []):
		npc_stopped.emit(item.npc, item.reason)
	for npc in answer.get("despawn", []):
		_vanish(npc)
	for text in answer.get("errors", []):
		report(text)


func _take_detail(item: Dictionary, body) -> void:
	npc_detail_changed.emit(item.npc, int(item.level))
	if body != null:
		body.detail_changed.emit(int(item.level))


func _take_rollback(item: Dictionary, body) -> void:
	npc_rolled_back.emit(item.npc, int(item.id))
	if body != null:
		body.rolled_back.emit(int(item.id))


func _take_placed(item: Dictionary, body) -> void:
	_outbox.drop_pose(item.npc)
	if body != null:
		body.place(item)
	npc_placed.emit(item.npc, item)


func _take_shown(item: Dictionary, body) -> void:
	npc_showed.emit(item.npc, item.belief, item.facts)
	if body != null:
		body.showed.emit(item.belief, item.facts)


func _take_approvals(item: Dictionary, _body) -> void:
	_approvals[int(item.id)] = item
	approval_asked.emit(item)


func _withdraw(ids: Array) -> void:
	for id in ids:
		var asked = _approvals.get(id)
		if _approvals.erase(id):
			approval_withdrawn.emit(asked)


func _on_lost() -> void:
	if not is_online:
		return
	is_online = false
	_arrivals.clear()
	_skills.cancel_all()
	_outbox.drop("results")
	_outbox.drop("watch")
	_outbox.drop("approvals")
	_withdraw(_approvals.keys())
	_questions.fail_all()
	disconnected.emit()


func _on_complained(text: String) -> void:
	report(text)


func _on_printed(line: String) -> void:
	print(line)
	printed.emit(line)
