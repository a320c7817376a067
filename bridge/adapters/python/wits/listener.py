"""Turns the node's answers into the game's skills, signals and replies."""

from collections.abc import Callable, Iterable
from typing import Any

from .actions import Skills
from .minds import Approval, Focus, Reply
from .outbox import Outbox
from .signals import Signal, call_safely, log


class Listener:
    """The half of `Client` that hears. It knows no socket."""

    def __init__(self) -> None:
        self.time = 0.0
        self.connected = False
        self.npcs: dict[str, str] = {}  # the kind of each NPC whose body is this game's
        self.kinds: dict[str, dict[str, Any]] = {}  # the traits, beliefs and actions of each

        self.on_connect: Signal[[]] = Signal()
        self.on_disconnect: Signal[[]] = Signal()
        self.on_frame: Signal[[]] = Signal()  # a frame is about to be sent
        self.on_appear: Signal[[str, str]] = Signal()  # npc, kind
        self.on_vanish: Signal[[str]] = Signal()
        self.on_stop: Signal[[str, str]] = Signal()  # npc, reason
        self.on_steer: Signal[[str, float, float]] = Signal()
        self.on_watch: Signal[[str, Focus]] = Signal()
        self.on_detail: Signal[[str, int]] = Signal()  # npc, the level that observers give it
        self.on_place: Signal[[str, float, float, float, float]] = Signal()  # npc, x, y, z, heading
        self.on_show: Signal[[str, str, list[dict[str, Any]]]] = Signal()  # npc, belief, facts
        self.on_rollback: Signal[[str, int]] = Signal()  # npc, the action's id
        self.on_approval: Signal[[Approval]] = Signal()
        self.on_withdraw: Signal[[Approval]] = Signal()  # it no longer needs an answer
        self.on_save: Signal[[str]] = Signal()
        self.on_load: Signal[[str]] = Signal()  # "" after a reset
        self.on_error: Signal[[str]] = Signal()

        self._outbox = Outbox(self._refuse)
        self._skills = Skills(self._outbox)
        self._asked: dict[int, Callable[[Reply], object] | None] = {}
        self._watched: dict[str, None] = {}
        self._observers: dict[str, dict[str, object]] = {}
        self._approvals: dict[int, Approval] = {}

    def _take(self, answer: dict[str, Any]) -> None:
        if "welcome" in answer:
            self._settle(answer)
        if "loaded" in answer:
            self._begin_again(answer)
        self._apply(answer)

    def _settle(self, welcome: dict[str, Any]) -> None:
        self.kinds = {kind["kind"]: kind for kind in welcome.get("kinds", ())}
        given = {body["npc"]: body["kind"] for body in welcome.get("npcs", ())}
        unborn = {birth["npc"] for birth in self._outbox.waiting("spawn")}
        ending = {*self._outbox.waiting("despawn")}
        for npc in [npc for npc in self.npcs if npc not in given and npc not in unborn]:
            self._vanish(npc)
        self.connected = True
        for npc in self._watched:
            self._queue("watch", npc=npc, on=True)
        self._outbox.lists["observers"].extend(self._observers.values())
        for npc, kind in given.items():
            if npc not in ending:
                self._appear(npc, kind)
        self.on_connect.emit()

    def _begin_again(self, answer: dict[str, Any]) -> None:
        for npc in list(self.npcs):
            self._vanish(npc)
        self._fail_requests()
        self._outbox.clear()  # it is all about the old game
        self._outbox.lists["observers"].extend(self._observers.values())
        self.time = answer["time"]
        self.on_load.emit(answer["loaded"])

    def _apply(self, answer: dict[str, Any]) -> None:
        for body in answer.get("spawn", ()):
            self._appear(body["npc"], body["kind"])
        for action_id in answer.get("cancel", ()):
            self._skills.cancel(action_id)
            self._withdraw(action_id)
        self._apply_detail(answer)
        for order in answer.get("actions", ()):
            if order["npc"] in self.npcs:  # or the game despawned it while this was on its way
                self._skills.start(order)
        for item in answer.get("steer", ()):
            self.on_steer.emit(item["npc"], item["x"], item["y"])
        for item in answer.get("replies", ()):
            reply = Reply(item["ok"], item.get("value"), item.get("facts", []), item.get("reason"))
            self._reply(item["id"], reply)
        for item in answer.get("watch", ()):
            focus = Focus(*map(item.get, ("goal", "plan", "file", "line", "intention")))
            self.on_watch.emit(item["npc"], focus)
        for item in answer.get("stopped", ()):
            self.on_stop.emit(item["npc"], item["reason"])
        for npc in answer.get("despawn", ()):
            self._vanish(npc)
        if "saved" in answer:
            self.on_save.emit(answer["saved"])
        for text in answer.get("errors", ()):
            self._complain(text)

    def _apply_detail(self, answer: dict[str, Any]) -> None:
        def items(list_name: str) -> Iterable[dict[str, Any]]:
            return (item for item in answer.get(list_name, ()) if item["npc"] in self.npcs)

        for item in items("detail"):
            self.on_detail.emit(item["npc"], item["level"])
        for item in items("rollback"):
            self.on_rollback.emit(item["npc"], item["id"])
        for item in items("placed"):
            self._outbox.drop_pose(item["npc"])
            if not self.on_place.handlers:
                self._complain(f"{item['npc']} has been moved; handle on_place")
            self.on_place.emit(item["npc"], item["x"], item["y"], item["z"], item["heading"])
        for item in items("shown"):
            self.on_show.emit(item["npc"], item["belief"], item["facts"])
        for item in items("approvals"):
            asked = Approval(item["id"], item["npc"], item["action"], item["args"], item["within"])
            self._approvals[asked.id] = asked
            self.on_approval.emit(asked)

    def _withdraw(self, number: int) -> None:
        if asked := self._approvals.pop(number, None):
            self.on_withdraw.emit(asked)

    def _reply(self, number: int, reply: Reply) -> None:
        if then := self._asked.pop(number, None):
            call_safely(then, reply)

    def _fail_requests(self) -> None:
        for number in list(self._asked):
            self._reply(number, Reply(ok=False, reason="disconnected"))
        for number in list(self._approvals):
            self._withdraw(number)

    def _appear(self, npc: str, kind: str) -> None:
        if npc not in self.npcs:
            self.npcs[npc] = kind
            self.on_appear.emit(npc, kind)

    def _vanish(self, npc: str) -> None:
        if npc in self.npcs:
            self._forget(npc)
            self.on_vanish.emit(npc)

    def _forget(self, npc: str) -> None:
        self.npcs.pop(npc, None)
        self._watched.pop(npc, None)
        self._skills.cancel_for(npc)

    def _queue(self, list_name: str, /, **item: object) -> None:
        self._outbox.lists[list_name].append(item)

    def _complain(self, text: str) -> None:
        if self.on_error.handlers:
            self.on_error.emit(text)
        else:
            log.warning("wits: %s", text)

    def _refuse(self, list_name: str, item: Any, fault: str) -> None:
        self._complain(f"cannot send {repr(item)[:200]}: {fault}")
        if list_name in ("requests", "queries"):
            self._reply(item["id"], Reply(ok=False, reason="invalid"))
