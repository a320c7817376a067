extends RefCounted
## What waits to be sent. An item is encoded when it is put, so the game may reuse its dictionaries,
## and a backlog costs no frame much more than another.

## In characters. Even in UTF-8 that keeps a frame far below the limit of 16 MiB.
const BATCH_SIZE = 1 << 20
const NON_FINITE = ["nan", "inf", "1e99999"]

var percept_count := 0

# Each batch maps the name of a list to its encoded items, and becomes one frame.
var _batches := [{}]
var _batch: Dictionary = _batches[0]
var _room := BATCH_SIZE
var _poses := {}


func put(list: String, item) -> void:
	var text := JSON.stringify(item, "", false)
	if text.length() > _room:
		next_batch()
	_room -= text.length()
	if _batch.has(list):
		_batch[list].append(text)
	else:
		_batch[list] = [text]


func put_percept(percept: Dictionary) -> void:
	percept_count += 1
	put("percepts", percept)


## Puts it in the oldest batch, so that everything else may rely on it.
func put_first(list: String, item: Dictionary) -> void:
	if not _batches[0].has(list):
		_batches[0][list] = []
	_batches[0][list].append(JSON.stringify(item, "", false))


## Only the latest pose of each subject is sent.
func put_pose(subject: String, pose: Dictionary) -> void:
	_poses[subject] = pose


func drop_pose(subject: String) -> void:
	_poses.erase(subject)


func holds(list: String) -> bool:
	return _batch.has(list)


## What is put from now on is applied after all that has been put.
func next_batch() -> void:
	if not _batch.is_empty():
		_batch = {}
		_batches.append(_batch)
	_room = BATCH_SIZE


func drop(list: String) -> void:
	for batch in _batches:
		batch.erase(list)


## Drops the oldest percepts, a batch at a time, until no more than `most` are left.
func trim(most: int) -> void:
	var kept := []
	for batch in _batches:
		if percept_count > most and batch.has("percepts"):
			percept_count -= batch.percepts.size()
			batch.erase("percepts")
		if not batch.is_empty():
			kept.append(batch)
	if _batch.is_empty():
		kept.append(_batch)
	_batches = kept


## Empties the outbox into frames: one, unless there is a backlog.
func take(time: float) -> Array:
	if not _poses.is_empty():
		var poses := JSON.stringify(_poses.values(), "", false)
		_batch["poses"] = [poses.substr(1, poses.length() - 2)]
		_poses.clear()
	var frames := []
	for batch in _batches:
		var frame := '{"time":%.6f' % time
		for list in batch:
			frame += ',"' + list + '":[' + ",".join(batch[list]) + "]"
		frames.append(_mended(frame + "}"))
	_batch = {}
	_batches = [_batch]
	_room = BATCH_SIZE
	percept_count = 0
	return frames


# Godot writes control characters, NaN and infinity in ways that are not JSON, and one of them would
# cost the whole frame.
func _mended(frame: String) -> String:
	if not _is_suspect(frame):
		return frame
	var text := frame.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").replace("\\v", "\\u000b")
	for code in range(1, 32):
		text = text.replace(char(code), "\\u%04x" % code)
	var pieces := Array(text.split('"'))
	for unquoted in range(0, pieces.size(), 2):
		for word in NON_FINITE:
			pieces[unquoted] = pieces[unquoted].replace("-" + word, word).replace(word, "null")
	return '"'.join(pieces)


func _is_suspect(frame: String) -> bool:
	for word in NON_FINITE:
		if word in frame and (word + "," in frame or word + "}" in frame or word + "]" in frame):
			return true
	return "\\v" in frame or frame.strip_escapes().length() != frame.length()
