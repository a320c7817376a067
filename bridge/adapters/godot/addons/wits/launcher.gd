@tool
extends RefCounted
## Runs wits as a child process, and passes on what it prints.

signal printed(line)
signal ended(why)

const LISTENING = "wits: listening on tcp "
const NEWLINE = 10
const READ_SIZE = 65536
const KEPT_NOTICES = 20

## Empty until the port is open.
var address := ""

var _program := ""
var _child := {}
var _unread := {"stdio": PackedByteArray(), "stderr": PackedByteArray()}
var _notices := []


func start(program: String, scenario: String, options: Array) -> void:
	_program = program
	_child = OS.execute_with_pipe(program, ["run", scenario, "--tcp", "0"] + options, false)
	if _child.is_empty():
		ended.emit("cannot start '%s'; check the project setting wits/program" % program)


func poll() -> void:
	if _child.is_empty():
		return
	var is_running := OS.is_process_running(_child.pid)
	for line in _lines("stdio"):
		printed.emit(line)
	for line in _lines("stderr"):
		if line.begins_with(LISTENING):
			address = line.trim_prefix(LISTENING)
		elif address == "" and _notices.size() < KEPT_NOTICES:
			_notices.append(line)
		else:
			printed.emit(line)
	if not is_running:
		_report_end()
	elif address != "":
		while not _notices.is_empty():
			printed.emit(_notices.pop_front())


## Only the twin for Godot 3 has to, since it cannot see its child end.
func look_into_silence() -> void:
	pass


func kill() -> void:
	if not _child.is_empty():
		OS.kill(_child.pid)
		_child = {}


func _report_end() -> void:
	var status := OS.get_process_exit_code(_child.pid)
	_child = {}
	var why := ["'%s' ended with status %d" % [_program, status]] + _notices
	if address == "" and status != 2:
		why.append("Check the project setting wits/program.")
	ended.emit("\n".join(why))


func _lines(pipe: String) -> PackedStringArray:
	var bytes: PackedByteArray = _unread[pipe]
	bytes.append_array(_child[pipe].get_buffer(READ_SIZE))
	var end := bytes.rfind(NEWLINE) + 1
	_unread[pipe] = bytes.slice(end)
	return bytes.slice(0, end).get_string_from_utf8().replace("\r", "").split("\n", false)
