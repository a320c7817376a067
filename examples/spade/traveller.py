"""A stock SPADE 4 agent that visits the smith of scenario.yaml. See docs/outsiders.md."""

import argparse
import asyncio
import os
import uuid

import spade
from spade.agent import Agent
from spade.behaviour import CyclicBehaviour, OneShotBehaviour
from spade.message import Message
from spade.template import Template

PORT = int(os.environ.get("WITS_XMPP_PORT", "5222"))
NODE = "town@localhost"
SMITH = "smith@localhost"


def letter(receiver: str, performative: str, content: str) -> Message:
    """The smith has an account of his own. Any other agent is reached through a node."""
    metadata = {"performative": performative, "language": "fipa-sl", "receiver": receiver}
    to = SMITH if receiver == "smith" else NODE
    return Message(to=to, body=content, thread=str(uuid.uuid4()), metadata=metadata)


class Visit(OneShotBehaviour):
    async def converse(self, receiver: str, performative: str, content: str) -> str:
        """Waits for the last answer, which an `agree` may precede."""
        question = letter(receiver, performative, content)
        await self.send(question)
        while answer := await self.receive(timeout=120):
            if answer.thread == question.thread and answer.metadata["performative"] != "agree":
                return f"{answer.metadata['performative']} {answer.body}"
        raise TimeoutError(f"{receiver} does not answer")

    async def run(self) -> None:
        smiths = "(df-agent-description :services (set (service-description :type smithing)))"
        hauling = "(service-description :name cart :type hauling)"
        await self.send(letter("smith", "inform", '((rumour :text "the bridge is out"))'))
        for step in [
            ("df", "request", f"((search {smiths}))"),
            ("smith", "query-ref", "((any (price :item sword)))"),
            ("smith", "request", "((forge sword))"),
            ("df", "request", f"((offer {hauling}))"),
            ("space", "request", "((out (ore 50)))"),
            ("space", "request", "((in (wages ?coins)))"),
        ]:
            print(f"{step[0]}: {await self.converse(*step)}", flush=True)


class Haul(CyclicBehaviour):
    async def run(self) -> None:
        if order := await self.receive(timeout=120):
            print(f"{order.metadata['sender']} asks: {order.body}", flush=True)
            answer = order.make_reply()
            answer.set_metadata("performative", "inform")
            answer.body = "forge"
            await self.send(answer)


async def make_accounts() -> None:
    """SPADE's own server begins with no accounts, and lets anyone register."""
    for address in NODE, SMITH:
        registrar = Agent(address, os.environ["WITS_XMPP_PASSWORD"], PORT)
        await registrar.start(auto_register=True)
        # The server loses its accounts if a client leaves while it is fetching the roster.
        assert registrar.client
        await registrar.client.get_roster()
        await registrar.stop()
        registrar.container.unregister(address)  # or SPADE delivers its mail in this process
    await asyncio.to_thread(input, "Start `wits run examples/spade --node town`, then press Enter.")


async def main(has_own_server: bool) -> None:
    if has_own_server:
        await make_accounts()
    traveller = Agent("traveller@localhost", os.environ.get("SPADE_PASSWORD", "boots"), PORT)
    visit = Visit()
    traveller.add_behaviour(Haul(), Template(metadata={"performative": "request"}))
    traveller.add_behaviour(visit)
    await traveller.start(auto_register=True)
    await visit.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="run SPADE's built-in XMPP server")
    serves = parser.parse_args().serve
    spade.run(main(serves), embedded_xmpp_server=serves)
