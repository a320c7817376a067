"""The limits of links, moves and outsiders, reached and passed under a cap, on a real Prosody."""

# Presets: release

import unittest

from capped import GIB, KIB, MIB, Cap

from scratch import scratch_folder
from servers import Prosody
from talker import Talker
from xmpp.client import Client, Letter

CAP = Cap(30, 2 * GIB)
RULES = """
(defevent load (slot of) (public))
(defgoal fetch (?size) (public) (background))
(deffunction text (?size)
  (bind ?text (format nil "%64d" 0))
  (while (< (str-length ?text) ?size) (bind ?text (str-cat ?text ?text)))
  (sub-string 1 ?size ?text))
(deffunction show ($?words) (printout t (implode$ ?words) crlf))
(defplan fetch (for (fetch ?size)) => (return (text ?size)))
(defrule hear (load (of ?text)) => (show has (str-length ?text)))
(defrule lost (undelivered (reason ?why)) => (show undelivered ?why))
"""
TWO_NODES = """
npcs: {near: {kb: [common.clp, near.clp], count: 2}, far: {kb: [common.clp]}}
nodes: {hub: {brains: [near]}, east: {brains: [far], services: [space, directory]}}
"""
ONE_NODE = "npcs: {near: {kb: [common.clp, near.clp]}}\nnodes: {hub: {brains: [near]}}"
ACCOUNTS = [f"many-{number + 1}" for number in range(200)]


class Capped(unittest.TestCase):
    def setUp(self) -> None:
        self.server = Prosody(["hub", "east", "guest", *ACCOUNTS]).__enter__()
        self.addCleanup(self.server.close)
        self.folder = scratch_folder(self)

    def write(self, scenario: str, steps: str = "", constructs: str = "") -> None:
        """The first `near` takes the steps."""
        own = f"(defplan go (for (go)) => (if (= (index) 1) then {steps} (show done)))"
        (self.folder / "scenario.yaml").write_text(scenario)
        (self.folder / "common.clp").write_text(RULES)
        (self.folder / "near.clp").write_text(f"{constructs} (defgoal go () (at-start)) {own}")

    def start(self, name: str, *options: str, **variables: str) -> Talker:
        command = [*CAP.command(), "run", str(self.folder), "--node", name, "--workers=1"]
        command += options
        # Each thread's heap would reserve 64 MiB of addresses.
        usual = {"WITS_XMPP_WAIT": "120", "MALLOC_ARENA_MAX": "2"}
        node = Talker(command, self.server.environment | usual | variables)
        self.addCleanup(node.kill)
        return node


class LinkTest(Capped):
    def test_a_message_takes_32_mib(self) -> None:
        most = 32 * MIB - KIB
        self.write(
            TWO_NODES,
            f"(tell far (load (of (text {32 * MIB})))) (tell far (load (of (text {most}))))",
        )
        hub, east = self.start("hub"), self.start("east")
        east.expect(f"has {most}")
        hub.expect("undelivered overloaded")
        self.assertEqual(len(east.having("has")), 1)

    def test_an_answer_past_that_fails_its_step(self) -> None:
        self.write(TWO_NODES, f"(try (request far (fetch {32 * MIB}))) (show (failure-reason))")
        hub, _ = self.start("hub"), self.start("east")
        hub.expect("[near-1] overloaded")

    def test_tuples_past_that_stay_in_the_space(self) -> None:
        self.write(
            TWO_NODES.replace("far: {kb: [common.clp]}", "far: {kb: [common.clp, far.clp]}"),
            "(in (stocked)) (try (in-all (t ?i ?text))) (show (failure-reason))"
            "(bind ?left (rd-count (t ? ?))) (show left ?left)",
        )
        stock = f"(loop-for-count (?i 34) (out (t ?i (text {MIB - KIB})))) (out (stocked))"
        (self.folder / "far.clp").write_text(f"(defrule stock => {stock})")
        hub, _ = self.start("hub"), self.start("east")
        hub.expect("[near-1] overloaded")
        self.assertIn("left 34", hub.expect("left"))

    def flood(self, steps: str, constructs: str, messages: int) -> list[str]:
        """Why each message to a node that never comes is undelivered."""
        self.write(TWO_NODES, steps, constructs)
        hub = self.start("hub", WITS_XMPP_WAIT="0", WITS_XMPP_PATIENCE="1")
        hub.expect("] undelivered", messages)
        return [line.replace(" undelivered", "") for line in hub.having("] undelivered")]

    def test_a_rule_that_fills_a_backlog_is_refused_and_its_neighbour_is_not(self) -> None:
        rules = f"""
            (defrule flood (test (= (index) 1)) => (bind ?text (text {MIB - KIB}))
              (loop-for-count 100 (tell far (load (of ?text)))))
            (defrule chat (test (= (index) 2)) => (tell far (load (of (text {4 * KIB})))))"""
        reasons = self.flood("", rules, 101)
        self.assertEqual(reasons.count("[near-1] overloaded"), 100 - 64 - 1)
        self.assertIn("[near-2] disconnected", reasons)

    def test_a_groups_copy_that_is_refused_is_reported(self) -> None:
        joining = "(defgoal go () (at-start)) (defplan go (for (go)) => (join all) (out (joined)))"
        self.write(
            "npcs: {near: {kb: [common.clp, near.clp]}, far: {kb: [common.clp, far.clp]}}\n"
            "nodes: {hub: {brains: [near]}, east: {brains: [far]}}",
            f"(in (joined)) (tell all (load (of (text {32 * MIB}))))",
        )
        (self.folder / "far.clp").write_text(joining)
        hub, _ = self.start("hub"), self.start("east")
        hub.expect("a group's mail from 'near' to node 'east' was dropped")

    def test_a_plan_waits_for_a_backlog_however_long_its_messages(self) -> None:
        steps = f"(bind ?text (text {MIB})) (loop-for-count 100 (tell far (load (of ?text))))"
        self.assertEqual(self.flood(steps, "", 100), ["[near-1] disconnected"] * 100)

    def test_a_brain_of_12_mib_moves(self) -> None:
        self.write(
            TWO_NODES,
            f"(bind ?load (text {12 * MIB})) (try (migrate east)) (show (failure-reason))"
            f"(bind ?load (text {12 * MIB - 16 * KIB})) (migrate east)"
            "(show brought (str-length ?load))",
        )
        hub, east = self.start("hub"), self.start("east")
        hub.expect("[near-1] overloaded")
        east.expect(f"[near-1] brought {12 * MIB - 16 * KIB}")


class OutsiderTest(Capped):
    def meet(self, steps: str = "", constructs: str = "") -> Talker:
        self.guest = Client(self.server, "guest")
        self.addCleanup(self.guest.close)
        self.write(ONE_NODE, f"(show ready) {steps}", constructs)
        hub = self.start("hub")
        hub.expect("ready")
        return hub

    def ask(self, receiver: str, content: str, thread: str = "t") -> None:
        self.guest.send("hub", content, performative="request", receiver=receiver, thread=thread)

    def answer(self) -> Letter:
        while (letter := self.guest.receive()).fields["performative"] == "agree":
            pass
        return letter

    def count_opened(self, padding: int) -> int:
        self.meet()
        for number in range(min(1001, 2 * MIB // padding)):
            self.ask("space", f"((in (never {'x' * padding})))", str(number))
        refusal = self.answer()
        self.assertRegex(refusal.gist, "^refuse .*overloaded")
        return int(refusal.fields["_thread_node"])

    def test_it_has_1000_conversations_open(self) -> None:
        self.assertEqual(self.count_opened(1), 1000)

    def test_its_open_conversations_take_1_mib(self) -> None:
        self.assertEqual(self.count_opened(100 * KIB), 10)

    def test_its_last_1000_bids_can_be_accepted(self) -> None:
        self.meet(constructs="(defbid (fetch ?size) => 1)")
        for number in range(1001):
            self.guest.send(
                "hub", "((fetch 3))", performative="cfp", receiver="near", thread=str(number)
            )
        forgotten, oldest, *_ = [self.answer() for _ in range(1001)]
        self.guest.reply(oldest, "accept-proposal", "")
        self.assertRegex(self.answer().gist, "^inform")
        self.guest.reply(forgotten, "accept-proposal", "")
        self.assertRegex(self.answer().gist, "^not-understood")

    def test_a_message_has_100_receivers(self) -> None:
        hub = self.meet()
        for receivers, text in (101, "a"), (100, "bb"):
            names = "(agent-identifier :name near) " * receivers
            self.guest.send(
                "hub", f'(inform :receiver (set {names}) :content "((load :of {text}))")'
            )
        self.assertIn("over 100 receivers", self.guest.receive().body)
        hub.expect("has 2", 100)
        self.assertEqual(hub.having("has 1"), [])

    def test_a_stanza_to_it_takes_250_kib(self) -> None:
        self.meet()
        self.ask("near", f"((fetch {250 * KIB}))")
        self.assertRegex(self.answer().gist, "^failure .*too-large")
        self.ask("near", f"((fetch {249 * KIB}))")
        self.assertGreater(len(self.answer().body), 249 * KIB)

    def test_16_mib_wait_while_the_server_is_away(self) -> None:
        burst = f"(loop-for-count 70 (tell guest@localhost (load (of (text {240 * KIB})))))"
        self.write(ONE_NODE, "(show ready)")
        hub = self.start("hub", "--watch")
        hub.expect("ready")
        self.server.kill()
        hub.expect("has lost the XMPP server")
        (self.folder / "near.clp").write_text(
            "(defgoal burst () (at-start))"
            f"(defplan burst (for (burst)) => {burst} (wait 0.1) (show sent))"
        )
        hub.expect("sent")
        self.assertEqual(len(hub.having("undelivered overloaded")), 70 - 16 * MIB // (240 * KIB))

    def test_a_node_knows_4096(self) -> None:
        calling = """
            (defgoal call (?from ?to) (public))
            (defplan call (for (call ?from ?to)) =>
              (loop-for-count (?n ?from ?to) (tell (sym-cat s ?n @localhost) (load (of a)))))
            (defrule next (undelivered (to s4095@localhost)) => (show all back))"""
        hub = self.meet(constructs=calling)
        self.ask("space", "((in (never)))", "waiting")
        self.ask("near", "((call 1 4095))")
        self.assertRegex(self.answer().gist, "^inform")
        hub.expect("all back")
        self.ask("near", "((call 4096 8191))", "crowding")
        while (dismissal := self.answer()).fields["_thread_node"] != "waiting":
            pass
        self.assertRegex(dismissal.gist, "^failure .*overloaded")

    def test_200_npcs_log_in(self) -> None:
        self.write(
            "npcs: {many: {kb: [common.clp, near.clp], count: 200, jid: many}}\n"
            "nodes: {hub: {brains: [many]}}"
        )
        self.start("hub").expect("done")
        guest = Client(self.server, "guest")
        self.addCleanup(guest.close)
        guest.send("many-200", "((fetch 1))", performative="request")
        self.assertEqual(guest.receive().account, "many-200")


if __name__ == "__main__":
    unittest.main()
