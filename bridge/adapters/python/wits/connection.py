"""The socket. This is the one user of ZeroMQ."""

import zmq

RETRY_MS = 250
FAREWELL_MS = 1000  # how long a closing socket may take to send what it holds


class Lost(Exception):
    """The node has gone. The connection is of no more use."""


class Connection:
    """A DEALER that keeps trying until the node is there, and notices when it goes."""

    def __init__(self, address: str, server_key: str | None) -> None:
        host, _, port = address.removeprefix("tcp://").rpartition(":")
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError(f"'{address}' is no address; write HOST:PORT, as 127.0.0.1:5555")
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.DEALER)
        self._socket.reconnect_ivl = RETRY_MS
        self._socket.sndhwm = self._socket.rcvhwm = 0
        self._socket.tcp_keepalive = 1
        self._socket.ipv6 = host.startswith("[")
        if server_key:
            self._socket.curve_publickey, self._socket.curve_secretkey = zmq.curve_keypair()
            self._socket.curve_serverkey = server_key.encode()
        # Left alone, ZeroMQ would reconnect unnoticed, to a node that expects a hello.
        self._losses = self._socket.get_monitor_socket(zmq.EVENT_DISCONNECTED)
        self._sockets = [(self._socket, zmq.POLLIN), (self._losses, zmq.POLLIN)]
        self._socket.connect(f"tcp://{host or '127.0.0.1'}:{port}")

    def send(self, message: bytes) -> None:
        self._socket.send(message)

    def receive(self, seconds: float) -> bytes | None:
        """Gives the next message, or None if none comes in that time."""
        ready = zmq.zmq_poll(self._sockets, int(seconds * 1000))
        if not ready:
            return None
        if ready[0][0] is self._losses:
            raise Lost
        return self._socket.recv()

    def close(self, *, flush: bool) -> None:
        self._socket.disable_monitor()
        self._context.destroy(FAREWELL_MS if flush else 0)
