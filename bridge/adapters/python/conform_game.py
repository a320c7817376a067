"""The test game of `wits conform`:  wits conform --zmq 0 -- python3 conform_game.py"""

import math
import os
import time

import wits

client = wits.Client(os.environ["WITS_ADDRESS"])
client.on_appear(lambda npc, kind: client.add("*", "appeared", name=npc, kind=kind))
client.on_vanish(lambda npc: client.add("*", "vanished", name=npc))
client.on_error(lambda text: client.add("*", "complaint", text=text))


@client.skill("echo")
def echo(action: wits.Action) -> None:
    action.finish(action.args["value"])


@client.skill("refuse")
def refuse(action: wits.Action) -> None:
    action.fail(action.args["reason"])


@client.skill(
    "work",
    estimate=lambda action: action.args["seconds"],
    cancel=lambda action: client.add(action.npc, "cancelled", tag=action.args["tag"]),
)
def work(action: wits.Action) -> wits.Steps:
    client.add(action.npc, "started", tag=action.args["tag"])
    left = action.args["seconds"]
    while left > 0:
        left -= yield


@client.skill("count")
def count(action: wits.Action) -> wits.Steps:
    for tick in range(action.args["frames"]):
        client.add(action.npc, "tick", n=tick + 1)
        yield


@client.skill("sense")
def sense(action: wits.Action) -> None:
    client.add(action.npc, "thing", id="a", x=1.5)
    client.remove(action.npc, "thing", id="b")
    client.set(action.npc, "seen", [{"id": "c"}, {"id": "d"}])
    client.set(action.npc, "held", [])
    client.add(action.npc, "bell")
    action.finish()


@client.skill("spoil")
def spoil(action: wits.Action) -> None:
    client.add(action.npc, "spoilt", x=math.nan)
    action.finish()


@client.skill("breed")
def breed(action: wits.Action) -> None:
    client.spawn(action.args["name"], "tester")
    action.finish()


@client.skill("cull")
def cull(action: wits.Action) -> None:
    client.despawn(action.args["name"])
    action.finish()


@client.skill("quit")
def leave(_: wits.Action) -> None:
    raise SystemExit


with client:
    began = time.monotonic()
    while True:
        time.sleep(0.01)
        client.update(max(time.monotonic() - began - client.time, 0))
