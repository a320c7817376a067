"""Sight and hearing."""

import math
from collections.abc import Sequence
from typing import Any

from panda3d.core import LPoint3, LVector3, NodePath

from .bodies import Body, Thing
from .probe import STOPS_SIGHT, STOPS_SOUND, Crowd, Obstacles


class Senses:
    def __init__(self, root: "NodePath[Any]", level: "NodePath[Any]") -> None:
        self.bodies, self.things, self.obstacles = Crowd(), Crowd(), Obstacles(root, level)
        self.keenest_hearing = 0.0
        self._root = root

    def see(self, watchers: Sequence[Body], crowd: Crowd) -> dict[Body, list[Body | Thing]]:
        """Gives those of the crowd that each has in its cone, and can draw a clear line to."""
        balls = [(body.node.get_pos(self._root), body.sight) for body in watchers]
        pairs, lines = [], []
        for body, (at, _), targets in zip(watchers, balls, crowd.near(balls), strict=True):
            forward = body.node.get_quat(self._root).get_forward()
            cosine = math.cos(math.radians(min(body.angle, 360) / 2)) - 1e-5
            up = LVector3(0, 0, body.eye_height)
            for target in targets:
                there = target.node.get_pos(self._root)
                way = there - at
                distance = way.length()
                in_cone = distance <= body.reach or forward.dot(way) >= cosine * distance
                if in_cone and target is not body:
                    pairs.append((body, target))
                    lines.append((at + up, there + up))
        seen: dict[Body, list[Body | Thing]] = {body: [] for body in watchers}
        clear = self.obstacles.clear(lines, STOPS_SIGHT)
        for (body, target), is_clear in zip(pairs, clear, strict=True):
            if is_clear:
                seen[body].append(target)
        return seen

    def hearers(self, at: LPoint3, loudness: float) -> list[Body]:
        bodies, lines = [], []
        for body in self.bodies.near([(at, self.keenest_hearing * loudness)])[0]:
            there = body.node.get_pos(self._root)
            if isinstance(body, Body) and (there - at).length() <= body.hearing * loudness:
                up = LVector3(0, 0, body.eye_height)
                bodies.append(body)
                lines.append((at + up, there + up))
        clear = self.obstacles.clear(lines, STOPS_SOUND)
        return [body for body, is_clear in zip(bodies, clear, strict=True) if is_clear]
