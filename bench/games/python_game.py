"""The Python adapter's game for bench/adapters.py."""

import json
import os
import sys
import time
from collections.abc import Callable

import wits

FRAMES, WARM_UP, PAUSE_SECONDS = int(os.environ["WITS_BENCH_FRAMES"]), 20, 0.025

client = wits.Client(os.environ["WITS_ADDRESS"])
client.on_error(sys.exit)


def play(report: Callable[[str, float], None]) -> None:
    actions, seconds = 0, 0.0

    @client.skill("step")
    def step(action: wits.Action) -> None:
        nonlocal actions
        actions += 1
        action.finish()

    with client:
        while not client.connected:
            client.update(0)
            time.sleep(PAUSE_SECONDS)
        for frame in range(-WARM_UP, FRAMES):
            if frame == 0:
                actions, seconds = 0, 0.0
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            for number, npc in enumerate(client.npcs):
                report(npc, number + frame / 7)
            client.update(1 / 60)
            seconds += time.perf_counter() - began
    print("bench", json.dumps({"ms_per_frame": 1000 * seconds / FRAMES, "actions": actions}))


def report_pose_and_mood(npc: str, x: float) -> None:
    client.pose(npc, x, x / 3, 0, 90)
    client.add(npc, "mood", level=x / 9)


if __name__ == "__main__":
    play(report_pose_and_mood)
