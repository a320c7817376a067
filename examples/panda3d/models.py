"""What the land, the foragers and their finds look like."""

import itertools
import math
import random
from typing import Any

from level import Level
from mesh import Mesh, colour
from panda3d.core import NodePath, TransparencyAttrib
from view import SUNLIGHT

GRASS, SAND, STONE, LEAF, WOOD, SKIN = 0x7FB254, 0xD9C48F, 0xB5AFA3, 0x3F8442, 0x7A5233, 0xF2C9A0
WOODS = 14  # how far the trees stand out beyond the map


def land(level: Level, home: tuple[float, float], parent: "NodePath[Any]") -> None:
    draw = random.Random(1).uniform
    solid, glass = Mesh(), Mesh()
    columns, rows = range(-WOODS, level.width + WOODS), range(-WOODS, level.depth + WOODS)
    for x, y in itertools.product(columns, rows):
        mark = level.cells.get((x, y))
        around = [
            level.cells.get(cell) for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        ]
        if mark == "~":
            ground = colour(0x4FA3D1, draw(0.97, 1.05) * (0.88 if around.count("~") == 4 else 1))
        elif "~" in around or math.dist((x, y), home) < draw(2.4, 3.4):
            ground = colour(SAND, draw(0.97, 1.03))
        else:
            patches = 0.04 * math.sin(x * 0.35 + math.cos(y * 0.5) * 2)
            ground = colour(GRASS, draw(0.985, 1.015) + patches - (0 if mark else 0.12))
        corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        solid.face([(x + right, y + back, 0) for right, back in corners], ground)
        spot = (x + draw(-0.3, 0.3), y + draw(-0.3, 0.3))
        if mark == "#":
            for course in range(2 + (draw(0, 1) < 0.6)):
                size = draw(0.92, 1.02)
                solid.box((x, y, course * 0.5), (size, size, 0.5), colour(STONE, draw(0.85, 1.08)))
        elif mark == "%":
            solid.ball((x, y, 0.5), draw(0.68, 0.8), colour(LEAF, draw(0.9, 1.15)))
            solid.ball((*spot, 1.05), draw(0.35, 0.5), colour(LEAF, draw(1.1, 1.3)))
        elif mark == "=":
            glass.box((x, y, 0.2), (1, 1, 1.3), colour(0xCDEEFF, alpha=0.3))
            solid.box((x, y, 0), (1, 1, 0.2), colour(0xF1EFE8))
        elif mark == "." and draw(0, 1) < 0.09:
            solid.lathe((*spot, 0), [(0.13, 0), (0, 0.35)], colour(GRASS, draw(0.8, 1.2)), 3)
        elif not mark and not -4 < y < 0 and draw(0, 1) < 0.16:
            _tree(solid, *spot, draw(0.8, 1.4), draw(0.75, 1.1))
    solid.attach(parent)
    panes = glass.attach(parent)
    panes.set_transparency(TransparencyAttrib.M_alpha)
    panes.hide(SUNLIGHT)


def _tree(mesh: Mesh, x: float, y: float, size: float, shade: float) -> None:
    mesh.lathe((x, y, 0), [(0.15 * size, 0), (0.12 * size, size)], colour(WOOD), 5)
    for tier in range(3):
        outline = [(0, 0), ((1 - tier * 0.24) * size, 0), (0, 1.3 * size)]
        mesh.lathe(
            (x, y, (0.6 + tier * 0.65) * size), outline, colour(0x2F7347, shade + tier * 0.1), 6
        )


def forager(coat: int, parent: "NodePath[Any]", *, explores: bool) -> "NodePath[Any]":
    mesh = Mesh()
    for side in (-1, 1):
        mesh.box((side * 0.17, 0.04, 0), (0.2, 0.32, 0.35), colour(0x3A2E28))
        mesh.ball((side * 0.46, 0.1, 0.8), 0.13, colour(SKIN))
        mesh.ball((side * 0.13, 0.33, 1.55), 0.055, colour(0x202020))
    mesh.lathe(
        (0, 0, 0.3), [(0, 0), (0.48, 0), (0.36, 0.6), (0.26, 0.95), (0, 1)], colour(coat), 10
    )
    mesh.ball((0, 0, 1.52), 0.37, colour(SKIN), 10)
    if explores:
        brim = [(0, 0), (0.6, 0), (0.33, 0.1), (0.27, 0.36), (0, 0.4)]
        mesh.lathe((0, 0, 1.72), brim, colour(coat, 0.75), 10)
        mesh.lathe((0.55, 0.2, 0), [(0.04, 0), (0.04, 1.7), (0, 1.7)], colour(WOOD), 5)
    else:
        mesh.lathe((0, -0.04, 1.68), [(0.38, 0), (0.25, 0.22), (0, 0.34)], colour(coat, 0.8), 10)
        mesh.lathe((0, -0.5, 0.65), [(0, 0), (0.22, 0), (0.32, 0.6), (0, 0.5)], colour(0xC4954F))
    return mesh.attach(parent)


def thing(kind: str, parent: "NodePath[Any]") -> "NodePath[Any]":
    mesh = Mesh()
    if kind == "mushroom":
        mesh.lathe((0, 0, 0), [(0.15, 0), (0.11, 0.4)], colour(0xF5ECD9))
        mesh.lathe((0, 0, 0.35), [(0, 0), (0.42, 0), (0.3, 0.2), (0, 0.3)], colour(0xF08A2C))
    elif kind == "truffle":
        mesh.ball((0, 0, 0.26), 0.33, colour(0x5B3B2A)).ball((0.24, -0.1, 0.2), 0.22, colour(WOOD))
    elif kind == "ruby":
        mesh.lathe((0, 0, 0), [(0, 0), (0.45, 0.55), (0.27, 0.8), (0, 0.8)], colour(0xF0184A), 6)
    elif kind == "storehouse":  # it stands behind its doorstep, where the gatherers come
        mesh.box((0, 1.9, 0), (3, 2, 1.6), colour(0xF0E0BC))
        mesh.box((0, 0.88, 0), (0.85, 0.1, 1.25), colour(WOOD))
        mesh.lathe((0, 1.9, 1.6), [(0, 0), (1.85, 0), (0, 1.4)], colour(0xC0503A), 4, 1.4)
        mesh.box((0.9, 2.1, 1.8), (0.35, 0.35, 1.1), colour(STONE))
        for x, y in ((-2, 1.3), (-2.1, 2), (2, 1.2)):
            barrel = [(0.26, 0), (0.33, 0.35), (0.26, 0.7), (0, 0.7)]
            mesh.lathe((x, y, 0), barrel, colour(0xA87843))
    else:
        mesh.lathe((0, 0, 0), [(0.35, 0), (0.45, 0.4), (0, 0.3)], colour(0xFFD23C))
        for point in range(6):
            x, y = 0.38 * math.cos(point * math.tau / 6), 0.38 * math.sin(point * math.tau / 6)
            mesh.lathe((x, y, 0.35), [(0.12, 0), (0, 0.4)], colour(0xFFD23C), 4)
    return mesh.attach(parent)
