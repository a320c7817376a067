"""The actions of the b2b ontology. They fail for the same reasons as in the sandbox."""

import itertools
import math
from collections.abc import Callable
from typing import Any

from panda3d.core import LPoint3

from ..actions import Action, Failure, Steps
from .bodies import Body, Thing
from .world import World


def teach_skills(world: World) -> None:
    """Registers them all. A skill of the game's own, registered later, replaces its namesake."""
    legs, hands = _Legs(world), _Hands(world)
    skills: dict[str, Callable[[Action], Steps | None]] = {
        "move-to": legs.move_to,
        "approach": legs.approach,
        "face": legs.face,
        "turn": legs.turn,
        "pick-up": hands.pick_up,
        "drop": hands.drop,
        "give": hands.give,
        "consume": hands.consume,
        "say": hands.make_sound,
        "make-sound": hands.make_sound,
    }
    for name, start in skills.items():
        world.client.skill(name)(start)


def _number(action: Action, name: str) -> float:
    value = action.args.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Failure("bad-argument")
    return value


class _Limb:
    def __init__(self, world: World) -> None:
        self.world = world

    def body(self, action: Action) -> Body:
        if action.npc not in self.world.bodies:
            raise Failure("no-body")
        return self.world.bodies[action.npc]

    def thing(self, name: Any, body: Body) -> Thing:
        thing = self.world.things.get(str(name))
        if not thing:
            raise Failure("unknown-object")
        if thing.carrier not in (None, body):
            raise Failure("taken")
        return thing

    def gap(self, body: Body, to: Body | Thing) -> float:
        """How far it is out of reach, over the ground."""
        if to in body.load:
            return -body.reach
        return (self.world.position(to) - self.world.position(body)).xy.length() - body.reach


class _Legs(_Limb):
    def move_to(self, action: Action) -> Steps:
        body = self.body(action)
        x, y = _number(action, "x"), _number(action, "y")
        if self.world.bounds:
            least_x, least_y, most_x, most_y = self.world.bounds
            if not (least_x <= x <= most_x and least_y <= y <= most_y):
                raise Failure("out-of-bounds")
        yield from self._walk(action, body, LPoint3(x, y, self.world.position(body).z))

    def approach(self, action: Action) -> Steps:
        body, name = self.body(action), str(action.args.get("id"))
        target: Body | Thing = self.world.bodies.get(name) or self.thing(name, body)
        while self.gap(body, target) > 0:
            aim = self.world.position(target)

            def is_over(aim: LPoint3 = aim) -> bool:
                if name not in self.world.bodies and name not in self.world.things:
                    raise Failure("gone")
                if isinstance(target, Thing):
                    self.thing(name, body)
                has_moved = (self.world.position(target) - aim).length() > body.reach
                return has_moved or self.gap(body, target) <= 0

            yield from self._walk(action, body, aim, is_over)
            if self.gap(body, target) > 0:
                yield

    def face(self, action: Action) -> None:
        body = self.body(action)
        self._look_at(body, LPoint3(_number(action, "x"), _number(action, "y"), 0))
        self.world.alert(body)
        action.finish()

    def turn(self, action: Action) -> None:
        body, root = self.body(action), self.world.root
        body.node.set_h(root, (body.node.get_h(root) + _number(action, "degrees")) % 360)
        self.world.alert(body)
        action.finish()

    def _look_at(self, body: Body, point: LPoint3) -> None:
        way = (point - self.world.position(body)).xy
        if way.length() > 1e-4:
            body.node.set_h(self.world.root, math.degrees(math.atan2(way.y, way.x)) - 90)

    def _walk(
        self, action: Action, body: Body, end: LPoint3, is_over: Callable[[], bool] = lambda: False
    ) -> Steps:
        if body.speed <= 0:
            raise Failure("cannot-move")
        at = self.world.position(body)
        route = self.world.route(at, end)
        if route is None:
            raise Failure("unreachable")
        length = sum(
            (after - before).length() for before, after in itertools.pairwise([at, *route])
        )
        action.estimate(length / body.speed + 1)  # it ends only with a frame
        self.world.tell(body, "moving", [{"x": end.x, "y": end.y}])
        try:
            stride = 0.0
            for corner in route:
                self._look_at(body, corner)
                while (left := (corner - at).length()) > stride:
                    at += (corner - at) * (stride / left)
                    body.node.set_pos(self.world.root, at)
                    if is_over():
                        return
                    stride = body.speed * (yield)
                    at = self.world.position(body)  # the game may have pushed it
                stride -= left
                at = LPoint3(corner)
                body.node.set_pos(self.world.root, at)
        finally:
            self.world.tell(body, "moving", [])
            self.world.alert(body)


class _Hands(_Limb):
    def pick_up(self, action: Action) -> None:
        body = self.body(action)
        thing = self._within_reach(action, body)
        if thing.carrier is not body:
            if len(body.load) >= body.capacity:
                raise Failure("full" if body.capacity else "cannot-carry")
            self.world.pick_up(thing, body)
        action.finish()

    def consume(self, action: Action) -> None:
        body = self.body(action)
        self.world.use_up(self._within_reach(action, body), body)
        action.finish()

    def drop(self, action: Action) -> None:
        body = self.body(action)
        thing = self._carried(action, body)
        for depot in self.world.things.values():
            if depot.accepts and depot is not thing and self.gap(body, depot) <= 0:
                self.world.use_up(thing, body)
                action.finish(depot.name)
                return
        self.world.put_down(thing)
        action.finish()

    def give(self, action: Action) -> None:
        body, name = self.body(action), str(action.args.get("to"))
        thing = self._carried(action, body)
        receiver = self.world.bodies.get(name) or self.world.things.get(name)
        if not receiver:
            raise Failure("unknown-receiver")
        self._check_reach(body, receiver)
        if isinstance(receiver, Thing):
            if not receiver.accepts:
                raise Failure("not-accepted")
            self.world.use_up(thing, body)
        elif len(receiver.load) >= receiver.capacity:
            raise Failure("receiver-full")
        else:
            self.world.pick_up(thing, receiver)
        action.finish()

    def make_sound(self, action: Action) -> None:
        body = self.body(action)
        loudness = _number(action, "loudness") if "loudness" in action.args else 1
        if not 0 <= loudness <= 1000:
            raise Failure("bad-argument")
        self.world.sound(body.name, action.args.get("what"), self.world.position(body), loudness)
        action.finish()

    def _carried(self, action: Action, body: Body) -> Thing:
        for thing in body.load:
            if thing.name == str(action.args.get("id")):
                return thing
        raise Failure("not-carrying")

    def _within_reach(self, action: Action, body: Body) -> Thing:
        thing = self.thing(action.args.get("id"), body)
        if not thing.portable:
            raise Failure("not-portable")
        if thing.carrier is not body:
            self._check_reach(body, thing)
        return thing

    def _check_reach(self, body: Body, to: Body | Thing) -> None:
        if self.gap(body, to) > 0:
            raise Failure("too-far")
        if not self.world.straight_route(self.world.position(body), self.world.position(to)):
            raise Failure("blocked")
