#!/usr/bin/env python3
"""The foragers in Panda3D. Their rule files and their map are those of examples/foragers."""

import argparse
import random
from pathlib import Path
from typing import Any

import models
import view
import yaml
from direct.showbase.ShowBase import ShowBase
from level import Level
from panda3d.core import Filename, LPoint3, PythonTask, load_prc_file_data

import wits
from wits.panda import Body, Thing, World, teach_skills

SCENARIO = Path(__file__).resolve().parents[1] / "foragers" / "scenario.yaml"
COATS = (0xE8642C, 0x9A5BD8, 0x2F7FE0, 0xE0457F, 0x149C96)
FAST_STEP = 0.1
INTENTIONS = {  # by the name of the plan
    "stroll": "exploring",
    "turn-about": "looking round",
    "hold-an-auction": "auctioning a find",
    "listen-at-home": "hiring a crew",
    "collect": "fetching a find",
    "walk-home": "going home",
}


class Game:
    def __init__(self, base: ShowBase, client: wits.Client, seed: int) -> None:
        self.base, self.client = base, client
        self.settings = yaml.safe_load(SCENARIO.read_text("utf-8"))["world"]
        self.random = random.Random(seed)
        self.level = Level(self.settings["map"])
        self.badges: dict[str, view.Badge] = {}
        self.regrowing: dict[Thing, float] = {}

        solids = base.render.attach_new_node("solids")
        self.level.add_solids(solids)
        self.world = World(client, base.render, level=solids)
        self.world.route = self.level.route
        self.world.bounds = (-0.5, -0.5, self.level.width - 0.5, self.level.depth - 0.5)
        teach_skills(self.world)
        self.furnish()

        client.on_appear(self.embody)
        client.on_vanish(lambda npc: self.badges.pop(npc).remove())
        client.on_watch(self.show_intention)
        client.on_frame(self.regrow)
        self.world.on_used(self.use_up)
        self.world.on_sound(lambda npc, what, _: self.badges[npc].say(what, client.time))

    def furnish(self) -> None:
        for (x, y), mark in self.level.cells.items():
            legend = self.settings["legend"].get(mark, {})
            if "place" in legend:
                self.world.places[legend["place"]] = LPoint3(x, y, 0)
            if "object" in legend:
                self.lay(legend["object"], legend["object"], LPoint3(x, y, 0))
        for kind, about in self.settings["objects"].items():
            for number in range(about.get("count", 0)):
                self.lay(f"{kind}-{number + 1}", kind, self.anywhere())
        home = self.world.places["home"]
        models.land(self.level, (home.x, home.y), self.base.render)

    def anywhere(self) -> LPoint3:
        while True:
            spot = LPoint3(*self.random.choice(sorted(self.level.open)), 0)
            if self.level.route(spot, self.world.places["home"]):
                return spot

    def lay(self, name: str, kind: str, at: LPoint3) -> None:
        about = self.settings["objects"][kind]
        value, is_depot = about.get("value", 1), "accepts" in about
        node = models.thing(kind, self.base.render)
        node.set_pos(at)
        node.set_scale(1.3)
        worth = self.random.randint(*value) if isinstance(value, list) else value
        self.world.add_thing(Thing(name, kind, node, worth, not is_depot, is_depot))

    def use_up(self, thing: Thing, _: Body) -> None:
        if seconds := self.settings["objects"][thing.kind].get("respawn"):
            self.regrowing[thing] = self.client.time + seconds

    def regrow(self) -> None:
        for thing in [thing for thing, due in self.regrowing.items() if due <= self.client.time]:
            del self.regrowing[thing]
            self.lay(thing.name, thing.kind, self.anywhere())

    def embody(self, npc: str, kind: str) -> None:
        about: dict[str, Any] = self.settings["defaults"] | self.settings["kinds"][kind]
        coat = COATS[list(self.settings["kinds"]).index(kind) % len(COATS)]
        node = self.base.render.attach_new_node(npc)
        node.set_pos(self.world.places[about["start"]])
        node.set_h(about.get("heading", 0) - 90)
        models.forager(coat, node, explores="explorer" in kind).set_scale(1.3)
        hands = node.attach_new_node("hands")
        hands.set_pos(0, 0.9, 1)
        body = Body(npc, kind, node, speed=about["speed"], sight=about["sight"], hands=hands)
        body.capacity, body.appraises = about.get("capacity", 1), about.get("appraises") != "none"
        self.badges[npc] = view.Badge(self.base, self.level, self.world.add_body(body), coat)
        self.client.watch(npc)

    def show_intention(self, npc: str, focus: wits.Focus) -> None:
        self.badges[npc].intention = INTENTIONS.get(focus.plan or "", "waiting")

    def draw(self, task: PythonTask) -> int:
        for badge in self.badges.values():
            badge.draw(self.client.time)
        view.keep_apart(list(self.badges.values()))
        return task.DS_cont


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--skip", type=float, default=0, metavar="SECONDS", help="first play this long, unseen")
    add("--screenshot", type=Path, metavar="FILE", help="then save a picture, and end")
    add("--seed", type=int, default=1)
    asked = parser.parse_args()

    settings = ["win-size 1600 620", "window-title Foragers", "audio-library-name null"]
    settings += ["framebuffer-multisample 1", "multisamples 4", "text-minfilter linear"]
    load_prc_file_data("", "\n".join(settings))
    base = ShowBase(windowType="offscreen" if asked.screenshot else None)
    options = ("--seed", str(asked.seed))
    with wits.Client.launch(SCENARIO, *options, engine="panda3d", lockstep=True) as client:
        game = Game(base, client, asked.seed)
        view.light_the_scene(base, LPoint3(game.level.width / 2 - 0.5, game.level.depth / 2, 0))
        base.task_mgr.add(game.draw, "draw", sort=10)
        while client.time < asked.skip:
            client.update(FAST_STEP)
        if asked.screenshot:
            base.task_mgr.step()
            base.graphics_engine.render_frame()
            if not base.win.save_screenshot(Filename.from_os_specific(str(asked.screenshot))):
                parser.error(f"cannot write {asked.screenshot}")
        else:
            game.world.start()
            base.run()


if __name__ == "__main__":
    main()
