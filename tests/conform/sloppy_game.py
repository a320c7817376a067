"""The test game on a bare TCP adapter, with the faults that its arguments name."""

import contextlib
import json
import os
import select
import socket
import sys
import time
from typing import Any

FAULTS = set(sys.argv[1:])
SKILLS = ["echo", "refuse", "work", "count", "sense", "spoil", "breed", "cull", "quit"]


class Game:
    def __init__(self) -> None:
        self.began = time.monotonic()
        self.lists: dict[str, list[Any]] = {}
        self.later: list[Any] = []
        self.running: dict[int, dict[str, Any]] = {}
        self.ended: dict[int, dict[str, Any]] = {}
        self.connect()

    def connect(self) -> None:
        host, port = os.environ["WITS_ADDRESS"].split(":")
        while True:
            with contextlib.suppress(ConnectionRefusedError):
                self.socket = socket.create_connection((host, int(port)))
                break
            time.sleep(0.05)
        self.unread, self.is_waiting = "", True
        self.raw = b""
        token = "guess" if "wrong-token" in FAULTS else os.environ.get("WITS_BRIDGE_TOKEN")
        skills = SKILLS[1:] if "skill-missing" in FAULTS else SKILLS
        self.send({"hello": 1, "engine": "sloppy", "actions": skills, "token": token})

    def send(self, message: dict[str, Any]) -> None:
        line = json.dumps(message)
        if "nan" not in FAULTS:
            line = line.replace("NaN", "null")
        if "empty-object-as-array" in FAULTS:
            line = line.replace("{}", "[]")
        self.socket.sendall(line.encode() + b"\n")

    def queue(self, name: str, item: object) -> None:
        self.lists.setdefault(name, []).append(item)

    def add(self, npc: str, belief: str, /, **slots: object) -> None:
        self.queue("percepts", {"npc": npc, "add": belief, "slots": slots})

    def end(self, action: dict[str, Any], **outcome: object) -> None:
        self.ended[action["id"]] = self.running.pop(action["id"])
        number = action["id"] % 2**32 if "32-bit-ids" in FAULTS else action["id"]
        for _ in range(1 + ("double-results" in FAULTS)):
            self.queue("results", {"id": number, "ok": True, **outcome})

    def cancel(self, number: int) -> None:
        action = self.running.pop(number, None)
        if "cancels-the-ended" in FAULTS:
            action = action or self.ended.get(number)
        if action:
            self.add(action["npc"], "cancelled", tag=action["args"].get("tag"))

    def start(self, action: dict[str, Any]) -> None:
        self.running[action["id"]] = action
        npc, args = action["npc"], action["args"]
        match action["action"]:
            case "echo":
                is_lost = "drops-false" in FAULTS and not args["value"]
                self.end(action, **({} if is_lost else {"value": args["value"]}))
            case "refuse":
                self.end(action, ok=False, **({} if "no-reason" in FAULTS else args))
            case "work":
                action["due"] = time.monotonic() + args["seconds"]
                self.add(npc, "started", tag=args["tag"])
                if "no-eta" not in FAULTS:
                    self.queue("results", {"id": action["id"], "eta": args["seconds"]})
            case "count":
                action["ticks"] = 0
            case "sense":
                self.add(npc, "thing", id="a", x=1.5)
                self.queue("percepts", {"npc": npc, "remove": "thing", "slots": {"id": "b"}})
                facts = [{"id": "c"}, {"id": "d"}]
                self.queue("percepts", {"npc": npc, "set": "seen", "facts": facts})
                self.queue("percepts", {"npc": npc, "set": "held", "facts": []})
                self.add(npc, "bell")
                if "percepts-lag" in FAULTS:
                    self.later = self.lists.pop("percepts")
                self.end(action)
            case "spoil":
                self.add(npc, "spoilt", x=float("nan"))
                self.end(action)
            case "breed":
                self.queue("spawn", {"npc": args["name"], "kind": "tester"})
                self.end(action)
            case "cull":
                self.queue("despawn", args["name"])
                self.end(action)
            case "quit":
                sys.exit()

    def apply(self, answer: dict[str, Any]) -> None:
        if "weather" in answer and "crashes" in FAULTS:
            sys.exit(3)
        if "weather" in answer and "strict" in FAULTS:
            return
        bodies = answer.get("spawn", []) + answer.get("npcs", [])[: 2 - ("forgets-npc" in FAULTS)]
        for body in bodies:
            self.add("*", "appeared", name=body["npc"], kind=body["kind"])
        stages: list[tuple[str, Any]] = [("cancel", self.cancel), ("actions", self.start)]
        for name, handle in reversed(stages) if "cancels-last" in FAULTS else stages:
            for item in answer.get(name, ()):
                handle(item)
        for npc in () if "no-despawn" in FAULTS else answer.get("despawn", ()):
            self.add("*", "vanished", name=npc)
        for text in () if "hides-errors" in FAULTS else answer.get("errors", ()):
            self.add("*", "complaint", text=text)

    def receive(self) -> None:
        while self.is_waiting and select.select([self.socket], [], [], self.patience())[0]:
            piece = self.socket.recv(1 << 20)
            if not piece:
                raise ConnectionResetError
            self.raw += piece
            self.unread += piece.decode(errors="replace")
            if piece.endswith(b"\n"):
                answer = json.loads(self.unread if "decodes-pieces" in FAULTS else self.raw)
                self.raw, self.unread, self.is_waiting = b"", "", False
                self.apply(answer)

    def patience(self) -> float:
        return 60 if "blocks" in FAULTS else 0

    def send_frame(self) -> None:
        now = time.monotonic() - self.began
        frame, self.lists = self.lists, {"percepts": self.later}
        self.later = []
        if "small-batches" in FAULTS:
            results = frame.get("results", [])
            frame["results"], self.lists["results"] = results[:25], results[25:]
        if "pose-of-nobody" in FAULTS:
            frame["poses"] = [{"x": 1}]
        clock = 1 if "time-stands" in FAULTS else now % 0.5 if "time-wraps" in FAULTS else now
        self.send({"time": clock, **frame})
        self.is_waiting = True

    def update(self) -> None:
        for action in list(self.running.values()):
            if "ticks" in action:
                action["ticks"] += 1
                if not (
                    self.is_waiting and "drops-while-waiting" in FAULTS and action["ticks"] > 9
                ):
                    self.add(action["npc"], "tick", n=action["ticks"])
            if action.get("ticks", -1) == action["args"].get("frames"):
                self.end(action)
            if action.get("due", float("inf")) <= time.monotonic():
                self.end(action)
        try:
            self.receive()
            if not self.is_waiting:
                self.send_frame()
        except ConnectionError:
            for number in [] if "keeps-running" in FAULTS else list(self.running):
                self.cancel(number)
            if "stale-results" not in FAULTS:
                self.lists.pop("results", None)
            self.connect()


game = Game()
while True:
    game.update()
    time.sleep(0.01)
