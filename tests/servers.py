"""Real XMPP servers on free loopback ports, and a relay that can be cut. Each is a context manager.

with Prosody(["minds", "stage"]) as server:
    subprocess.run([wits, "run", scenario, "--node", "minds"], env=os.environ | server.environment)
"""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from talker import DEADLINE_SECONDS

DOMAIN = "localhost"
PASSWORD = "open sesame"
LOOPBACK = "127.0.0.1"

Kind = TypeVar("Kind", bound="Service")


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(
    is_met: Callable[[], object], what: str, seconds: float = DEADLINE_SECONDS, pause: float = 0.05
) -> None:
    deadline = time.monotonic() + seconds
    while not is_met():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)


def is_listening(host: str, port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def make_certificate(folder: Path, name: str) -> Path:
    """Writes NAME.crt, which signs itself, and NAME.key."""
    certificate = folder / f"{name}.crt"
    command = ["openssl", "req", "-x509", "-nodes", "-days", "2"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    command += ["-out", str(certificate), "-keyout", str(folder / f"{name}.key")]
    subprocess.run(command, check=True, capture_output=True)
    return certificate


class Service:
    """What a node can connect to. `environment` holds the variables that send it there."""

    def __init__(self, hosts: Sequence[str] = (LOOPBACK,)) -> None:
        self.hosts = hosts
        self.port = free_port()
        self.environment = {
            "WITS_XMPP_HOST": ",".join(hosts),
            "WITS_XMPP_PORT": str(self.port),
            "WITS_XMPP_DOMAIN": DOMAIN,
            "WITS_XMPP_PASSWORD": PASSWORD,
        }

    def start(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self: Kind) -> Kind:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Server(Service):
    """Child processes, with a scratch folder that holds their settings and their log."""

    def __init__(self, hosts: Sequence[str] = (LOOPBACK,)) -> None:
        super().__init__(hosts)
        self.folder = Path(tempfile.mkdtemp(prefix="wits-server-"))
        self.log = self.folder / "log"
        self.processes: dict[str, subprocess.Popen[bytes]] = {}

    def spawn(self, name: str, command: Sequence[str | Path], **variables: str) -> None:
        with self.log.open("ab") as log:
            self.processes[name] = subprocess.Popen(
                command,
                cwd=self.folder,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_for(self, name: str, is_ready: Callable[[], bool]) -> None:
        process = self.processes[name]
        wait_until(lambda: process.poll() is not None or is_ready(), f"{name} to start")
        if process.poll() is not None:
            raise RuntimeError(f"{name} has ended:\n{self.log.read_text()}")

    def kill(self, *names: str) -> None:
        """With SIGKILL: those named, or all."""
        for name in names or list(self.processes):
            process = self.processes.pop(name)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def close(self) -> None:
        self.kill()
        shutil.rmtree(self.folder)


class Prosody(Server):
    """`start` may follow `kill`. With `tls_name` it demands TLS, and shows a certificate for that
    name, which `environment` trusts. `throttled` sets Debian's default limit. An account may be
    USER@DOMAIN, which adds that domain."""

    def __init__(
        self, accounts: Iterable[str], *, tls_name: str = "", throttled: bool = False
    ) -> None:
        super().__init__()
        domains = {DOMAIN}
        for account in accounts:
            user, _, domain = account.partition("@")
            domains.add(domain or DOMAIN)
            stored = self.folder / (domain or DOMAIN) / "accounts"
            stored.mkdir(parents=True, exist_ok=True)
            name = "".join(c if c.isalnum() else f"%{ord(c):02x}" for c in user)
            (stored / f"{name}.dat").write_text(f'return {{ password = "{PASSWORD}" }}')
        modules = ["saslauth", "roster", "ping"]
        settings = ""
        if tls_name:
            certificate = make_certificate(self.folder, tls_name)
            self.environment["WITS_XMPP_CA_FILE"] = str(certificate)
            modules.append("tls")
            key = certificate.with_suffix(".key")
            settings += f'ssl = {{ certificate = "{certificate}", key = "{key}" }}\n'
        if throttled:
            modules.append("limits")
            settings += 'limits = { c2s = { rate = "10kb/s" } }\n'
        hosts = "\n".join(f'VirtualHost "{domain}"' for domain in sorted(domains))
        (self.folder / "prosody.cfg.lua").write_text(f"""
            run_as_root = true
            data_path = "{self.folder}"
            certificates = "{self.folder}"
            log = {{ warn = "*console" }}
            interfaces = {{ "{LOOPBACK}" }}
            c2s_ports = {{ {self.port} }}
            modules_enabled = {{ "{'", "'.join(modules)}" }}
            modules_disabled = {{ "s2s", "s2s_auth_certs", "offline" }}
            authentication = "internal_plain"
            allow_unencrypted_plain_auth = true
            c2s_require_encryption = {str(bool(tls_name)).lower()}
            network_settings = {{ nagle = false, min_wait = 0 }}
            network_default_read_size = 65536
            gc = {{ mode = "generational" }}
            {settings}
            {hosts}
        """)

    def start(self) -> None:
        self.spawn("prosody", ["prosody", "-F", "--config", self.folder / "prosody.cfg.lua"])
        self.wait_for("prosody", lambda: is_listening(LOOPBACK, self.port))


class Ejabberd(Server):
    """A cluster whose members share a port, and are named by their addresses in `hosts`."""

    def __init__(self, accounts: Iterable[str], *, size: int = 2, has_tls: bool = False) -> None:
        super().__init__([f"127.0.0.{number + 1}" for number in range(size)])
        self.accounts = list(accounts)
        self.certificates = ""
        if has_tls:
            certificate = make_certificate(self.folder, DOMAIN)
            self.environment["WITS_XMPP_CA_FILE"] = str(certificate)
            self.certificates = f"{certificate}, {certificate.with_suffix('.key')}"
        self.mapper_port = free_port()

    def start(self) -> None:
        self.spawn(
            "epmd", ["epmd", "-address", ",".join(self.hosts), "-port", f"{self.mapper_port}"]
        )
        self.wait_for("epmd", lambda: is_listening(LOOPBACK, self.mapper_port))
        first, *others = self.hosts
        register = '{{ok, _}} = ejabberd_admin:register(<<"{}">>, <<"{}">>, <<"{}">>)'
        self.start_member(first, [register.format(a, DOMAIN, PASSWORD) for a in self.accounts])
        for host in others:
            self.start_member(host, [f"ok = ejabberd_cluster:join('{self.node_name(first)}')"])

    def node_name(self, host: str) -> str:
        return f"wits{self.hosts.index(host)}@{host}"

    def start_member(self, host: str, steps: Sequence[str]) -> None:
        settings, ready = self.folder / f"{host}.yml", self.folder / f"{host}.ready"
        settings.write_text(f"""
            hosts: [{DOMAIN}]
            loglevel: warning
            acme: {{auto: false}}
            listen: [{{module: ejabberd_c2s, ip: {host}, port: {self.port},
                      starttls: {str(bool(self.certificates)).lower()},
                      max_stanza_size: 262144}}]
            certfiles: [{self.certificates}]
            modules: {{mod_ping: {{}}, mod_roster: {{}}}}
        """)
        command = ["erl", "-noinput", "-name", self.node_name(host), "-setcookie", self.folder.name]
        command += ["-start_epmd", "false"]
        command += ["+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none"]  # no busy waiting
        command += ["-kernel", "inet_dist_use_interface", "{" + host.replace(".", ",") + "}"]
        command += ["-mnesia", "dir", f'"{self.folder / host}"', "-s", "ejabberd"]
        command += ["-eval", ", ".join([*steps, f'file:write_file("{ready}", "")'])]
        self.spawn(
            host,
            command,
            ERL_LIBS=f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}",
            ERL_EPMD_PORT=str(self.mapper_port),
            EJABBERD_CONFIG_PATH=str(settings),
            EJABBERD_LOG_PATH=str(self.folder / f"{host}.log"),
        )
        self.wait_for(host, lambda: ready.exists() and is_listening(host, self.port))


class Pyjabber(Server):
    """The server that is built into SPADE, on a free port."""

    def __init__(self, accounts: Iterable[str]) -> None:
        super().__init__()
        self.accounts = list(accounts)

    def start(self) -> None:
        program = Path(__file__).with_name("spade_server.py")
        self.spawn("pyjabber", [sys.executable, "-u", program, str(self.port), *self.accounts])
        self.wait_for("pyjabber", lambda: "accounts made" in self.log.read_text())


class Relay(Service):
    """Passes TCP on to a server. While cut it swallows every byte and tells neither end, and what
    was connected then stays deaf for good, as behind a router that has forgotten it."""

    def __init__(self, server: Service) -> None:
        super().__init__()
        self.environment = server.environment | {
            "WITS_XMPP_HOST": LOOPBACK,
            "WITS_XMPP_PORT": str(self.port),
        }
        self.target = (server.hosts[0], server.port)
        self.listener = socket.create_server((LOOPBACK, self.port))
        self.sockets = [self.listener]
        self.passing: set[socket.socket] = set()
        self.is_cut = False

    def start(self) -> None:
        threading.Thread(target=self.accept, daemon=True).start()

    def cut(self) -> None:
        self.is_cut = True
        self.passing.clear()

    def mend(self) -> None:
        self.is_cut = False

    def accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                self.sockets.append(client)
                if not self.is_cut:
                    self.connect(client)

    def connect(self, client: socket.socket) -> None:
        try:
            server = socket.create_connection(self.target)
        except OSError:
            client.close()
            return
        self.sockets.append(server)
        self.passing |= {client, server}
        for ends in (client, server), (server, client):
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self.pass_on, args=ends, daemon=True).start()

    def pass_on(self, source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source in self.passing:
                    sink.sendall(data)
        if source in self.passing:
            with contextlib.suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for each in self.sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
