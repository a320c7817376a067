"""The Python adapter, against `wits conform` and a real node."""

# Presets: release

import json
import socket
import sys
import time
import unittest
from collections.abc import Callable
from unittest import mock

import zmq
from playing import ADAPTERS, QUARRY, TIME_LIMIT_SECONDS, VILLAGE, WITS, AdapterTest

import wits
from wits import outbox

PACKAGE = ADAPTERS / "python"


def play_until(client: wits.Client, is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while not is_done():
        assert time.monotonic() < deadline, "it did not happen"
        client.update(0.01)
        time.sleep(0.002)


class ProgramsTest(AdapterTest):
    def test_it_conforms(self) -> None:
        game = (sys.executable, "-B", str(PACKAGE / "conform_game.py"))
        report = self.start(WITS, "conform", "--zmq", "0", "--", *game).finish()
        self.assertIn(" 0 failed, 0 not checked", report)

    def test_the_installed_package_plays_the_game_of_the_docs(self) -> None:
        folder = self.unpack("python.md")
        options = ("--no-deps", "--no-build-isolation", "--no-compile", "--no-index", "--target")
        self.start(sys.executable, "-m", "pip", "install", *options, folder, PACKAGE).finish()
        self.assertTrue((folder / "wits" / "py.typed").exists())
        output = self.start(sys.executable, "game.py", folder=folder, PYTHONPATH="").finish()
        self.assertEqual(output, (folder / "game.out").read_text("utf-8"))

    def test_the_game_of_the_tutorial(self) -> None:
        folder = self.unpack("tutorial-engine.md")
        output = self.start(sys.executable, "game.py", folder=folder).finish()
        self.assertEqual(output, (folder / "game.out").read_text("utf-8"))

    def test_levels_of_detail_and_approvals(self) -> None:
        client = wits.Client.launch(QUARRY, lockstep=True)
        self.addCleanup(client.close)
        told: list[str] = []

        @client.skill("move-to")
        def move_to(action: wits.Action) -> None:
            told.append(f"move-to {action.args['x']}")
            client.pose("miner", 50, 0)
            action.finish()

        @client.skill("blast")
        def blast(action: wits.Action) -> None:
            known = action.particulars
            told.append(f"blast {known['duration']} {known['needs'][0]['holds']}")

        @client.on_approval
        def ask(asked: wits.Approval) -> None:
            told.append(f"asked {asked.args['site']}")
            if asked.args["site"] == "pit":
                client.approve(asked)

        client.on_detail(lambda _, level: told.append(f"detail {level}"))
        client.on_place(lambda _, x, *rest: told.append(f"placed {x:g}"))
        client.on_show(lambda _, belief, facts: told.append(f"{belief} {facts[0]['kegs']}"))
        client.on_rollback(lambda npc, _: told.append(f"rollback {npc}"))
        client.on_withdraw(lambda asked: told.append(f"withdrawn {asked.args['site']}"))
        client.observe("player", (50, 0), (20, 5))
        client.pose("miner", 0, 0)
        client.add("miner", "abilities", speed=20)
        client.request("miner", "work", then=lambda reply: told.append(reply.value))
        for _ in range(40):
            client.update(0.25)
        self.check_quarry_story("".join(f"> {line}\n" for line in told))

    def test_a_node_ends_with_a_game_that_never_played(self) -> None:
        game = "import sys, wits; wits.Client.launch(sys.argv[1])"
        self.assertEqual(self.start(sys.executable, "-B", "-c", game, VILLAGE).finish(), "")

    def test_percepts_that_are_dropped_for_want_of_a_node_are_reported_once(self) -> None:
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            client = wits.Client(f"127.0.0.1:{unheard.getsockname()[1]}")
            self.addCleanup(client.close)
            errors: list[str] = []
            client.on_error(errors.append)
            for count in (outbox.MOST_WAITING, 1, 1):
                for number in range(count):
                    client.add("ann", "tick", n=number)
                client.update(0)
                self.assertEqual(len(errors), int(count == 1), errors)
        self.assertIn("the oldest are dropped", errors[0])

    def test_a_failed_launch_says_why(self) -> None:
        rules = self.scratch() / "bad.clp"
        rules.write_text("(defrule oops => (prinout t 1))")
        with self.assertRaisesRegex(wits.LaunchError, r"bad.clp:1:\d+: .*prinout"):
            wits.Client.launch(rules)
        absent = mock.patch.dict("os.environ", WITS="no-such-wits")
        with absent, self.assertRaisesRegex(wits.LaunchError, "cannot run no-such-wits"):
            wits.Client.launch(rules)
        with self.assertRaisesRegex(ValueError, "write HOST:PORT"):
            wits.Client("localhost")


class VillageTest(AdapterTest):
    def setUp(self) -> None:
        self.said: list[object] = []
        self.errors: list[str] = []

    def join(self, client: wits.Client) -> wits.Client:
        self.addCleanup(client.close)
        client.on_error(self.errors.append)
        client.skill("choose")(lambda action: action.finish(action.args["options"][::-1]))

        @client.skill("move-to", cancel=lambda action: self.said.append("cancelled"))
        def walk(action: wits.Action) -> wits.Steps:
            self.said.append("walking")
            try:
                while True:
                    yield
            finally:
                self.said.append("stopped")

        return client

    def launch(self) -> wits.Client:
        return self.join(wits.Client.launch(VILLAGE, lockstep=True, patience=TIME_LIMIT_SECONDS))

    def ask(self, client: wits.Client, npc: str, goal: str, *args: object) -> wits.Reply:
        replies: list[wits.Reply] = []
        client.request(npc, goal, args, replies.append)
        play_until(client, lambda: replies)
        return replies[0]

    def test_requests_and_queries_carry_lists_both_ways(self) -> None:
        client = self.launch()
        self.assertEqual(self.ask(client, "smith", "offer", "axe").value, ["leave", "axe"])
        client.query("smith", "price", {"item": "axe"}, self.said.append)
        play_until(client, lambda: self.said)
        self.assertEqual(self.said, [wits.Reply(True, facts=[{"item": "axe", "coins": 12}])])
        self.assertEqual(self.errors, [])

    def test_slips_in_a_skill_are_named(self) -> None:
        client = self.join(wits.Client.launch(VILLAGE, "--seed", 3, lockstep=True))

        async def waits(action: wits.Action) -> None:
            action.finish()

        with self.assertRaisesRegex(TypeError, "'choose' is async"):
            client.skill("choose")(waits)
        with self.assertRaisesRegex(TypeError, "give the action's name"):
            client.skill(waits)  # type: ignore[arg-type]
        client.skill("choose")(lambda action: "axe")
        with self.assertLogs("wits") as logged:
            client.request("smith", "offer", ["axe"])
            play_until(client, lambda: logged.output)
        self.assertIn("returned 'axe', which is ignored; call action.finish", logged.output[0])

    def test_dna_detail_poses_and_near_reach_the_mind(self) -> None:
        client = self.launch()
        client.spawn("tim", "child", {"greed": 0.1}, ["(price (item toy) (coins 2))"])
        client.set_dna("tim", {"greed": 0.25})
        client.set_detail("tim", 1)
        client.pose("tim", 1, 1)
        client.pose("tim", 3.5, 4)
        client.place_object("ball", "toy", 1, 2)
        client.carry_object("doll", "toy", "tim")
        client.forget_object("kite")
        client.update(1)
        client.update(1)
        self.assertEqual(self.ask(client, "tim", "report").value, [0.25, 3.5, 1])
        client.request("tim", "listen", then=lambda reply: self.said.append(reply.value))
        client.update(0.1)
        client.add_near((50, 50, 0), 2, "heard", {"what": ["thunder"]})
        client.add_near((3, 4, 0), 2, "heard", {"what": ["bell"]})
        play_until(client, lambda: self.said)
        self.assertEqual((self.said, self.errors), (["bell"], []))

    def test_steering_watching_and_a_cancelled_request(self) -> None:
        client = self.launch()
        velocities, plans, replies = [], [], list[wits.Reply]()
        client.on_steer(lambda *velocity: velocities.append(velocity))
        client.on_watch(lambda npc, focus: plans.append(focus.plan))
        client.watch("smith")
        self.ask(client, "smith", "drift")
        self.assertEqual(velocities, [("smith", 1.5, -2)])
        request = client.request("smith", "roam", then=replies.append)
        play_until(client, lambda: "roam" in plans)
        client.cancel_request(request)
        play_until(client, lambda: replies and "cancelled" in self.said)
        self.assertEqual(replies[0].reason, "cancelled")
        self.assertEqual(self.said, ["walking", "stopped", "cancelled"])

    def test_a_name_can_be_despawned_and_spawned_in_one_frame(self) -> None:
        client = self.launch()
        client.spawn("tim", "child")
        client.request("tim", "roam")
        play_until(client, lambda: self.said)
        client.despawn("tim")
        self.assertEqual(self.said, ["walking", "stopped", "cancelled"])
        client.spawn("tim", "child")
        self.assertTrue(self.ask(client, "tim", "offer", "toy").ok)
        self.assertEqual(self.errors, [])

    def test_a_runaway_is_stopped_and_vanishes(self) -> None:
        client = self.launch()
        client.on_stop(lambda *stop: self.said.append(stop))
        client.on_vanish(self.said.append)
        with mock.patch("sys.stderr"):
            self.assertFalse(self.ask(client, "smith", "spin").ok)
            play_until(client, lambda: not client.npcs)
            client.close()
        self.assertEqual(self.said, [("smith", "runaway"), "smith"])

    def test_faults_of_the_game_stay_with_one_item(self) -> None:
        client = self.launch()
        values = [{"no JSON holds a set"}]
        client.skill("trip")(lambda action: action.finish(values.pop()))
        self.assertEqual(self.ask(client, "smith", "stumble").value, "error")
        with self.assertLogs("wits") as logged:
            self.assertEqual(self.ask(client, "smith", "stumble").value, "error")
        self.assertIn("IndexError", logged.output[0])
        client.add("smith", "price", item="air", coins=float("nan"))
        client.pose("smith", 1, float("inf"))
        client.add("smith", "prize")
        self.assertFalse(self.ask(client, "smith", "offer", object()).ok)
        self.assertTrue(self.ask(client, "smith", "offer", "axe").ok)
        self.assertEqual([error[:11] for error in self.errors[:4]], ["cannot send"] * 4)
        self.assertIn("did you mean 'price'", self.errors[4])
        with self.assertRaisesRegex(RuntimeError, "before the first update"):
            client.skill("late")(print)

    def test_a_load_rewinds_the_clock_and_issues_the_action_again(self) -> None:
        saves = ("--saves", str(self.scratch()))
        client = self.join(wits.Client.launch(VILLAGE, *saves, lockstep=True))
        client.spawn("tim", "child", beliefs=["(restless)"])
        play_until(client, lambda: self.said)
        client.on_save(lambda name: self.said.append(f"saved {name}"))
        client.on_load(lambda name: self.said.append(f"loaded {name}"))
        saved_at = client.time
        client.save("one")
        client.despawn("tim")
        client.load("none")
        client.update(5)
        play_until(client, lambda: self.errors)
        client.load("one")
        play_until(client, lambda: "loaded one" in self.said)
        self.assertAlmostEqual(client.time, saved_at, 5)
        self.assertEqual(set(client.npcs), {"smith", "tim"})
        client.reset()
        play_until(client, lambda: "loaded " in self.said)
        self.assertEqual((client.time, set(client.npcs)), (0, {"smith"}))
        self.assertTrue(self.ask(client, "smith", "offer", "axe").ok)
        walk = ["walking", "stopped", "cancelled"]
        self.assertEqual(self.said, [*walk, "saved one", "loaded one", *walk, "loaded "])
        self.assertEqual(len(self.errors), 1)

    def test_it_outlives_a_node_that_is_killed(self) -> None:
        node, address = self.serve(VILLAGE, "--zmq", "0")
        client = self.join(wits.Client(address))
        client.on_vanish(self.said.append)
        client.spawn("tim", "child")
        client.request("smith", "roam", then=lambda reply: self.said.append(reply.reason))
        play_until(client, lambda: self.said)
        node.kill()
        play_until(client, lambda: not client.connected)
        client.add("smith", "price", item="saw", coins=3)
        self.serve(VILLAGE, "--zmq", address)
        client.query("smith", "price", {"item": "saw"}, lambda reply: self.said.append(reply.facts))
        play_until(client, lambda: len(self.said) == 6)
        story = ["walking", "stopped", "cancelled", "disconnected", "tim"]
        self.assertEqual(self.said, [*story, [{"item": "saw", "coins": 3}]])

    def test_curve_and_a_token(self) -> None:
        public, secret = (key.decode() for key in zmq.curve_keypair())
        _, address = self.serve(
            VILLAGE, "--zmq", "0", WITS_BRIDGE_KEY=secret, WITS_BRIDGE_TOKEN="k"
        )
        stranger = self.join(wits.Client(address, server_key=public, token="wrong"))
        play_until(stranger, lambda: self.errors)
        self.assertIn("token", self.errors[0])
        self.assertFalse(stranger.connected)
        client = self.join(wits.Client(address, server_key=public, token="k"))
        self.assertTrue(self.ask(client, "smith", "offer", "axe").ok)


class OutboxTest(unittest.TestCase):
    def test_a_long_frame_is_split_in_the_order_in_which_it_is_applied(self) -> None:
        box = outbox.Outbox(lambda *fault: self.fail(fault))
        box.lists["despawn"].append("ann")
        box.lists["results"].append({"id": 1, "ok": True})
        percepts = [{"n": n, "text": "x" * (1 << 20)} for n in range(17)]
        box.lists["percepts"].extend(percepts)
        frames = box.take(1)
        self.assertLessEqual(max(map(len, frames)), outbox.MOST_BYTES)
        items = [
            item for frame in map(json.loads, frames) for name in outbox.ORDER
            for item in frame.get(name, ())
        ]  # fmt: skip
        self.assertTrue(items == [*percepts, {"id": 1, "ok": True}, "ann"])

    def test_without_a_node_only_the_latest_percepts_wait(self) -> None:
        box = outbox.Outbox(lambda *fault: self.fail(fault))
        box.lists["percepts"].extend(range(3))
        box.end_frame(0)
        box.lists["percepts"].extend(range(3, outbox.MOST_WAITING + 5))
        box.forget_oldest()
        self.assertTrue(list(box.waiting("percepts")) == list(range(5, outbox.MOST_WAITING + 5)))


if __name__ == "__main__":
    unittest.main()
