@tool
extends RefCounted
## A conversation with Wits: it launches or dials, says hello, counts answers and dials again.

signal welcomed(welcome)
signal answered(answer)
signal lost
signal complained(text)
signal printed(line)

const Launcher = preload("launcher.gd")
const Link = preload("link.gd")

const RETRY_MSEC = 250
const LAUNCH_RETRY_MSEC = 20
const PATIENCE_MSEC = 10000

var hello := {"hello": 1, "engine": "godot"}
var is_welcomed := false
## There is nothing left to dial.
var is_over := false
var unanswered := 0

var _link := Link.new()
var _launcher: Launcher
var _address := ""
var _has_greeted := false
var _has_played := false
var _next_dial := 0
var _complaint_due := 0


func dial(address: String) -> void:
	_address = address
	_complaint_due = Time.get_ticks_msec() + PATIENCE_MSEC


func launch(program: String, scenario: String, arguments: Array) -> void:
	dial("")
	_launcher = Launcher.new()
	_launcher.printed.connect(_on_printed)
	_launcher.ended.connect(_give_up)
	_launcher.start(program, scenario, ["--exit-with-engine"] + arguments)


func close() -> void:
	is_over = true
	_link.close()
	_notice_loss()
	# After a frame it ends by itself, and so can finish writing its files.
	if _launcher != null and not _has_played:
		_launcher.kill()


## Says hello, which may have changed, on the open connection.
func greet() -> void:
	is_welcomed = false
	_has_greeted = true
	unanswered += 1
	_link.send(JSON.stringify(hello))


func send(frame: String) -> void:
	_has_played = true
	unanswered += 1
	_link.send(frame)


func poll() -> void:
	if _launcher != null:
		_launcher.poll()
		_address = _launcher.address
		if not (_has_greeted or _has_played or is_over):
			_launcher.look_into_silence()
	for line in _link.poll():
		if _has_greeted:
			_take(JSON.parse_string(line))
	if _link.state == Link.State.CLOSED:
		_notice_loss()
		_redial()
	elif _link.state == Link.State.OPEN and not _has_greeted:
		greet()
	if not is_welcomed and not is_over and Time.get_ticks_msec() > _complaint_due:
		_complaint_due = 1 << 62
		complained.emit("Wits does not answer at '%s'" % _address)


func _take(message) -> void:
	unanswered -= 1
	if not message is Dictionary:
		_give_up("what answers at '%s' is not Wits" % _address)
	elif is_welcomed:
		answered.emit(message)
	elif message.has("welcome"):
		is_welcomed = true
		_complaint_due = 1 << 62
		welcomed.emit(message)
	else:
		for text in message.get("errors", []):
			complained.emit(text)


func _notice_loss() -> void:
	_has_greeted = false
	unanswered = 0
	if is_welcomed:
		is_welcomed = false
		_complaint_due = Time.get_ticks_msec() + PATIENCE_MSEC
		lost.emit()


func _redial() -> void:
	var now := Time.get_ticks_msec()
	if is_over or _address == "" or now < _next_dial:
		return
	_next_dial = now + (RETRY_MSEC if _launcher == null or _has_played else LAUNCH_RETRY_MSEC)
	var colon := _address.rfind(":")
	var port := _address.substr(colon + 1)
	if not port.is_valid_int() or int(port) < 1 or int(port) > 65535:
		_give_up("'%s' is no address; write HOST:PORT" % _address)
		return
	var host := _address.substr(0, colon) if colon > 0 else "127.0.0.1"
	_link.dial(host.trim_prefix("[").trim_suffix("]"), int(port))


func _give_up(why: String) -> void:
	close()
	complained.emit(why)


func _on_printed(line: String) -> void:
	printed.emit(line)
