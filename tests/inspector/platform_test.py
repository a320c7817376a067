"""One inspector for every node of `wits up`."""

import os
import signal
import unittest
from pathlib import Path

from inspected import GUARD, InspectorTest

from waiting import eventually

SCENARIO = """
npcs:
  guard: {kb: [guard.clp]}
  thief: {kb: [thief.clp]}
world: {}
nodes:
  tower: {brains: [guard]}
  yard: {brains: [thief], bodies: [guard, thief], services: [space, directory]}
"""
THIEF = """
(defbelief noise (slot at) (slot loudness))
(defgoal stumble () (at-start))
(defplan stumble (for (stumble)) => (tell guard (noise (at gate) (loudness 7))) (in (loot)))
"""


class PlatformTest(InspectorTest):
    def process_of(self, node: str) -> int:
        """Only this test's own nodes have its folder among their arguments."""
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                arguments = (entry / "cmdline").read_bytes().split(b"\0")
            except OSError:
                continue
            if bytes(self.folder) in arguments and node.encode() in arguments:
                return int(entry.name)
        raise AssertionError(f"{node} is not running")

    def test_every_node_is_covered(self) -> None:
        self.write("guard.clp", GUARD)
        self.write("thief.clp", THIEF)
        self.write("scenario.yaml", SCENARIO)
        up = self.start("up", self.folder, "--inspect", "0")

        [noise] = eventually(lambda: up.ask("beliefs", npc="guard").get("beliefs"), "the noise")
        self.assertEqual(noise["source"], "thief")
        minds = up.ask_each("mind", npc="guard")
        self.assertEqual((minds["yard"], list(minds["tower"] or {})[:1]), ({}, ["npc"]))
        [waiter] = eventually(lambda: up.ask("spaces").get("waiters"), "the waiter")
        self.assertEqual(waiter["npc"], "thief")
        loads = up.ask_each("load")
        links = {
            name: [each["to"] for each in load["links"]] for name, load in loads.items() if load
        }
        self.assertEqual(links, {"tower": ["yard"], "yard": ["tower"]})

        up.ask("break", name="take-the-torch")
        up.evaluate("guard", "(assert (torch (fuel 9)))")
        self.assertEqual(up.await_stop()["stopper"], "guard")

        def are_all(*, paused: bool) -> bool:
            statuses = up.ask_each("status").values()
            return all(each and ("paused" in each) == paused for each in statuses)

        eventually(lambda: are_all(paused=True), "the breakpoint to stop both")
        before = min(each.get("time", 0) for each in up.ask_each("status").values() if each)
        up.ask("step")
        eventually(
            lambda: all(
                each and each["time"] >= before + 0.099 for each in up.ask_each("status").values()
            ),
            "both to step",
        )
        up.ask("resume")
        eventually(lambda: are_all(paused=False), "both to go on")

        up.evaluate("guard", "(out (loot))")
        eventually(lambda: not up.ask("spaces")["waiters"], "the take")
        sent = up.ask_each("events", kinds="message", match="(out").values()
        self.assertEqual([one["who"] for each in sent if each for one in each["events"]], ["guard"])

        tower = self.process_of("tower")
        os.kill(tower, signal.SIGSTOP)
        try:
            statuses = up.ask_each("status")
        finally:
            os.kill(tower, signal.SIGCONT)
        self.assertEqual([name for name, each in statuses.items() if not each], ["tower"])


if __name__ == "__main__":
    unittest.main()
