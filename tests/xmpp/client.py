"""The least XMPP client that can play an outsider, stanza by stanza."""

import base64
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, XMLPullParser
from xml.sax.saxutils import escape, quoteattr

from servers import DOMAIN, PASSWORD, Service
from talker import DEADLINE_SECONDS


@dataclass
class Letter:
    account: str  # that it came from
    body: str
    fields: dict[str, str]  # SPADE's metadata

    @property
    def gist(self) -> str:
        return f"{self.fields['performative']} {self.body}"


class Client:
    def __init__(self, server: Service, user: str, domain: str = DOMAIN) -> None:
        self.domain = domain
        self.socket = socket.create_connection((server.hosts[0], server.port), DEADLINE_SECONDS)
        self.pings = 0
        self.begin_stream()
        secret = base64.b64encode(f"\0{user}\0{PASSWORD}".encode()).decode()
        self.ask(
            f"<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='PLAIN'>{secret}</auth>"
        )
        self.begin_stream()
        self.ask("<iq type='set' id='b'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>")
        self.ask("<presence/>")

    def begin_stream(self) -> None:
        self.stanzas = self.read_stream()
        self.ask(
            f"<stream:stream to='{self.domain}' version='1.0' xmlns='jabber:client' "
            "xmlns:stream='http://etherx.jabber.org/streams'>"
        )

    def read_stream(self) -> Iterator[Element]:
        parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
        depth = 0
        while data := self.socket.recv(65536):
            parser.feed(data)
            for event in parser.read_events():
                depth += 1 if event[0] == "start" else -1
                if event[0] == "end" and depth == 1 and isinstance(event[-1], Element):
                    yield event[-1]

    def write(self, xml: str) -> None:
        self.socket.sendall(xml.encode())

    def ask(self, xml: str) -> Element:
        self.write(xml)
        return next(self.stanzas)

    def send(self, account: str, body: str, **fields: str) -> None:
        """With fields it is in SPADE's form. A _ in a name stands for a hyphen."""
        form = "".join(
            f"<field var={quoteattr('_thread_node' if key == 'thread' else key.replace('_', '-'))}>"
            f"<value>{escape(value)}</value></field>"
            for key, value in fields.items()
        )
        if form:
            form = f"<x xmlns='jabber:x:data' type='form'>{form}<title>spade:x:metadata</title></x>"
        self.write(
            f"<message type='chat' to='{account}@{DOMAIN}'>"
            f"<body>{escape(body)}</body>{form}</message>"
        )

    def next_letter(self) -> Letter | None:
        """None if it was a ping, which is answered."""
        stanza = next(self.stanzas)
        if stanza.find("{urn:xmpp:ping}ping") is not None:
            self.write(f"<iq type='result' id='{stanza.get('id')}' to='{stanza.get('from')}'/>")
            self.pings += 1
        if not stanza.tag.endswith("message"):
            return None
        fields = {
            field.attrib["var"]: field.findtext("{*}value", "")
            for field in stanza.findall("{*}x/{*}field")
        }
        return Letter(stanza.attrib["from"].split("@")[0], stanza.findtext("{*}body", ""), fields)

    def receive(self) -> Letter:
        while not (letter := self.next_letter()):
            pass
        return letter

    def reply(self, letter: Letter, performative: str, body: str) -> None:
        """As SPADE's make_reply does, it keeps the metadata."""
        fields = {key.replace("_thread_node", "thread"): v for key, v in letter.fields.items()}
        self.send(letter.account, body, **fields | {"performative": performative})

    def close(self) -> None:
        self.socket.close()
