"""The Panda3D layer: its senses and skills, and the foragers in 3D."""

# Presets: release

import sys
import unittest
from typing import Any

from panda3d.core import (
    BitMask32,
    CollisionBox,
    CollisionNode,
    Filename,
    LPoint3,
    NodePath,
    PNMImage,
)
from playing import TIME_LIMIT_SECONDS, AdapterTest

import wits
from harness import ROOT
from wits.panda import STOPS_SIGHT, STOPS_SOUND, Body, Thing, World, teach_skills

PUPPET = """
(use b2b)
(defbelief sound (slot from) (multislot what) (public))
(defrule listen (heard (from ?from) (what $?what)) => (assert (sound (from ?from) (what ?what))))

(deffunction names (?belief ?slot)
  (bind ?names (create$))
  (do-for-all-facts ((?fact ?belief)) TRUE
    (bind ?names (create$ ?names (fact-slot-value ?fact ?slot))))
  ?names)
(defgoal look () (public))
(defplan look (for (look))
  (not (sees (id nothing))) (not (sees-npc (name nobody))) (not (carrying (id nothing)))
  => (return (create$ (names sees id) (names sees-npc name) (names carrying kind))))
"""
ACTIONS = {
    **dict.fromkeys(("approach", "turn", "pick-up", "drop", "consume", "say"), "?a"),
    **dict.fromkeys(("move-to", "face", "give", "make-sound"), "?a ?b"),
}
ORDER = """
(defgoal to-{name} ({args}) (public))
(defplan to-{name} (for (to-{name} {args}))
  =>
  (if (try (bind ?value (do ({name} {args}))))
    then (return ?value) else (fail (failure-reason))))
"""


class SceneTest(AdapterTest):
    def setUp(self) -> None:
        folder = self.scratch()
        orders = (ORDER.format(name=name, args=args) for name, args in ACTIONS.items())
        (folder / "puppet.clp").write_text(PUPPET + "".join(orders))
        (folder / "scenario.yaml").write_text("npcs: {puppet: {kb: [puppet.clp], count: 0}}")
        self.client = wits.Client.launch(folder, lockstep=True, patience=TIME_LIMIT_SECONDS)
        self.addCleanup(self.client.close)
        errors: list[str] = []
        self.client.on_error(errors.append)
        self.addCleanup(self.assertEqual, errors, [])
        self.root: NodePath[Any] = NodePath("scene")
        self.world = World(self.client, self.root)
        teach_skills(self.world)
        self.ann = self.body("ann", 0, 0)

    def node(self, x: float, y: float) -> "NodePath[Any]":
        node = self.root.attach_new_node("node")
        node.set_pos(x, y, 0)
        return node

    def body(self, name: str, x: float, y: float, **abilities: Any) -> Body:
        self.client.spawn(name, "puppet")
        return self.world.add_body(Body(name, "puppet", self.node(x, y), **abilities))

    def thing(self, name: str, x: float, y: float, **qualities: Any) -> Thing:
        return self.world.add_thing(Thing(name, "gem", self.node(x, y), **qualities))

    def box(self, x: float, y: float, mask: BitMask32 | None = None) -> "NodePath[Any]":
        solid = CollisionNode("box")
        solid.add_solid(CollisionBox(LPoint3(x, y, 1), 0.3, 0.3, 2))
        if mask is not None:
            solid.set_into_collide_mask(mask)
        return self.root.attach_new_node(solid)

    def order(self, goal: str, *args: object, npc: str = "ann") -> Any:
        replies: list[wits.Reply] = []
        self.client.request(npc, goal, args, replies.append)
        while not replies:
            self.assertLess(self.client.time, 1000)
            self.client.update(0.1)
        return replies[0].value if replies[0].ok else f"failed: {replies[0].reason}"

    def look(self, npc: str = "ann") -> set[str]:
        return set(self.order("look", npc=npc))

    def sounds(self, npc: str) -> list[Any]:
        replies: list[wits.Reply] = []
        self.client.update(0.1)
        self.client.query(npc, "sound", {}, replies.append)
        while not replies:
            self.client.update(0.1)
        return [fact["what"] for fact in replies[0].facts]

    def test_sight_has_a_range_and_a_cone_and_solids_stop_it(self) -> None:
        spots = {"ahead": (0, 9), "far": (0, 11), "behind": (0, -3), "at-heel": (0, -1)}
        spots |= {"walled": (4, 4), "glazed": (-4, 4), "hedged": (2, 6)}
        for name, spot in spots.items():
            self.thing(name, *spot)
        self.box(2, 2)
        self.box(-2, 2, STOPS_SOUND)
        self.box(1, 3, STOPS_SIGHT)
        bob = self.body("bob", 0, 5)
        self.box(0, 0).reparent_to(bob.node)  # a body's own solid hides nothing
        self.assertEqual(self.look(), {"ahead", "at-heel", "glazed", "bob"})
        self.order("to-turn", 180)
        self.assertEqual(self.look(), {"behind", "at-heel"})
        self.order("to-face", 0, 5)
        self.client.despawn("bob")
        self.client.update(0.1)
        self.assertEqual(self.look(), {"ahead", "at-heel", "glazed"})

    def test_sound_has_a_range_and_solids_stop_it(self) -> None:
        for name, spot in {"hedged": (5, 0), "glazed": (-5, 0), "far": (0, 15)}.items():
            self.body(name, *spot)
        self.box(2, 0, STOPS_SIGHT)
        self.box(-2, 0, STOPS_SOUND)
        self.order("to-say", "hello")
        self.order("to-make-sound", "bang", 2)
        heard = {name: self.sounds(name) for name in self.world.bodies}
        wanted = {"ann": [], "hedged": [["hello"], ["bang"]], "glazed": [], "far": [["bang"]]}
        self.assertEqual(heard, wanted)

    def test_walking_takes_its_time_and_stops_at_solids(self) -> None:
        self.assertIs(self.order("to-move-to", 6, 8), True)
        self.assertEqual(self.ann.node.get_pos(), LPoint3(6, 8, 0))
        self.assertAlmostEqual(self.client.time, 10 / self.ann.speed, delta=0.5)
        self.box(3, 4)
        self.assertEqual(self.order("to-move-to", 0, 0), "failed: unreachable")
        self.world.route = lambda _, end: [LPoint3(6, 0, 0), end]
        self.assertIs(self.order("to-move-to", 0, 0), True)
        self.world.bounds = (0, 0, 9, 9)
        self.assertEqual(self.order("to-move-to", 10, 0), "failed: out-of-bounds")
        self.assertEqual(self.order("to-move-to", "here", 0), "failed: bad-argument")

    def test_hands(self) -> None:
        used: list[str] = []
        self.world.on_used(lambda thing, _: used.append(thing.name))
        for name in ("ruby", "opal"):
            self.thing(name, 0, -20)
        self.thing("chest", 0, -30, portable=False, accepts=True)
        self.body("bob", 0, -19, sight=0)
        for order, outcome in (
            (("pick-up", "ruby"), "failed: too-far"),
            (("pick-up", "jade"), "failed: unknown-object"),
            (("drop", "ruby"), "failed: not-carrying"),
            (("approach", "ruby"), True),
            (("pick-up", "ruby"), True),
            (("pick-up", "opal"), "failed: full"),
            (("give", "ruby", "bob"), True),
            (("pick-up", "ruby"), "failed: taken"),
            (("pick-up", "opal"), True),
            (("give", "opal", "bob"), "failed: receiver-full"),
            (("drop", "opal"), True),
            (("pick-up", "opal"), True),
            (("approach", "chest"), True),
            (("consume", "chest"), "failed: not-portable"),
            (("drop", "opal"), "chest"),
        ):
            self.assertEqual(self.order(f"to-{order[0]}", *order[1:]), outcome, order)
        self.assertEqual(self.look("bob"), {"gem"})
        self.assertIs(self.order("to-consume", "ruby", npc="bob"), True)
        self.assertEqual((used, self.look("bob")), (["opal", "ruby"], set()))


class GamesTest(AdapterTest):
    def test_the_foragers_deliver_and_are_drawn(self) -> None:
        picture = self.scratch() / "foragers.png"
        game = (sys.executable, "-B", ROOT / "examples" / "panda3d" / "foragers.py")
        story = self.start(
            "xvfb-run", "-a", *game, "--skip", "120", "--screenshot", picture
        ).finish()
        for name in ("rational", "impulsive", "contrary"):
            self.assertRegex(story, rf"\[{name}-gatherer\] .* is home\.")
        self.assertNotRegex(story, "wits:|Traceback|display.*error")
        image = PNMImage(Filename.from_os_specific(str(picture)))
        pixels = [image.get_xel(x, y) for x in range(0, 1600, 10) for y in range(0, 620, 10)]
        self.assertGreater(sum(g > max(r, b) + 0.1 for r, g, b in pixels), len(pixels) / 2)  # grass
        self.assertGreater(sum(b > r + 0.3 for r, _, b in pixels), 30)  # the pond

    def test_the_scene_of_the_docs_plays(self) -> None:
        folder = self.unpack("python.md")
        game = self.start("xvfb-run", "-a", sys.executable, "scene.py", folder=folder)
        game.await_line("[collector] I have gem-1")


if __name__ == "__main__":
    unittest.main()
