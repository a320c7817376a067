"""Builds faceted, coloured shapes, so that the example needs no model files."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    GeomVertexWriter,
    LColor,
    LVector3,
    NodePath,
)

Point = tuple[float, float, float]


def colour(code: int, shade: float = 1, alpha: float = 1) -> LColor:
    red, green, blue = (part / 255 * shade for part in code.to_bytes(3, "big"))
    return LColor(red, green, blue, alpha)


class Mesh:
    def __init__(self) -> None:
        self._data = GeomVertexData("mesh", GeomVertexFormat.get_v3n3c4(), Geom.UH_static)
        self._points, self._normals, self._colours = (
            GeomVertexWriter(self._data, column) for column in ("vertex", "normal", "color")
        )
        self._triangles = GeomTriangles(Geom.UH_static)
        self._count = 0

    def face(self, corners: Sequence[Point], paint: LColor) -> "Mesh":
        """The corners go anticlockwise, and all can be seen from the first."""
        points = [LVector3(*corner) for corner in corners]
        normal = (points[2] - points[0]).cross(points[-1] - points[1]).normalized()
        for point in points:
            self._points.add_data3(point)
            self._normals.add_data3(normal)
            self._colours.add_data4(paint)
        for index in range(self._count + 1, self._count + len(points) - 1):
            self._triangles.add_vertices(self._count, index, index + 1)
        self._count += len(points)
        return self

    def lathe(
        self,
        at: Point,
        outline: Sequence[tuple[float, float]],
        paint: LColor,
        sides: int = 8,
        stretch: float = 1,
    ) -> "Mesh":
        """Turns an outline of (radius, height), from the bottom up, about the vertical."""
        x, y, z = at
        angles = [(side + 0.5) * math.tau / sides for side in range(sides + 1)]
        rings = [
            [(x + stretch * r * math.cos(a), y + r * math.sin(a), z + h) for a in angles]
            for r, h in outline
        ]
        for low, high in itertools.pairwise(rings):
            for side in range(sides):
                self.face([low[side], low[side + 1], high[side + 1], high[side]], paint)
        return self

    def box(self, at: Point, size: Point, paint: LColor) -> "Mesh":
        """`at` is the middle of its base."""
        width, depth, height = size
        corner = depth / math.sqrt(2)
        outline = [(corner, 0), (corner, height), (0, height)]
        return self.lathe(at, outline, paint, 4, width / depth)

    def ball(self, at: Point, radius: float, paint: LColor, sides: int = 7) -> "Mesh":
        angles = [math.pi * ring / (sides - 2) for ring in range(sides - 1)]
        outline = [(radius * math.sin(a), -radius * math.cos(a)) for a in angles]
        return self.lathe(at, outline, paint, sides)

    def attach(self, parent: "NodePath[Any]") -> "NodePath[Any]":
        geom = Geom(self._data)
        geom.add_primitive(self._triangles)
        node = GeomNode("mesh")
        node.add_geom(geom)
        return parent.attach_new_node(node)
