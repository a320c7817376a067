"""What a game says to the node, and when it is sent."""

import atexit
import inspect
import itertools
import json
import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from .actions import Action, Skill
from .connection import RETRY_MS, Connection, Lost
from .launcher import Node
from .listener import Listener
from .minds import Approval, Reply
from .outbox import MOST_WAITING

Slots = Mapping[str, object]
Start = TypeVar("Start", bound=Callable[[Action], object])
Self = TypeVar("Self", bound="Client")


class Client(Listener):
    """Register skills and handlers, then call `update` once a frame. Use it from one thread."""

    def __init__(
        self,
        address: str,
        *,
        engine: str = "python",
        lockstep: bool = False,
        patience: float = 10,
        token: str | None = None,
        server_key: str | None = None,
        kinds: Iterable[str] | None = None,
        npcs: Iterable[str] | None = None,
    ) -> None:
        super().__init__()
        hello = {
            "hello": 1,
            "engine": engine,
            "lockstep": lockstep,
            "token": token or os.environ.get("WITS_BRIDGE_TOKEN"),
            "kinds": None if kinds is None else list(kinds),
            "npcs": None if npcs is None else list(npcs),
        }
        self._hello = {key: value for key, value in hello.items() if value is not None}
        self._patience = patience if lockstep else 0
        self._address, self._server_key = address, server_key
        self._connection: Connection | None = Connection(address, server_key)
        self._retry_at = 0.0
        self._has_begun = self._has_played = False
        self._unanswered = 0
        self._node: Node | None = None
        self._ids = itertools.count(1)
        self._is_dropping = False
        self._rewind: dict[str, object] | None = None

    @classmethod
    def launch(
        cls: type[Self], scenario: str | os.PathLike[str], *options: object, **settings: Any
    ) -> Self:
        """Starts `wits run` with those options. It ends with `close`, or with the game."""
        node = Node(scenario, [str(option) for option in options])
        try:
            client = cls(node.address, token=node.token, **settings)
        except BaseException:
            node.close(has_played=False)
            raise
        client._node = node
        atexit.register(client.close)
        return client

    def skill(
        self,
        name: str,
        *,
        estimate: Callable[[Action], float | None] | None = None,
        cancel: Callable[[Action], object] | None = None,
    ) -> Callable[[Start], Start]:
        """Decorates the function, or the generator, that starts the action of that name."""

        if not isinstance(name, str):
            raise TypeError('give the action\'s name, as in @client.skill("move-to")')

        def register(start: Start) -> Start:
            if inspect.iscoroutinefunction(start) or inspect.isasyncgenfunction(start):
                raise TypeError(f"the skill '{name}' is async; use a plain def, and yield to wait")
            if self._has_begun and name not in self._skills.known:
                raise RuntimeError(f"register the skill '{name}' before the first update")
            self._skills.known[name] = Skill(start, estimate, cancel)
            return start

        return register

    def add(self, npc: str, name: str, slots: Slots | None = None, /, **more: object) -> None:
        """Asserts a belief or raises an event. The NPC "*" stands for all."""
        percept = {"npc": npc, "add": name, "slots": {**slots, **more} if slots else more}
        self._outbox.lists["percepts"].append(percept)

    def add_near(
        self, at: Sequence[float], radius: float, name: str, slots: Slots | None = None
    ) -> None:
        """Does `add` for each NPC within the radius of (x, y, z)."""
        self._queue("percepts", near=[*at, radius], add=name, slots=dict(slots or {}))

    def remove(self, npc: str, name: str, slots: Slots | None = None, /, **more: object) -> None:
        """Retracts the beliefs whose slots equal those given."""
        self._queue("percepts", npc=npc, remove=name, slots={**(slots or {}), **more})

    def set(self, npc: str, name: str, facts: Iterable[Slots]) -> None:
        """Replaces all beliefs of that name."""
        self._queue("percepts", npc=npc, set=name, facts=[dict(slots) for slots in facts])

    def pose(self, npc: str, x: float, y: float, z: float = 0, heading: float = 0) -> None:
        self._outbox.pose(npc, x, y, z, heading)

    def place_object(self, name: str, kind: str, x: float, y: float, z: float = 0) -> None:
        self._outbox.pose_object(name, kind=kind, x=x, y=y, z=z)

    def carry_object(self, name: str, kind: str, npc: str) -> None:
        self._outbox.pose_object(name, kind=kind, carrier=npc)

    def forget_object(self, name: str) -> None:
        self._outbox.pose_object(name, gone=True)

    def spawn(
        self,
        npc: str,
        kind: str,
        dna: Mapping[str, float] | None = None,
        beliefs: Iterable[str] = (),
    ) -> None:
        if npc in self._outbox.despawned:  # within one frame, the birth would come first
            self._outbox.end_frame(self.time)
        self.npcs[npc] = kind
        self._queue("spawn", npc=npc, kind=kind, dna=dict(dna or {}), beliefs=list(beliefs))

    def despawn(self, npc: str) -> None:
        self._forget(npc)
        self._outbox.despawned.add(npc)
        self._outbox.lists["despawn"].append(npc)

    def set_dna(self, npc: str, dna: Mapping[str, float]) -> None:
        self._queue("dna", npc=npc, dna=dict(dna))

    def set_detail(self, npc: str, level: int | None) -> None:
        """From 0, far, to 2, near. None leaves it to the observers again."""
        self._queue("detail", npc=npc, level=level)

    def observe(self, name: str, at: Sequence[float] | str, ranges: Sequence[float]) -> None:
        """Puts an observer at (x, y) or (x, y, z), or with that NPC. NPCs have level 1 within the
        first of the two ranges, and 2 within the second."""
        where = {"npc": at} if isinstance(at, str) else dict(zip("xyz", at, strict=False))
        self._observers[name] = {"observer": name, "ranges": list(ranges), **where}
        if self.connected:
            self._queue("observers", **self._observers[name])

    def forget_observer(self, name: str) -> None:
        if self._observers.pop(name, None) and self.connected:
            self._queue("observers", observer=name, gone=True)

    def approve(self, approval: Approval, ok: bool = True) -> None:
        if self._approvals.pop(approval.id, None):
            self._queue("approvals", id=approval.id, ok=ok)

    def watch(self, npc: str, on: bool = True) -> None:
        """Starts or stops `on_watch` for that NPC."""
        if on:
            self._watched[npc] = None
        else:
            self._watched.pop(npc, None)
        if self.connected:
            self._queue("watch", npc=npc, on=on)

    def request(
        self,
        npc: str,
        goal: str,
        args: Slots | Sequence[object] = (),
        then: Callable[[Reply], object] | None = None,
    ) -> int:
        """Asks a mind to achieve a public goal. Gives an id for `cancel_request`."""
        given = dict(args) if isinstance(args, Mapping) else list(args)
        return self._ask("requests", then, npc=npc, goal=goal, args=given)

    def cancel_request(self, request: int) -> None:
        if request in self._asked:
            self._queue("requests", id=request, cancel=True)

    def query(self, npc: str, belief: str, slots: Slots, then: Callable[[Reply], object]) -> None:
        """Asks a mind for its public beliefs that have those slots."""
        self._ask("queries", then, npc=npc, query=belief, slots=dict(slots))

    def save(self, name: str) -> None:
        """Saves the minds as they are once they have had all that is reported so far."""
        self.on_frame.emit()
        self._outbox.lists["save"].append(name)
        self._outbox.end_frame(self.time)

    def load(self, name: str) -> None:
        """The old game goes on until `on_load`, or for good if there is an error."""
        self._rewind = {"load": name}

    def reset(self) -> None:
        """Loads the start of the scenario."""
        self._rewind = {"reset": True}

    def update(self, seconds: float) -> None:
        """Moves game time on, runs the skills, and exchanges what is ready with the node."""
        if not 0 <= seconds < math.inf:
            raise ValueError(f"a frame cannot last {seconds} seconds")
        self.time += seconds
        self._skills.advance(seconds)
        try:
            if not self._has_begun:
                self._has_begun = True
                self._greet()
                self._receive(self._patience)
            elif not self._connection and time.monotonic() >= self._retry_at:
                self._connection = Connection(self._address, self._server_key)
                self._greet()
            self._receive(0)
            if self.connected and not self._unanswered:
                self._send_frames()
                if self._patience:
                    self._receive(self._patience)
        except Lost:
            self._lose()
        if self.connected:
            self._is_dropping = False
        elif self._outbox.forget_oldest() and not self._is_dropping:
            self._is_dropping = True
            self._complain(f"over {MOST_WAITING} percepts wait for Wits, so the oldest are dropped")

    def close(self) -> None:
        """Sends what is queued, cancels the actions, and waits for a launched node to end."""
        if self.connected:
            self._send_frames()
        self._lose(flush=self.connected)
        self._retry_at = math.inf
        if self._node:
            atexit.unregister(self.close)
            self._node.close(has_played=self._has_played)
            self._node = None

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, kind: str, then: Callable[[Reply], object] | None, /, **item: object) -> int:
        number = next(self._ids)
        self._asked[number] = then
        self._queue(kind, id=number, **item)
        return number

    def _greet(self) -> None:
        skills = {"actions": list(self._skills.known), "steering": bool(self.on_steer.handlers)}
        self._send(json.dumps(self._hello | skills).encode())

    def _send_frames(self) -> None:
        self._has_played = True
        self.on_frame.emit()
        for frame in self._outbox.take(self.time):
            self._send(frame)
        if self._rewind:
            self._send(json.dumps(self._rewind).encode())
            self._rewind = None

    def _send(self, message: bytes) -> None:
        if self._connection:
            self._connection.send(message)
            self._unanswered += 1

    def _receive(self, patience: float) -> None:
        while self._connection and (
            message := self._connection.receive(patience if self._unanswered else 0)
        ):
            self._unanswered -= 1
            self._take(json.loads(message))

    def _lose(self, *, flush: bool = False) -> None:
        if self._connection:
            self._connection.close(flush=flush)
        self._connection, self._unanswered = None, 0
        self._retry_at = time.monotonic() + RETRY_MS / 1000
        if not self.connected:
            return
        self.connected = False
        self._skills.cancel_all()
        # A node that has restarted would take these ids for others.
        self._outbox.discard("results", "approvals", "observers", "requests", "queries", "watch")
        self._fail_requests()
        self.on_disconnect.emit()
