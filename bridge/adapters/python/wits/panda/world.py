"""A Panda3D scene, as minds perceive it."""

from collections.abc import Callable, Sequence
from typing import Any

from panda3d.core import AsyncTaskManager, ClockObject, LPoint3, LVector3, NodePath, PythonTask

from ..client import Client
from ..signals import Signal
from .bodies import Body, Thing
from .probe import OWN_SOLIDS, STOPS_WALK
from .senses import Senses

LONGEST_FRAME = 0.25  # a hitch, as while a level loads, is no reason for actions to time out


class World:
    """Reports poses and senses in each frame. Panda3D's axes are those of Wits: z is up."""

    def __init__(
        self,
        client: Client,
        root: "NodePath[Any]",
        *,
        level: "NodePath[Any] | None" = None,
        looks: float = 10,
    ) -> None:
        """The solids under `level`, or else `root`, get in the way. Bodies look about `looks` times
        a second, and whenever they end a walk or a turn."""
        self.client, self.root = client, root
        self.bodies: dict[str, Body] = {}
        self.things: dict[str, Thing] = {}
        self.places: dict[str, LPoint3] = {}
        self.bounds: tuple[float, float, float, float] | None = None  # least x, y; most x, y
        self.route: Callable[[LPoint3, LPoint3], Sequence[LPoint3] | None] = self.straight_route
        self.on_used: Signal[[Thing, Body]] = Signal()  # consumed, or taken by a depot
        self.on_sound: Signal[[str, Any, LPoint3]] = Signal()  # from whom, what, where
        self._senses = Senses(root, root if level is None else level)
        self._looks = looks
        self._looked_at = 0.0
        self._next_to_look = 0.0
        self._alert: dict[Body, None] = {}
        self._told: dict[Body, dict[str, object]] = {}  # so that only changes are sent
        client.on_connect(self._introduce_all)
        client.on_load(lambda _: self._introduce_all())
        client.on_frame(self._report)
        client.on_vanish(self.remove_body)
        client.on_place(self._place)

    def start(self) -> None:
        """Adds the task "wits", which updates the client in each of Panda3D's frames."""

        def update(task: PythonTask) -> int:
            self.client.update(min(ClockObject.get_global_clock().dt, LONGEST_FRAME))
            return task.DS_cont

        AsyncTaskManager.get_global_ptr().add(PythonTask(update, "wits"))

    def add_body(self, body: Body) -> Body:
        """Call it from `client.on_appear`, or after `client.spawn`."""
        self.remove_body(body.name)
        self.bodies[body.name] = body
        self._senses.keenest_hearing = max(self._senses.keenest_hearing, body.hearing)
        self._senses.bodies.place(body, self.position(body))
        body.node.set_tag(OWN_SOLIDS, "")
        self._told[body] = {}
        return body

    def remove_body(self, name: str) -> None:
        """It drops what it carries. The node is still the game's to remove."""
        if body := self.bodies.pop(name, None):
            for thing in list(body.load):
                self.put_down(thing)
            self._senses.bodies.remove(body)
            self._alert.pop(body, None)
            del self._told[body]

    def add_thing(self, thing: Thing) -> Thing:
        self.remove_thing(thing.name)
        self.things[thing.name] = thing
        thing.node.set_tag(OWN_SOLIDS, "")
        self._lay(thing)
        return thing

    def remove_thing(self, name: str) -> None:
        if thing := self.things.pop(name, None):
            self._release(thing)
            self._senses.things.remove(thing)
            self.client.forget_object(name)

    def pick_up(self, thing: Thing, body: Body) -> None:
        self._release(thing)
        self._senses.things.remove(thing)
        thing.carrier = body
        body.load.append(thing)
        if body.hands is None:
            thing.node.detach_node()
        else:
            thing.node.reparent_to(body.hands)
            thing.node.set_pos(0, 0, 0)
        self.client.carry_object(thing.name, thing.kind, body.name)
        self.alert(body)

    def put_down(self, thing: Thing) -> None:
        if thing.carrier:
            thing.node.reparent_to(self.root)
            thing.node.set_pos(self.position(thing.carrier))
            self._release(thing)
            self._lay(thing)

    def use_up(self, thing: Thing, body: Body) -> None:
        self.remove_thing(thing.name)
        thing.node.detach_node()
        self.alert(body)
        self.on_used.emit(thing, body)

    def sound(self, source: str, what: object, at: LPoint3, loudness: float = 1) -> None:
        """Raises `heard` in those who hear it. The source may be an NPC, or the player."""
        heard = {"from": source, "what": what if isinstance(what, list) else [what], **_xyz(at)}
        for body in self._senses.hearers(at, loudness):
            if body.name != source and self.reads(body, "heard"):
                self.client.add(body.name, "heard", heard)
        self.on_sound.emit(source, what, at)

    def alert(self, body: Body) -> None:
        """Makes it look in this frame, so that its senses are current when an action returns."""
        if body in self._told:
            self._alert[body] = None

    def reads(self, body: Body, belief: str) -> bool:
        return belief in self.client.kinds.get(body.kind, {}).get("beliefs", ())

    def position(self, of: Body | Thing) -> LPoint3:
        return of.node.get_pos(self.root)

    def straight_route(self, start: LPoint3, end: LPoint3) -> list[LPoint3] | None:
        """The default `route`: straight there, unless something that stops walking is between."""
        knee = LVector3(0, 0, 0.25)
        (is_clear,) = self._senses.obstacles.clear([(start + knee, end + knee)], STOPS_WALK)
        return [end] if is_clear else None

    def tell(self, body: Body, belief: str, facts: list[dict[str, Any]]) -> None:
        """Sets those beliefs, if they have changed and the body's kind reads them."""
        told = self._told.get(body)
        if told is not None and told.get(belief) != facts and self.reads(body, belief):
            told[belief] = facts
            self.client.set(body.name, belief, facts)

    def _place(self, name: str, x: float, y: float, z: float, heading: float) -> None:
        if body := self.bodies.get(name):
            body.node.set_pos(self.root, x, y, z)
            body.node.set_h(self.root, heading - 90)
            self.alert(body)

    def _lay(self, thing: Thing) -> None:
        self._senses.things.place(thing, self.position(thing))
        self.client.place_object(thing.name, thing.kind, *self.position(thing))

    def _release(self, thing: Thing) -> None:
        if body := thing.carrier:
            body.load.remove(thing)
            thing.carrier = None
            self.alert(body)

    def _introduce_all(self) -> None:
        self._looked_at = self.client.time
        self._told = {body: {} for body in self.bodies.values()}
        for thing in self.things.values():
            if thing.carrier:
                self.client.carry_object(thing.name, thing.kind, thing.carrier.name)
            else:
                self.client.place_object(thing.name, thing.kind, *self.position(thing))

    def _introduce(self, body: Body) -> None:
        names = ("speed", "sight", "hearing", "reach", "capacity")
        abilities = {name: getattr(body, name) for name in names}
        # Even unread, the speed lets a far NPC walk by itself. Only (use b2b) declares `behave`.
        actions = self.client.kinds.get(body.kind, {}).get("actions", ())
        if self.reads(body, "abilities") or "behave" in actions:
            self.client.set(body.name, "abilities", [abilities])
        self.tell(body, "place", [{"name": name, **_xyz(at)} for name, at in self.places.items()])
        if self.bounds:
            edges = ("min-x", "min-y", "max-x", "max-y")
            self.tell(body, "bounds", [dict(zip(edges, self.bounds, strict=True))])
        self.tell(body, "moving", [])
        self.alert(body)

    def _report(self) -> None:
        for name in [name for name in self.bodies if name not in self.client.npcs]:
            self.remove_body(name)  # the game has despawned it
        root, pose, place = self.root, self.client.pose, self._senses.bodies.place
        for body, told in self._told.items():
            if not told:
                self._introduce(body)
            placing = body.node.get_transform(root)
            if placing != told.get("pose"):
                told["pose"] = placing
                at = LPoint3(placing.get_pos())
                place(body, at)
                pose(body.name, at.x, at.y, at.z, (placing.get_hpr()[0] + 90) % 360)
        self._take_turns()
        watchers, self._alert = list(self._alert), {}
        self._look(watchers)

    def _take_turns(self) -> None:
        """A share of the bodies looks in each frame, so that no frame bears the cost of all."""
        bodies = list(self.bodies.values())
        share = min((self.client.time - self._looked_at) * self._looks, 1) * len(bodies)
        self._looked_at = self.client.time
        first, self._next_to_look = self._next_to_look, self._next_to_look + share
        for turn in range(round(first), round(self._next_to_look)):
            self.alert(bodies[turn % len(bodies)])

    def _look(self, watchers: list[Body]) -> None:
        for body in watchers:
            load = [{"id": it.name, "kind": it.kind, "value": _worth(it, body)} for it in body.load]
            self.tell(body, "carrying", load)
        for belief, crowd in (("sees", self._senses.things), ("sees-npc", self._senses.bodies)):
            readers = [body for body in watchers if body.sight > 0 and self.reads(body, belief)]
            for body, seen in self._senses.see(readers, crowd).items():
                seen.sort(key=lambda target: target.name)
                self.tell(body, belief, [self._describe(target, body) for target in seen])

    def _describe(self, target: Body | Thing, watcher: Body) -> dict[str, Any]:
        slots = {"kind": target.kind, **_xyz(self.position(target))}
        if isinstance(target, Body):
            return {"name": target.name, **slots}
        worth = _worth(target, watcher)
        return {"id": target.name, "value": worth, "portable": target.portable, **slots}


def _xyz(at: LPoint3) -> dict[str, Any]:
    return {"x": at.x, "y": at.y, "z": at.z}


def _worth(thing: Thing, to: Body) -> float | None:
    return thing.value if to.appraises else None
