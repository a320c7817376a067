@tool
extends Node
## What every test game extends.

signal frame_passed

var errors := []


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		Wits.error_reported.connect(_on_error)


func _physics_process(_delta: float) -> void:
	frame_passed.emit()


## Compares as JSON does, to which 1 and 1.0 are the same.
func expect(what: String, got, wanted) -> void:
	if _plain(got) != _plain(wanted):
		print("FAILED %s: got %s, wanted %s" % [what, _plain(got), _plain(wanted)])


func end() -> void:
	expect("errors", errors, [])
	print("passed")
	get_tree().quit()


func _plain(value) -> String:
	var text := JSON.stringify(value, "", true)
	return text.replace(".0,", ",").replace(".0]", "]").replace(".0}", "}").trim_suffix(".0")


func _on_error(text: String) -> void:
	errors.append(text)
