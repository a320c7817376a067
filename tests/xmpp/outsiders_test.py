"""Outsiders, through a real Prosody. They write to the node `gate`, and the NPCs live on `keep`."""

# Presets: asan tsan

import json
import os
import signal
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import ClassVar

from client import Client, Letter

from servers import Prosody
from talker import Talker

NPC = {"kb": str(Path(__file__).with_name("keep.clp").resolve())}
BELIEFS = ["(price (item sword) (coins 12))", "(secret (word xyzzy))"]
SCENARIO: dict[str, dict[str, object]] = {
    "npcs": {
        "smith": NPC | {"beliefs": BELIEFS},
        "guard": NPC | {"count": 2, "jid": "watch@localhost"},
        "hermit": NPC,
    },
    "world": {},
    "xmpp": {"trust": ["Friendly"]},
    "nodes": {
        "gate": {"services": ["directory"]},
        "keep": {"brains": ["smith", "guard"], "services": ["space"]},
        "hut": {"brains": ["hermit"]},
    },
}
USERS = [f"user{number}" for number in range(40)]


class OutsidersTest(unittest.TestCase):
    stack: ClassVar[ExitStack]
    server: ClassVar[Prosody]
    nodes: ClassVar[dict[str, Talker]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.stack = ExitStack()
        cls.addClassCleanup(cls.stack.close)
        cls.server = cls.stack.enter_context(
            Prosody(
                [*SCENARIO["nodes"], "watch-1", "watch-2", "ally@friendly", "raider@far", *USERS]
            )
        )
        scenario = Path(cls.stack.enter_context(tempfile.TemporaryDirectory())) / "scenario.yaml"
        scenario.write_text(json.dumps(SCENARIO))
        variables = cls.server.environment | {"WITS_XMPP_WAIT": "600"}
        cls.nodes = {}
        for name in SCENARIO["nodes"]:
            cls.nodes[name] = Talker(
                [os.environ["WITS"], "run", scenario, "--node", name], variables
            )
            cls.stack.callback(cls.nodes[name].kill)
        cls.nodes["keep"].expect("[guard-2] ready")

    @classmethod
    def tearDownClass(cls) -> None:
        for node in cls.nodes.values():
            node.process.send_signal(signal.SIGINT)
            if node.wait() != 0:
                raise AssertionError("\n".join(node.lines))

    def setUp(self) -> None:
        self.me = self.log_in()
        self.keep = self.nodes["keep"]

    def log_in(self) -> Client:
        user = USERS.pop()
        self.address = f"{user}@localhost"
        client = Client(self.server, user)
        self.addCleanup(client.close)
        return client

    def say(self, receiver: str, performative: str, content: str, **fields: str) -> None:
        self.me.send("gate", content, performative=performative, receiver=receiver, **fields)

    def answer(self) -> Letter:
        while (letter := self.me.receive()).fields.get("performative") == "agree":
            pass
        return letter

    def converse(self, receiver: str, performative: str, content: str, **fields: str) -> str:
        self.say(receiver, performative, content, **fields)
        return self.answer().gist

    def test_an_answer_comes_from_the_node_written_to_with_the_questions_labels(self) -> None:
        labels = {"thread": "t 1", "conversation_id": "c<1>", "ontology": "shop"}
        self.say("Smith@keep", "query-ref", "((all (price)))", reply_with="q", **labels)
        answer = self.answer()
        self.assertEqual(answer.account, "gate")
        self.assertIn("(sequence (price :item sword :coins 12))", answer.body)
        self.assertEqual(
            answer.fields,
            {
                "performative": "inform",
                "sender": "smith",
                "receiver": self.address,
                "language": "fipa-sl",
                "ontology": "shop",
                "conversation-id": "c<1>",
                "in-reply-to": "q",
                "_thread_node": "t 1",
            },
        )

    def test_a_bare_fipa_message_is_answered_in_its_form(self) -> None:
        self.me.send(
            "gate",
            "(request :sender (agent-identifier :name guard-1) :conversation-id c7 :receiver "
            '(set (agent-identifier :name smith)) :language fipa-sl :content "((forge axe))")',
        )
        while (body := self.me.receive().body).startswith("(agree"):
            pass
        self.assertRegex(body, rf"^\(inform .*\(forge axe\)\) {self.address}\).*conversation-id c7")
        self.me.send(
            "watch-2",
            '<fipa-message act="query-if"><content>((price :item axe))</content>'
            "<language>fipa-sl</language></fipa-message>",
        )
        answer = self.me.receive()
        self.assertEqual(answer.account, "watch-2")
        self.assertRegex(answer.body, r'(?s)^<fipa-message act="inform">.*guard-2.*\(not \(price')

    def test_only_what_is_public_is_reached(self) -> None:
        for receiver, performative, content, labels in [
            ("smith", "query-ref", "((any (secret)))", {}),
            ("smith", "inform", "((secret :word open))", {}),
            (
                "smith",
                "inform",
                "((secret :word open))",
                {"ontology": "b2b", "sender": "smith.body"},
            ),
            ("smith", "inform", "((secret :word open))", {"ontology": "linda", "sender": "space"}),
            ("smith", "request", "((plot))", {}),
            ("smith.body", "request", "((move-to :x 1 :y 1))", {"ontology": "b2b"}),
            ("bodies.clock", "subscribe", "((all (npc)))", {"ontology": "linda"}),
        ]:
            self.assertRegex(self.converse(receiver, performative, content, **labels), "^refuse ")
        self.assertEqual(self.keep.having("plotting"), [])

    def test_an_outsider_is_who_the_server_says(self) -> None:
        self.assertIn(
            self.address, self.converse("smith", "request", "((forge x))", sender="hermit")
        )
        entry = "(df-agent-description :name (agent-identifier :name smith))"
        self.assertIn("unauthorised", self.converse("df", "request", f"((register {entry}))"))
        self.me.write(
            "<presence to='gate@localhost'><call xmlns='urn:wits:link:1' i='5' u='0'/></presence>"
        )
        self.assertIn("inform", self.converse("smith", "request", "((forge x))"))
        self.assertEqual(self.nodes["gate"].having("'keep' is lost"), [])

    def test_only_a_trusted_domain_is_heard(self) -> None:
        self.converse("space", "request", "((out (purse 5)))")
        raider, ally = Client(self.server, "raider", "far"), Client(self.server, "ally", "friendly")
        self.addCleanup(raider.close)
        self.addCleanup(ally.close)
        raider.send("gate", "((in-all (purse ?n)))", performative="request", receiver="space")
        self.nodes["gate"].expect("a message from raider@far is ignored")
        self.me = ally
        self.assertIn("(purse 5)", self.converse("space", "request", "((inp (purse ?n)))"))

    def test_bad_messages_are_answered_with_the_cause(self) -> None:
        self.assertIn("content:1:", self.converse("smith", "inform", "((rumour :text"))
        self.assertIn("did you mean 'inform'", self.converse("smith", "infrom", "((rumour))"))
        self.assertRegex(
            self.converse("nobody", "inform", "((rumour))"), "^failure .*unknown-agent"
        )
        self.assertIn("linda", self.converse("space", "request", "((out (x)))", ontology="shop"))
        self.me.send("gate", "hello")
        self.assertIn("has no receiver", self.me.receive().body)
        self.me.send("gate", "(inform :langauge x)")
        self.assertRegex(self.me.receive().body, r"^\(not-understood .*body:1:9: unknown parameter")

    def test_deep_and_huge_stanzas_harm_nobody(self) -> None:
        nested = "<a>" * 20_000 + "</a>" * 20_000
        self.me.write(f"<message to='gate@localhost'>{nested}</message>")
        self.me.write(f"<iq type='get' to='gate@localhost' id=\"{chr(39) * 100_000}\"><a/></iq>")
        self.say("smith", "request", "((forge x))", thread='"' * 100_000)
        self.assertRegex(self.answer().gist, "^(inform|failure) ")
        self.assertIn(
            "too-large", self.converse("smith", "request", f"((call shout {self.address}))")
        )
        self.assertEqual(self.nodes["gate"].having("has lost") + self.keep.having("has lost"), [])

    def test_text_in_another_language_is_an_event_and_stays_text(self) -> None:
        words = 'Grüße <b> & "(halt)"'
        self.say("smith", "inform", words, language="english", thread="chat")
        answer = self.me.receive()
        self.assertEqual(answer.gist, f"inform you said {words}")
        self.assertEqual(
            (answer.fields["_thread_node"], answer.fields["X-mood"]), ("chat", "merry")
        )

    def test_a_subscription_lasts_until_it_is_cancelled(self) -> None:
        self.assertIn(
            "(sequence)", self.converse("guard-1", "subscribe", "((all (price)))", thread="s")
        )
        self.assertIn(
            ":coins 3", self.converse("guard-1", "inform", "((price :item bow :coins 3))")
        )
        self.assertIn("done", self.converse("guard-1", "cancel", "", thread="s"))
        self.say("guard-1", "inform", "((price :item bow :coins 4))")
        self.assertIn(self.address, self.converse("guard-1", "request", "((forge x))"))

    def test_an_outsider_holds_an_auction(self) -> None:
        self.say("smith", "cfp", "((forge pike))", thread="a")
        bid = self.answer()
        self.assertRegex(bid.gist, r"^propose .*\(= \?bid 7\)")
        self.me.reply(bid, "accept-proposal", "")
        self.assertIn(f"(forge pike)) {self.address}", self.answer().body)

    def test_an_npc_calls_on_an_outsider(self) -> None:
        for step, performative, body, outcome in [
            ("request", "inform", "((result (action x (haul 5)) done-it))", r"\) done-it\)"),
            ("request", "inform", "two words", r'\) "two words"\)'),
            ("request", "refuse", "(too-heavy)", "^failure .*too-heavy"),
            ("ask", "inform", "((weather :sky clear))", r"\) clear\)"),
            ("ask", "inform", "((set))", r"\) unknown\)"),
        ]:
            self.say("guard-2", "request", f"((call {step} {self.address}))")
            call = self.answer()
            self.assertEqual((call.account, call.fields["sender"]), ("watch-2", "guard-2"))
            self.me.reply(call, performative, body)
            self.assertRegex(self.answer().gist, outcome)

    def test_a_tell_that_is_refused_or_reaches_nobody_is_undelivered(self) -> None:
        self.say("smith", "request", f"((call tell {self.address}))")
        told = next(each for each in (self.answer(), self.answer()) if each.account == "keep")
        self.assertEqual(told.gist, 'inform ((rumour :text "a <b> & c"))')
        self.me.reply(told, "refuse", "deaf")
        self.keep.expect(f"lost {self.address} deaf")
        self.assertIn(
            "unknown-agent", self.converse("smith", "request", "((call request no@localhost))")
        )

    def test_an_outsider_that_goes_away_leaves_nothing_behind(self) -> None:
        gone = self.address
        self.converse("df", "request", "((offer (service-description :name a :type ferry)))")
        self.say("guard-1", "request", "((wait-long))")
        self.assertIn("agree", self.me.receive().gist)
        while not self.me.pings:
            self.me.next_letter()
        self.me.close()
        self.keep.expect(f"stopped waiting for {gone}")
        self.me = self.log_in()
        found = self.converse("df", "request", "((providers (service-description :type ferry)))")
        self.assertIn("(sequence)", found)

    def test_an_outsider_has_only_so_many_conversations_open(self) -> None:
        for number in range(1001):
            self.say("space", "request", "((in (never)))", thread=f"{number}")
        refusal = self.answer()
        self.assertEqual(refusal.fields["_thread_node"], "1000")
        self.assertRegex(refusal.gist, "^refuse .*overloaded")
        self.say("space", "cancel", "", thread="7")
        self.say("smith", "request", "((forge x))", thread="last")
        while (answer := self.answer()).fields["_thread_node"] != "last":
            pass
        self.assertRegex(answer.gist, "^inform")

    def test_a_node_knows_only_so_many_outsiders(self) -> None:
        self.me.send("watch-1", "((call crowd localhost))", performative="request")
        self.assertRegex(self.answer().gist, "^failure .*overloaded")
        self.keep.expect("lost stranger4096@localhost unknown-agent")

    def test_losing_the_npcs_node_fails_the_conversation(self) -> None:
        self.say("hermit", "request", "((wait-long))")
        self.assertIn("agree", self.me.receive().gist)
        self.nodes["hut"].process.send_signal(signal.SIGINT)
        self.assertRegex(self.answer().gist, "^failure .*disconnected")
        self.assertEqual(self.nodes.pop("hut").wait(), 0)


if __name__ == "__main__":
    unittest.main()
