extends RefCounted
## What waits to be sent. An item is encoded when it is put, so the game may reuse its dictionaries,
## and a backlog costs no frame much more than another.
##
## The common items are spliced as text, which takes a third of the time that a dictionary does.

## In characters. Even in UTF-8 that keeps a frame far below the limit of 16 MiB.
const BATCH_SIZE = 1 << 20
const RUN_LENGTH = 500
const MOST_NAMES = 1 << 16
const NON_FINITE = ["nan", "inf", "1e99999"]

var percept_count := 0

# Each batch maps the name of a list to its encoded items, and becomes one frame.
var _batches := [{}]
var _batch: Dictionary = _batches[0]
var _room := BATCH_SIZE
# The newest percepts. A run of them is checked at once, and is then one item of the batch.
var _run := []
var _run_lengths := []
var _poses := {}
var _names := {}


func put(list: String, item) -> void:
	put_text(list, encoded(item))


func put_text(list: String, json: String) -> void:
	if json.length() > _room:
		next_batch()
	_room -= json.length()
	if _batch.has(list):
		_batch[list].append(json)
	else:
		_batch[list] = [json]


## `verb` is the text between the NPC and the belief, and `key` that between it and the content.
func put_percept(npc: String, verb: String, belief: String, key: String, content) -> void:
	put_percept_text(
		str(
			'{"npc":',
			_names[npc] if npc in _names else _name(npc),
			verb,
			_names[belief] if belief in _names else _name(belief),
			key,
			JSON.stringify(content, "", false),
			"}"
		)
	)


func put_percept_text(json: String) -> void:
	_room -= json.length()
	if _room < 0:
		next_batch()
		_room -= json.length()
	percept_count += 1
	_run.append(json)
	if _run.size() == RUN_LENGTH:
		_end_run()


## Puts it in the oldest batch, so that everything else may rely on it.
func put_first(list: String, item: Dictionary) -> void:
	if not _batches[0].has(list):
		_batches[0][list] = []
	_batches[0][list].append(encoded(item))


## Only the latest pose of each NPC is sent.
func put_pose(npc: String, x: float, y: float, z: float, heading: float) -> void:
	var who: String = _names[npc] if npc in _names else _name(npc)
	var json := str('{"npc":', who, ',"x":', x, ',"y":', y, ',"z":', z, ',"heading":', heading, "}")
	_poses[npc] = json if abs(x + y + z + heading) < INF else _mended(json)


func put_object_pose(id: String, pose: Dictionary) -> void:
	# No NPC's name has a space.
	_poses[" " + id] = encoded(pose)


func drop_pose(npc: String) -> void:
	_poses.erase(npc)


func holds(list: String) -> bool:
	return _batch.has(list)


## What is put from now on is applied after all that has been put.
func next_batch() -> void:
	_end_run()
	if not _batch.is_empty():
		_batch = {}
		_batches.append(_batch)
	_room = BATCH_SIZE


func drop(list: String) -> void:
	for batch in _batches:
		batch.erase(list)


func clear() -> void:
	_batch = {}
	_batches = [_batch]
	_room = BATCH_SIZE
	_run.clear()
	_run_lengths.clear()
	_poses.clear()
	percept_count = 0


## Drops the oldest percepts, a run at a time, until no more than `most` are left.
func trim(most: int) -> void:
	var kept := []
	for batch in _batches:
		while percept_count > most and batch.has("percepts"):
			percept_count -= _run_lengths.pop_front()
			batch.percepts.pop_front()
			if batch.percepts.is_empty():
				batch.erase("percepts")
		if not batch.is_empty():
			kept.append(batch)
	if _batch.is_empty():
		kept.append(_batch)
	_batches = kept


## Empties the outbox into frames: one, unless there is a backlog.
func take(time: float) -> Array:
	_end_run()
	if not _poses.is_empty():
		_batch["poses"] = _poses.values()
	var frames := []
	for batch in _batches:
		var frame := '{"time":%.6f' % time
		for list in batch:
			frame += ',"' + list + '":[' + ",".join(batch[list]) + "]"
		frames.append(frame + "}")
	clear()
	return frames


func encoded(item) -> String:
	return _mended(JSON.stringify(item, "", false))


func _end_run() -> void:
	if _run.is_empty():
		return
	if not _batch.has("percepts"):
		_batch["percepts"] = []
	_batch.percepts.append(_mended(",".join(_run)))
	_run_lengths.append(_run.size())
	_run.clear()


func _name(text: String) -> String:
	if _names.size() == MOST_NAMES:
		_names.clear()
	_names[text] = encoded(text)
	return _names[text]


# Godot writes control characters, NaN and infinity in ways that are not JSON, and one of them would
# cost the whole json.
func _mended(json: String) -> String:
	if not _is_suspect(json):
		return json
	var text := json.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").replace("\\v", "\\u000b")
	for code in range(1, 32):
		text = text.replace(char(code), "\\u%04x" % code)
	var pieces := Array(text.split('"'))
	for unquoted in range(0, pieces.size(), 2):
		for word in NON_FINITE:
			pieces[unquoted] = pieces[unquoted].replace("-" + word, word).replace(word, "null")
	return '"'.join(pieces)


func _is_suspect(json: String) -> bool:
	for word in NON_FINITE:
		if word in json and (word + "," in json or word + "}" in json or word + "]" in json):
			return true
	return "\\v" in json or json.strip_escapes().length() != json.length()
