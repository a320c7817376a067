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
THINGS = BitMask32.bit(19)
BODIES = BitMask32.bit(21)
MARKED = "wits"  # tags bodies and objects, whose own solids stop nothing

Line = tuple[LPoint3, LPoint3]
Ball = tuple[LPoint3, float]


class Probe:
    """Each question is one traversal of the scene. Points are relative to the root."""

    def __init__(self, root: "NodePath[Any]") -> None:
        self._root = root
        self._feelers: list[NodePath[CollisionNode]] = []
        self._owners: dict[CollisionNode, Body | Thing] = {}
        self._marks: dict[Body | Thing, NodePath[CollisionNode]] = {}

    def mark(self, owner: Body | Thing) -> None:
        """Lets `near` find it."""
        mark = CollisionNode(owner.name)
        mark.add_solid(CollisionSphere(0, 0, 0, 0))
        mark.set_from_collide_mask(BitMask32.all_off())
        mark.set_into_collide_mask(BODIES if isinstance(owner, Body) else THINGS)
        owner.node.set_tag(MARKED, "")
        self._owners[mark] = owner
        self._marks[owner] = owner.node.attach_new_node(mark)

    def unmark(self, owner: Body | Thing) -> None:
        if (mark := self._marks.pop(owner, None)) is not None:
            del self._owners[mark.node()]
            mark.remove_node()

    def near(self, balls: Sequence[Ball], mask: BitMask32) -> list[list[Body | Thing]]:
        found: list[list[Body | Thing]] = [[] for _ in balls]
        for index, entry in self._collide([CollisionSphere(*ball) for ball in balls], mask):
            if owner := self._owners.get(entry.get_into_node()):  # type: ignore[call-overload]
                found[index].append(owner)
        return found

    def clear(self, lines: Sequence[Line], mask: BitMask32) -> list[bool]:
        """Tells for each line whether it meets no solid with that mask."""
        # A segment must have a length.
        asked = [index for index, (start, end) in enumerate(lines) if start != end]
        segments = [CollisionSegment(*lines[index]) for index in asked]
        is_clear = [True] * len(lines)
        for index, entry in self._collide(segments, mask):
            if not entry.get_into_node_path().has_net_tag(MARKED):
                is_clear[asked[index]] = False
        return is_clear

    def _collide(
        self, solids: Sequence[CollisionSolid], mask: BitMask32
    ) -> Iterator[tuple[int, CollisionEntry]]:
        if not solids:
            return
        while len(self._feelers) < len(solids):
            feeler = CollisionNode(str(len(self._feelers)))
            feeler.set_into_collide_mask(BitMask32.all_off())
            self._feelers.append(self._root.attach_new_node(feeler))
            self._feelers[-1].stash()  # so that no traversal visits it
        traverser, hits = CollisionTraverser(), CollisionHandlerQueue()
        for solid, path in zip(solids, self._feelers, strict=False):
            node = path.node()
            node.clear_solids()
            node.add_solid(solid)
            node.set_from_collide_mask(mask)
            traverser.add_collider(path, hits)
        traverser.traverse(self._root)
        for entry in hits.get_entries():
            yield int(entry.get_from_node().name), entry
