"""spade_peer.py ping|pong MESSAGES TRIPS: one of two SPADE processes, for xmpp.py."""

import asyncio
import os
import sys

import spade
from spade.agent import Agent
from spade.behaviour import OneShotBehaviour
from spade.message import Message

ROLE, MESSAGES, TRIPS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
PATIENCE_SECONDS = 120


def letter(to: str, performative: str, number: int) -> Message:
    metadata = {"performative": performative}
    return Message(to=f"{to}@localhost", body=f"((number :n {number}))", metadata=metadata)


class Talk(OneShotBehaviour):
    async def hear(self, number: int) -> None:
        heard = await self.receive(PATIENCE_SECONDS)
        if not heard or heard.body != f"((number :n {number}))":
            raise RuntimeError(f"message {number} did not come")

    async def ping(self) -> None:
        print("trips begin", flush=True)
        for number in range(TRIPS):
            await self.send(letter("pong", "request", number))
            await self.hear(number)
        print("trips end", flush=True)
        for number in range(MESSAGES):
            await self.send(letter("pong", "inform", number))
            if number % 100 == 0:
                await asyncio.sleep(0)  # or nothing leaves until the last is queued
        await self.hear(MESSAGES)

    async def pong(self) -> None:
        print("ready", flush=True)
        for number in range(TRIPS):
            await self.hear(number)
            await self.send(letter("ping", "inform", number))
        for number in range(MESSAGES):
            await self.hear(number)
        print("flood ends", flush=True)
        await self.send(letter("ping", "inform", MESSAGES))

    async def run(self) -> None:
        await asyncio.sleep(0.2)  # its presence goes out after it has started
        await (self.ping() if ROLE == "ping" else self.pong())


async def main() -> None:
    password, port = os.environ["WITS_XMPP_PASSWORD"], int(os.environ["WITS_XMPP_PORT"])
    agent = Agent(f"{ROLE}@localhost", password, port)
    talk = Talk()
    agent.add_behaviour(talk)
    await agent.start(auto_register=False)
    await talk.join()


if __name__ == "__main__":
    spade.run(main())
