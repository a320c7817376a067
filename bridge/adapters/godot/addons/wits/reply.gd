class_name WitsReply
extends RefCounted
## The outcome of a request, query, save or load, once [signal completed] has been emitted.

## Emitted once, and never in the call that asks.
signal completed(reply)

var id: int
var is_done := false
var ok := false
## What a request's goal returned.
var value
## The beliefs that a query found, each a dictionary of slots.
var facts := []
## Why it failed.
var reason := ""


func settle(outcome: Dictionary) -> void:
	is_done = true
	ok = outcome.get("ok", false)
	value = outcome.get("value")
	facts = outcome.get("facts", [])
	reason = str(outcome.get("reason", ""))
	completed.emit(self)
