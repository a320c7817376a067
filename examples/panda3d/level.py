"""The ground that a scenario draws as text: its solids, and routes over it."""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import Any

from panda3d.core import CollisionBox, CollisionNode, LPoint3, NodePath

from wits.panda import STOPS_SIGHT, STOPS_SOUND, STOPS_WALK

Cell = tuple[int, int]

STOPS = {
    "#": STOPS_WALK | STOPS_SIGHT | STOPS_SOUND,  # wall
    "=": STOPS_WALK | STOPS_SOUND,  # glass
    "%": STOPS_WALK | STOPS_SIGHT,  # hedge
    "~": STOPS_WALK,  # water
    "^": STOPS_WALK | STOPS_SIGHT | STOPS_SOUND,  # the storehouse
}
OPAQUE = {mark for mark, stops in STOPS.items() if stops.has_bits_in_common(STOPS_SIGHT)}
SHOULDERS = 0.4  # how far a walker keeps from corners


class Level:
    def __init__(self, drawing: str) -> None:
        rows = drawing.splitlines()[::-1]  # y runs away from the camera
        self.width, self.depth = len(rows[0]), len(rows)
        self.cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        home_x, home_y = next(cell for cell, mark in self.cells.items() if mark == "H")
        for right, back in itertools.product((-1, 0, 1), (2, 3)):
            self.cells[home_x + right, home_y + back] = "^"
        self.open = {cell for cell, mark in self.cells.items() if mark not in STOPS}

    def add_solids(self, root: "NodePath[Any]") -> None:
        """Each run of one material along a row is one box."""
        for y in range(self.depth):
            row = [(self.cells[x, y], x) for x in range(self.width)]
            for mark, run in itertools.groupby(row, lambda cell: cell[0]):
                xs = [x for _, x in run]
                if mark in STOPS:
                    solid = CollisionNode(mark)
                    low, high = LPoint3(xs[0] - 0.5, y - 0.5, -1), LPoint3(xs[-1] + 0.5, y + 0.5, 3)
                    solid.add_solid(CollisionBox(low, high))
                    solid.set_into_collide_mask(STOPS[mark])
                    root.attach_new_node(solid)

    def route(self, start: LPoint3, end: LPoint3) -> list[LPoint3] | None:
        """Searches from cell to cell, then cuts the corners that it can."""
        cells = self._search(_cell_of(start), _cell_of(end))
        if cells is None:
            return None
        corners = [start]
        for here, ahead in itertools.pairwise([*(LPoint3(x, y, 0) for x, y in cells), end]):
            if not self._is_wide_open(corners[-1], ahead):
                corners.append(here)
        return [*corners[1:], end]

    def _search(self, start: Cell, goal: Cell) -> list[Cell] | None:
        costs, frontier = {start: 0.0}, [(0.0, start)]
        before: dict[Cell, Cell] = {}
        while frontier and goal in self.open:
            _, cell = heapq.heappop(frontier)
            if cell == goal:
                path = [cell]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for step in self._neighbours(cell):
                cost = costs[cell] + math.dist(cell, step)
                if cost < costs.get(step, math.inf):
                    costs[step], before[step] = cost, cell
                    heapq.heappush(frontier, (cost + math.dist(step, goal), step))
        return None

    def _neighbours(self, cell: Cell) -> Iterator[Cell]:
        x, y = cell
        for to_x, to_y in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if {(to_x, to_y), (to_x, y), (x, to_y)} <= self.open:
                yield to_x, to_y

    def _is_wide_open(self, start: LPoint3, end: LPoint3) -> bool:
        way = end - start
        steps = int(way.length() * 2) + 1
        return all(
            (round(start.x + way.x * step / steps + x), round(start.y + way.y * step / steps + y))
            in self.open
            for step in range(1, steps + 1)
            for x, y in itertools.product((-SHOULDERS, SHOULDERS), repeat=2)
        )


def _cell_of(point: LPoint3) -> Cell:
    return round(point.x), round(point.y)
