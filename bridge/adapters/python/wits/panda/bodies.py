"""The nodes of a scene that minds know of."""

from dataclasses import dataclass, field
from typing import Any

from panda3d.core import NodePath


@dataclass(eq=False)
class Thing:
    """An object. One that `accepts` is a depot, which uses up what is dropped within reach."""

    name: str
    kind: str
    node: "NodePath[Any]"
    value: float = 1
    portable: bool = True
    accepts: bool = False
    carrier: "Body | None" = field(default=None, init=False)


@dataclass(eq=False)
class Body:
    """An NPC's node, which looks along its own +Y. Lengths are in the units of the world's root."""

    name: str
    kind: str
    node: "NodePath[Any]"
    speed: float = 2
    sight: float = 10
    angle: float = 120  # of the whole cone of sight
    hearing: float = 10
    reach: float = 1.5  # it also sees all round within this distance
    capacity: int = 1
    appraises: bool = True
    eye_height: float = 1
    hands: "NodePath[Any] | None" = None  # what it carries is put under this node, or else hidden
    load: list[Thing] = field(default_factory=list, init=False)
