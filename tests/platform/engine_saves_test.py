"""An engine saves, loads and resets a game whose NPCs, space and directory are on other nodes."""

import json
import socket
import unittest
from typing import Any

from platform_case import NODES, PlatformCase
from talker import DEADLINE_SECONDS, Talker

SCENARIO = """
npcs:
  teller: {kb: [teller.clp]}
  miner: {kb: [miner.clp], count: 2}
  cub: {kb: [cub.clp], count: 0}
nodes:
  hub: {services: [world]}
  east: {brains: [teller, cub], services: [space]}
  west: {brains: [miner], services: [directory]}
"""
# Each report takes a second, and rests on every node's state. A save falls in mid-request.
TELLER = """
(defaction report (?digs ?ore ?cubs ?offers ?where))
(defgoal dig ())
(defgoal count () (at-start) (repeat))
(defplan count (for (count))
  =>
  (bind ?digs (request miner-1 (dig)))
  (bind ?ore (rd-count (ore)))
  (bind ?offers (length$ (providers digging)))
  (spawn cub)
  (migrate (if (evenp ?digs) then east else west))
  (do (report ?digs ?ore (length$ (members cub)) ?offers (node-name))))
"""
MINER = """
(defglobal ?*digs* = 0)
(defgoal dig () (public))
(defgoal settle () (at-start))
(defplan settle (for (settle)) => (offer digging))
(defplan dig (for (dig))
  => (wait 0.9) (out (ore)) (rd-count (ore)) (bind ?*digs* (+ ?*digs* 1)) (return ?*digs*))
"""
CHATTER = """
(defevent word (slot n))
(defgoal count ())
(defgoal chatter () (at-start))
(defplan chatter (for (chatter))
  =>
  (loop-for-count (?n 1000000)
    (tell miner-1 (word (n ?n)))
    (bind ?heard (request miner-1 (count)))
    (if (<> ?heard ?n) then (printout t "WRONG " ?heard " for " ?n crlf))))
"""
LISTENER = """
(defevent word (slot n) (public))
(defglobal ?*heard* = 0)
(defrule hear (word) => (bind ?*heard* (+ ?*heard* 1)) (printout t "heard" crlf))
(defgoal count () (public))
(defplan count (for (count)) => (return ?*heard*))
"""


class EngineSaves(PlatformCase):
    def setUp(self) -> None:
        super().setUp()
        self.write(SCENARIO, teller=TELLER, miner=MINER, cub="(defgoal doze ())")
        self.time = 0.0

    def start_node(self, name: str, *options: str) -> Talker:
        port = ("--tcp=0",) if name == "hub" else ()
        return self.start(name, f"--saves={self.folder / name}", *port, *options)

    def start_game(self, *options: str, lockstep: bool = True) -> list[Talker]:
        nodes = [self.start_node(name, *(o.format(name) for o in options)) for name in NODES]
        port = int(nodes[0].expect("listening on tcp").rpartition(":")[2])
        link = self.enterContext(socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS))
        self.game = self.enterContext(link.makefile("rw"))
        self.exchange(hello=1, actions=["report"], lockstep=lockstep)
        self.exchange(time=0)
        self.time = 0
        return nodes

    def exchange(self, **message: object) -> Any:
        print(json.dumps(message), file=self.game, flush=True)
        return json.loads(self.game.readline())

    def play(self, first: int, last: int) -> None:
        for digs in range(first, last + 1):
            self.time += 1
            (action,) = self.exchange(time=self.time)["actions"]
            wanted = [digs, digs, digs, 2, "west" if digs % 2 else "east"]
            self.assertEqual(list(action["args"].values()), wanted)
            self.exchange(results=[{"id": action["id"], "ok": True}])

    def load(self, name: str, time: float, cubs: int) -> None:
        answer = self.exchange(load=name)
        self.assertEqual((answer.get("errors"), answer["loaded"]), (None, name))
        self.assertEqual((answer["time"], len(answer["spawn"])), (time, 3 + cubs))
        self.time = time

    def save_and_load(self, *options: str) -> None:
        nodes = self.start_game(*options)
        self.play(1, 3)
        self.assertEqual(self.exchange(save="one")["saved"], "one")
        self.play(4, 6)
        self.assertEqual(self.exchange(save="two")["saved"], "two")
        self.load("one", 3, 3)
        self.play(4, 4)
        self.assertEqual(self.exchange(save="one")["saved"], "one")
        self.load("two", 6, 6)
        self.play(7, 8)
        self.assertEqual(self.exchange(reset=True)["loaded"], "")
        self.time = 0
        self.exchange(time=0)
        self.play(1, 2)
        self.stop(*nodes)
        self.start_game()
        self.load("one", 4, 4)
        self.play(5, 6)

    def test_every_node_goes_back_to_the_same_moment(self) -> None:
        self.save_and_load()

    def test_so_do_nodes_that_have_a_state_file(self) -> None:
        self.save_and_load(f"--state={self.folder}/{{}}.db")

    def test_a_save_amid_traffic_catches_every_message_once(self) -> None:
        self.write(SCENARIO, teller=CHATTER, miner=LISTENER, cub="(defgoal doze ())")
        nodes = self.start_game(lockstep=False)
        for _ in range(8):
            for verb in ("save", "load"):
                nodes[2].expect("heard", len(nodes[2].having("heard")) + 2)
                self.assertNotIn("errors", self.exchange(**{verb: "one"}))
                self.exchange(time=self.exchange()["time"])
        self.assertEqual([line for node in nodes for line in node.having("WRONG")], [])

    def test_a_part_that_is_missing_changes_nothing(self) -> None:
        self.start_game()
        self.play(1, 1)
        self.exchange(save="one")
        self.play(2, 2)
        for part in (self.folder / "west").iterdir():
            part.unlink()
        self.assertRegex(self.exchange(load="one")["errors"][0], "load: node 'west'.*one.west")
        self.play(3, 3)

    def test_a_save_that_is_cut_short_leaves_the_last_one(self) -> None:
        _, _, west = self.start_game(f"--state={self.folder}/{{}}.db")
        self.play(1, 1)
        self.exchange(save="one")
        self.play(2, 2)
        west.kill()
        print(json.dumps({"save": "one"}), file=self.game, flush=True)
        self.start_node("west", f"--state={self.folder}/west.db")
        self.assertIn("node 'west': it went away", json.loads(self.game.readline())["errors"][0])
        self.play(3, 3)
        self.load("one", 1, 1)
        self.play(2, 2)


if __name__ == "__main__":
    unittest.main()
