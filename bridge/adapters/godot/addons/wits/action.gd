class_name WitsAction
extends RefCounted
## Something that an NPC wants done. End it with [method finish] or [method fail], at once or in any
## later frame. Once it has ended or been cancelled, those calls do nothing.

## The mind has withdrawn it, its NPC has ended, or the connection is lost.
signal cancelled

var id: int
var npc: String
var name: String
## The parameters of its defaction, by name. Every number is a float.
var args: Dictionary
## With any of duration, elapsed, rollback, needs and effects.
var particulars: Dictionary
var is_running := true

var _skills


## Succeeds. [param value] becomes the value of the mind's [code]do[/code].
func finish(value = null) -> void:
	if is_running:
		_skills.succeed(self, value)


func fail(reason := "failed") -> void:
	if is_running:
		_skills.fail(self, reason)


## Says how many more seconds it should take. It times out after half as much again.
func estimate(seconds: float) -> void:
	if is_running:
		_skills.estimate(self, seconds)
