tool
extends Reference
## Runs wits as a child process. Godot 3 can neither read a child's output nor see it end, so this
## picks the port, and wits prints to the terminal.

# warning-ignore:unused_signal
signal printed(line)
signal ended(why)

const HOST = "127.0.0.1"
# Below the ports that systems hand to outgoing connections.
const FIRST_PORT = 20000
const LAST_PORT = 32000
const USUAL_START_MSEC = 2000

var address := ""

var _pid := -1
var _program := ""
var _scenario := ""
var _check_due := 0


func start(program: String, scenario: String, options: Array) -> void:
	_program = program
	_scenario = scenario
	_check_due = OS.get_ticks_msec() + USUAL_START_MSEC
	address = "%s:%d" % [HOST, _free_port()]
	_pid = OS.execute(program, ["run", scenario, "--tcp", address] + options, false)
	if _pid < 0:
		emit_signal("ended", "cannot start '%s'; check the project setting wits/program" % program)


func poll() -> void:
	pass


## Finds out, once, whether wits could have started at all.
func look_into_silence() -> void:
	if OS.get_ticks_msec() < _check_due:
		return
	_check_due = 1 << 62
	var output := []
	var status := OS.execute(_quoted(_program), ["check", _quoted(_scenario)], true, output, true)
	if status != 0:
		var advice := "" if status == 2 else "Check the project setting wits/program."
		var why := "'%s' ended with status %d\n%s" % [_program, status, output[0]]
		emit_signal("ended", why + advice)


func kill() -> void:
	if _pid > 0:
		var _error := OS.kill(_pid)
		_pid = -1


# To capture output, Godot 3 hands each word to a shell, in double quotes.
func _quoted(word: String) -> String:
	var text := word
	if OS.get_name() != "Windows":
		for special in ["\\", '"', "$", "`"]:
			text = text.replace(special, "\\" + special)
	return text


func _free_port() -> int:
	var dice := RandomNumberGenerator.new()
	dice.seed = OS.get_process_id() * 1000003 + OS.get_ticks_usec()
	var probe := TCP_Server.new()
	var port := 0
	for _attempt in 100:
		port = dice.randi_range(FIRST_PORT, LAST_PORT)
		if probe.listen(port, HOST) == OK:
			break
	probe.stop()
	return port
