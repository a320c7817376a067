"""A bare engine and the `wits run` that it talks to, with nothing of any adapter."""

import json
import os
import re
import signal
import socket
import subprocess
import time
import unittest
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import zmq

from scratch import scratch_folder

Json = dict[str, Any]
PATIENCE = 60.0
LISTENING = re.compile(r"wits: listening on (tcp|zmq) \S+:(\d+)\n")


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.005)


class Engine:
    """One connection."""

    def send_bytes(self, message: bytes) -> None:
        raise NotImplementedError

    def receive_bytes(self) -> bytes:
        """Empty once the connection has closed."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def send(self, **message: object) -> None:
        self.send_bytes(json.dumps(message).encode())

    def receive(self) -> Json:
        answer: Json = json.loads(self.receive_bytes())
        return answer

    def frame(self, **message: object) -> Json:
        self.send(**message)
        return self.receive()

    def hello(self, *actions: str, lockstep: bool = True, **more: object) -> Json:
        return self.frame(
            **{"hello": 1, "engine": "test", "actions": actions, "lockstep": lockstep} | more
        )


class TcpEngine(Engine):
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")

    def send_bytes(self, message: bytes) -> None:
        self.socket.sendall(message + b"\n")

    def receive_bytes(self) -> bytes:
        return self.lines.readline()

    def close(self) -> None:
        self.lines.close()
        self.socket.close()


class ZmqEngine(Engine):
    def __init__(self, port: int, options: Mapping[int, bytes] | None = None) -> None:
        self.socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        self.socket.setsockopt(zmq.SNDHWM, 0)
        # With no reconnecting at all, libzmq drops what it has received when the connection ends.
        self.socket.setsockopt(zmq.RECONNECT_IVL, 3_600_000)
        for option, value in (options or {}).items():
            self.socket.setsockopt(option, value)
        self.monitor: zmq.Socket[bytes] = self.socket.get_monitor_socket(
            zmq.EVENT_DISCONNECTED, f"inproc://monitor-{time.monotonic_ns()}"
        )
        self.socket.connect(f"tcp://127.0.0.1:{port}")

    def send_bytes(self, message: bytes) -> None:
        self.socket.send(message)

    def receive_bytes(self) -> bytes:
        if not any(zmq.select([self.socket, self.monitor], [], [], PATIENCE)):
            raise TimeoutError
        return self.socket.recv() if self.socket.poll(0) else b""

    def close(self) -> None:
        if not self.socket.closed:
            self.socket.disable_monitor()
            self.monitor.close(0)
            self.socket.close(int(PATIENCE * 1000))


class Run:
    """`wits run`, with its output in files so that it never blocks."""

    def __init__(self, folder: Path, arguments: Sequence[str], variables: Mapping[str, str]):
        self.folder = folder
        with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
            self.process = subprocess.Popen(
                [os.environ["WITS"], "run", *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                env={**os.environ, **variables},
            )

    @property
    def out(self) -> list[str]:
        return (self.folder / "out").read_text("utf-8").splitlines()

    @property
    def err(self) -> str:
        return (self.folder / "err").read_text("utf-8")

    def port(self, kind: str) -> int:
        def ports() -> dict[str, str]:
            return dict(LISTENING.findall(self.err))

        wait_for(lambda: kind in ports() or self.process.poll() is not None, "the port")
        if kind not in ports():
            raise AssertionError(self.err)
        return int(ports()[kind])

    def await_line(self, line: str) -> None:
        wait_for(lambda: line in self.out, f"the line {line}")

    def end(self) -> int:
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()


class GameTest(unittest.TestCase):
    """Each test starts one run, which must end with `status`."""

    transport = "tcp"
    status = 0
    wits: Run

    def start(
        self,
        rules: str,
        *options: str,
        npcs: str = "a: {kb: a.clp}",
        host: str = "127.0.0.1",
        variables: Mapping[str, str] | None = None,
    ) -> None:
        folder = scratch_folder(self)
        (folder / "a.clp").write_text(rules, "utf-8")
        (folder / "scenario.yaml").write_text(f"npcs: {{{npcs}}}\n", "utf-8")
        arguments = [".", f"--{self.transport}", f"{host}:0", *options]
        self.wits = Run(folder, arguments, variables or {})
        self.addCleanup(self.check_end)

    def check_end(self) -> None:
        self.assertEqual(self.wits.end(), self.status, self.wits.err)

    def connect(self) -> Engine:
        port = self.wits.port(self.transport)
        engine = TcpEngine(port) if self.transport == "tcp" else ZmqEngine(port)
        self.addCleanup(engine.close)
        return engine

    def play(self, rules: str, *actions: str, npcs: str = "a: {kb: a.clp}") -> Engine:
        """Starts a run, and says hello to it in lockstep."""
        self.start(rules, npcs=npcs)
        engine = self.connect()
        self.assertEqual(engine.hello(*actions).get("welcome"), 1)
        return engine

    def printed(self) -> list[str]:
        """Ends the run."""
        self.wits.end()
        return self.wits.out


def percept(belief: str, npc: str = "a", **slots: object) -> Json:
    return {"npc": npc, "add": belief, "slots": slots}


def done(action: Json, **more: object) -> Json:
    return {"id": action["id"], "ok": True} | more


def only_action(answer: Json) -> Json:
    actions: list[Json] = answer["actions"]
    (action,) = actions
    return action
