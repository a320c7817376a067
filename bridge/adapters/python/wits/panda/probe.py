"""Asks Panda3D's collision system what is near, and what is in the way."""

from collections.abc import Iterator, Sequence
from typing import Any

from panda3d.core import (
    BitMask32,
    CollisionEntry,
    CollisionHandlerQueue,
    CollisionNode,
    CollisionSegment,
    CollisionSolid,
    CollisionSphere,
    CollisionTraverser,
    LPoint3,
    NodePath,
)

from .bodies import Body, Thing

# For the "into" masks of the level's collision nodes. Panda3D's default mask has them all.
STOPS_SIGHT = BitMask32.bit(16)
STOPS_SOUND = BitMask32.bit(17)
STOPS_WALK = BitMask32.bit(18)
OWN_SOLIDS = "wits"  # tags bodies and objects, whose own solids stop nothing
TILE_SIZES = (1024, 256, 64, 16)

Line = tuple[LPoint3, LPoint3]
Ball = tuple[LPoint3, float]


class Feelers:
    """Tests many solids, given relative to `root`, in one traversal."""

    def __init__(self, root: "NodePath[Any]") -> None:
        self._holder = root.attach_new_node("feelers")
        self._holder.stash()  # so that no traversal visits them
        self._paths: list[NodePath[CollisionNode]] = []

    def collide(
        self, solids: Sequence[CollisionSolid], mask: BitMask32, scene: "NodePath[Any]"
    ) -> Iterator[tuple[int, CollisionEntry]]:
        if not solids:
            return
        while len(self._paths) < len(solids):
            self._paths.append(self._holder.attach_new_node(CollisionNode(str(len(self._paths)))))
        traverser, hits = CollisionTraverser(), CollisionHandlerQueue()
        for solid, path in zip(solids, self._paths, strict=False):
            node = path.node()
            node.clear_solids()
            node.add_solid(solid)
            node.set_from_collide_mask(mask)
            traverser.add_collider(path, hits)
        traverser.traverse(scene)
        for entry in hits.get_entries():
            yield int(entry.get_from_node().name), entry


class Obstacles:
    """The solids of the level, wherever they are at the moment."""

    def __init__(self, root: "NodePath[Any]", level: "NodePath[Any]") -> None:
        self._feelers, self._level = Feelers(root), level

    def clear(self, lines: Sequence[Line], mask: BitMask32) -> list[bool]:
        """Tells for each line whether it meets no solid with that mask."""
        # A segment must have a length.
        asked = [index for index, (start, end) in enumerate(lines) if start != end]
        segments = [CollisionSegment(*lines[index]) for index in asked]
        is_clear = [True] * len(lines)
        for index, entry in self._feelers.collide(segments, mask, self._level):
            if not entry.get_into_node_path().has_net_tag(OWN_SOLIDS):
                is_clear[asked[index]] = False
        return is_clear


class Crowd:
    """A point for each body, or for each object. They lie in nested tiles of a graph of their own,
    since in a flat scene the traverser would try every ball against every one."""

    def __init__(self) -> None:
        self._top: NodePath[Any] = NodePath("crowd")
        self._feelers = Feelers(self._top)
        self._tiles: dict[tuple[int, float, float], NodePath[Any]] = {}
        self._marks: dict[Body | Thing, NodePath[CollisionNode]] = {}
        self._owners: dict[str, Body | Thing] = {}
        self._moved: dict[Body | Thing, LPoint3] = {}

    def place(self, owner: Body | Thing, at: LPoint3) -> None:
        self._moved[owner] = at

    def remove(self, owner: Body | Thing) -> None:
        self._moved.pop(owner, None)
        if (mark := self._marks.pop(owner, None)) is not None:
            del self._owners[owner.name]
            mark.remove_node()

    def near(self, balls: Sequence[Ball]) -> list[list[Body | Thing]]:
        if balls:
            self._catch_up()
        found: list[list[Body | Thing]] = [[] for _ in balls]
        spheres = [CollisionSphere(*ball) for ball in balls]
        for index, entry in self._feelers.collide(spheres, STOPS_SIGHT, self._top):
            found[index].append(self._owners[entry.get_into_node().name])
        return found

    def _catch_up(self) -> None:
        for owner, at in self._moved.items():
            if owner not in self._marks:
                point = CollisionNode(owner.name)
                point.add_solid(CollisionSphere(0, 0, 0, 0))
                self._marks[owner], self._owners[owner.name] = NodePath(point), owner
            mark, tile = self._marks[owner], self._tile(len(TILE_SIZES) - 1, at)
            mark.set_pos(at)
            if mark.get_parent() != tile:
                mark.reparent_to(tile)
        self._moved.clear()

    def _tile(self, depth: int, at: LPoint3) -> "NodePath[Any]":
        key = (depth, at.x // TILE_SIZES[depth], at.y // TILE_SIZES[depth])
        if key not in self._tiles:
            parent = self._tile(depth - 1, at) if depth else self._top
            self._tiles[key] = parent.attach_new_node("tile")
        return self._tiles[key]
