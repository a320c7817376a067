"""The Panda3D layer's game for bench/adapters.py. Its NPCs walk among as many gems, and a rock
for every four, so the figure includes their sight."""

import math
import random
from typing import Any

from panda3d.core import CollisionBox, CollisionNode, LPoint3, NodePath
from python_game import client, play

from wits.panda import Body, Thing, World

SPACING = 8

root: "NodePath[Any]" = NodePath("scene")
level = root.attach_new_node("level")
world = World(client, root, level=level)
draw = random.Random(1).random


def scatter(parent: "NodePath[Any]") -> "NodePath[Any]":
    node = parent.attach_new_node("node")
    side = SPACING * math.sqrt(len(client.npcs))
    node.set_pos_hpr(side * draw(), side * draw(), 0, 360 * draw(), 0, 0)
    return node


@client.on_connect
def populate() -> None:
    for number, (npc, kind) in enumerate(client.npcs.items()):
        world.add_body(Body(npc, kind, scatter(root)))
        world.add_thing(Thing(f"gem-{number}", "gem", scatter(root)))
        if number % 4 == 0:
            rock = CollisionNode("rock")
            rock.add_solid(CollisionBox(LPoint3(0, 0, 1), 1, 1, 2))
            scatter(level).attach_new_node(rock)


def walk(npc: str, x: float) -> None:
    node = world.bodies[npc].node
    node.set_y(node, 0.03)
    client.add(npc, "mood", level=x / 9)


play(walk)
