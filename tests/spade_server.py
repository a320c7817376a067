"""spade_server.py PORT ACCOUNT...: SPADE's built-in server, on loopback with no web port."""

import asyncio
import sys
from unittest import mock

import loguru
import spade
from pyjabber.server import Server
from pyjabber.server_parameters import Parameters

from servers import DOMAIN, PASSWORD, free_port


async def serve(port: int, accounts: list[str]) -> None:
    loguru.logger.remove()
    settings = Parameters(
        host=DOMAIN,
        client_port=port,
        server_port=free_port(),
        database_in_memory=True,
    )
    with (
        mock.patch("pyjabber.server.setup_query_local_ip", return_value=None),
        mock.patch("pyjabber.server.HttpServer", return_value=None),
    ):
        server = Server(settings)
    serving = asyncio.create_task(server.start())
    await server.ready.wait()
    for account in accounts:
        registrar = spade.agent.Agent(f"{account}@{DOMAIN}", PASSWORD, port)
        await registrar.start(auto_register=True)
        # The server loses its accounts if a client leaves while it is fetching the roster.
        assert registrar.client
        await registrar.client.get_roster()
        await registrar.stop()
    print("accounts made")
    await serving


if __name__ == "__main__":
    spade.run(serve(int(sys.argv[1]), sys.argv[2:]))
