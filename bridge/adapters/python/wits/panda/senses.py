"""Sight and hearing."""

import math
from collections.abc import Sequence
from typing import Any

from panda3d.core import LPoint3, LVector3, NodePath

from .bodies import Body, Thing
from .probe import BODIES, STOPS_SIGHT, STOPS_SOUND, THINGS, Probe


def see(
    probe: Probe, root: "NodePath[Any]", watchers: Sequence[Body], *, npcs: bool
) -> dict[Body, list[Body | Thing]]:
    """Gives the objects, or the NPCs, that each has in its cone and can draw a clear line to."""
    balls = [(body.node.get_pos(root), body.sight) for body in watchers]
    nearby = probe.near(balls, BODIES if npcs else THINGS)
    pairs, lines = [], []
    for body, (at, _), targets in zip(watchers, balls, nearby, strict=True):
        forward = body.node.get_quat(root).get_forward()
        cosine = math.cos(math.radians(min(body.angle, 360) / 2))
        up = LVector3(0, 0, body.eye_height)
        for target in targets:
            there = target.node.get_pos(root)
            distance = (there - at).length()
            in_cone = distance <= body.reach or forward.dot(there - at) >= cosine * distance - 1e-4
            if in_cone and target is not body:
                pairs.append((body, target))
                lines.append((at + up, there + up))
    seen: dict[Body, list[Body | Thing]] = {body: [] for body in watchers}
    for (body, target), is_clear in zip(pairs, probe.clear(lines, STOPS_SIGHT), strict=True):
        if is_clear:
            seen[body].append(target)
    return seen


def hearers(
    probe: Probe, root: "NodePath[Any]", at: LPoint3, loudness: float, keenest: float
) -> list[Body]:
    """Gives those that hear a sound from there. None hears further than `keenest`."""
    (nearby,) = probe.near([(at, keenest * loudness)], BODIES)
    bodies = [
        body
        for body in nearby
        if isinstance(body, Body)
        and (body.node.get_pos(root) - at).length() <= body.hearing * loudness
    ]
    ups = [LVector3(0, 0, body.eye_height) for body in bodies]
    lines = [(at + up, body.node.get_pos(root) + up) for body, up in zip(bodies, ups, strict=True)]
    clear = probe.clear(lines, STOPS_SOUND)
    return [body for body, is_clear in zip(bodies, clear, strict=True) if is_clear]
