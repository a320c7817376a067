"""The game's skills, and the actions that they carry out."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from types import GeneratorType
from typing import Any

from .outbox import Outbox
from .signals import call_safely, log

Steps = Generator[None, float, Any]
"""A skill that lasts: `dt = yield` waits for the next frame, and `return` ends the action."""


class Failure(Exception):
    """Raised by a skill to fail its action, with the reason that the mind is given."""


class Action:
    """One `(do ...)` of one NPC. Once it has ended or been cancelled, its methods do nothing."""

    __slots__ = ("_skills", "args", "id", "name", "npc", "particulars")

    def __init__(self, skills: "Skills", order: dict[str, Any]) -> None:
        self._skills = skills
        self.id: int = order["id"]
        self.npc: str = order["npc"]
        self.name: str = order["action"]
        self.args: dict[str, Any] = order.get("args") or {}
        self.particulars = order  # with any of duration, elapsed, rollback, needs and effects

    @property
    def running(self) -> bool:
        return self._skills.running.get(self.id) is self

    def finish(self, value: object = None) -> None:
        """Succeeds. The value, if there is one, is that of `do`."""
        if value is None:
            self._skills.end(self, {"id": self.id, "ok": True})
        else:
            self._skills.end(self, {"id": self.id, "ok": True, "value": value})

    def fail(self, reason: str = "failed") -> None:
        self._skills.end(self, {"id": self.id, "ok": False, "reason": reason})

    def estimate(self, seconds: float) -> None:
        """Says how much longer it should take. It times out after half as much again."""
        if self.running:
            self._skills.outbox.lists["results"].append({"id": self.id, "eta": seconds})


@dataclass(frozen=True)
class Skill:
    start: Callable[[Action], object]
    estimate: Callable[[Action], float | None] | None
    cancel: Callable[[Action], object] | None


class Skills:
    def __init__(self, outbox: Outbox) -> None:
        self.outbox = outbox
        self.known: dict[str, Skill] = {}
        self.running: dict[int, Action] = {}
        self._lasting: dict[Action, GeneratorType[None, float, Any]] = {}
        self._latest: dict[str, list[Action]] = {}  # by NPC; some may have ended
        self._warned: set[str] = set()

    def start(self, order: dict[str, Any]) -> None:
        action = Action(self, order)
        self.running[action.id] = action
        skill = self.known.get(action.name)
        if skill is None:
            action.fail("unsupported")
            return
        try:
            seconds = skill.estimate and skill.estimate(action)
            steps = skill.start(action)
            if isinstance(steps, GeneratorType):
                self._lasting[action] = steps
                next(steps)
            elif isinstance(steps, str | int | float | list | tuple) and action.running:
                self._warn_of_return(action.name, steps)
            if seconds is not None:
                action.estimate(seconds)
        except Exception as ending:
            self._conclude(action, ending)
        if action.id in self.running:
            others = self._latest.get(action.npc, ())
            self._latest[action.npc] = [action, *(other for other in others if other.running)]

    def advance(self, seconds: float) -> None:
        for action, steps in list(self._lasting.items()):
            try:
                if action.running:
                    steps.send(seconds)
                else:
                    self._stop(action)
            except Exception as ending:
                self._conclude(action, ending)

    def end(self, action: Action, result: dict[str, Any]) -> None:
        if self.running.get(action.id) is action:
            del self.running[action.id]
            self.outbox.lists["results"].append(result)

    def cancel(self, action_id: int) -> None:
        if action := self.running.pop(action_id, None):
            self._stop(action)
            if cancel := self.known[action.name].cancel:
                call_safely(cancel, action)

    def cancel_all(self) -> None:
        for action_id in list(self.running):
            self.cancel(action_id)

    def cancel_for(self, npc: str) -> None:
        for action in self._latest.pop(npc, ()):
            if action.running:
                self.cancel(action.id)

    def _warn_of_return(self, name: str, value: object) -> None:
        # It cannot count as the result: a lambda that starts a timer returns the timer's id.
        if name not in self._warned:
            self._warned.add(name)
            advice = "call action.finish(value) to end its action"
            log.warning("the skill %s returned %r, which is ignored; %s", name, value, advice)

    def _stop(self, action: Action) -> None:
        # One that has brought about its own cancel is closed in the next frame.
        if (steps := self._lasting.get(action)) and not steps.gi_running:
            del self._lasting[action]
            call_safely(steps.close)

    def _conclude(self, action: Action, ending: Exception) -> None:
        self._lasting.pop(action, None)
        if isinstance(ending, StopIteration):
            action.finish(ending.value)
        elif isinstance(ending, Failure):
            action.fail(str(ending) or "failed")
        else:
            log.error("the skill %s of %s raised", action.name, action.npc, exc_info=ending)
            action.fail("error")
