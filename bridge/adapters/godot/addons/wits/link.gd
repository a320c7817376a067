@tool
extends RefCounted
## Lines of text over TCP. No call waits, not even for a host's name.

enum State { CLOSED, RESOLVING, CONNECTING, OPEN }

const NEWLINE = 10

var state: int = State.CLOSED

var _peer := StreamPeerTCP.new()
var _lookup := 0
var _port := 0
var _unsent := []
var _unread := PackedByteArray()


func dial(host: String, port: int) -> void:
	close()
	_port = port
	if host.is_valid_ip_address():
		_connect_to(host)
		return
	# Wits listens on 127.0.0.1 unless told otherwise, and localhost may resolve to ::1.
	_lookup = IP.resolve_hostname_queue_item(host, IP.TYPE_IPV4)
	if _lookup != IP.RESOLVER_INVALID_ID:
		state = State.RESOLVING


func close() -> void:
	if state == State.RESOLVING:
		IP.erase_resolve_item(_lookup)
	_peer.disconnect_from_host()
	_unsent.clear()
	_unread = PackedByteArray()
	state = State.CLOSED


func send(line: String) -> void:
	_unsent.append((line + "\n").to_utf8_buffer())
	_write()


## Moves bytes both ways, and gives the lines that have arrived.
func poll() -> PackedStringArray:
	if state == State.RESOLVING:
		_poll_lookup()
	if state == State.CONNECTING or state == State.OPEN:
		_poll_socket()
	if state == State.OPEN:
		_write()
	return _read() if state == State.OPEN else PackedStringArray()


func _connect_to(ip: String) -> void:
	if ip != "" and _peer.connect_to_host(ip, _port) == OK:
		state = State.CONNECTING


func _poll_lookup() -> void:
	var status := IP.get_resolve_item_status(_lookup)
	if status == IP.RESOLVER_STATUS_WAITING:
		return
	var ip := IP.get_resolve_item_address(_lookup) if status == IP.RESOLVER_STATUS_DONE else ""
	close()
	_connect_to(ip)


func _poll_socket() -> void:
	_peer.poll()
	var status := _peer.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTED:
		if state == State.CONNECTING:
			_peer.set_no_delay(true)
		state = State.OPEN
	elif status != StreamPeerTCP.STATUS_CONNECTING:
		close()


func _write() -> void:
	while not _unsent.is_empty():
		var bytes: PackedByteArray = _unsent[0]
		var outcome := _peer.put_partial_data(bytes)
		if outcome[0] != OK:
			close()
		elif outcome[1] == bytes.size():
			_unsent.pop_front()
		else:
			_unsent[0] = bytes.slice(outcome[1])
			return


func _read() -> PackedStringArray:
	# Only a read shows Godot 3 that the other end has closed.
	var outcome := _peer.get_partial_data(int(max(_peer.get_available_bytes(), 1)))
	if outcome[0] != OK:
		close()
	elif not outcome[1].is_empty():
		_unread.append_array(outcome[1])
		# Wits sends nothing unasked, so the bytes soon end with a whole line.
		if _unread[_unread.size() - 1] == NEWLINE:
			var text := _unread.get_string_from_utf8()
			_unread = PackedByteArray()
			return text.split("\n", false)
	return PackedStringArray()
