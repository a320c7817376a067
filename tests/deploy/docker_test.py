"""The foragers under docker-compose, from the ready file and from those of `wits compose`."""

# Presets: release

import base64
import json
import os
import socket
import ssl
import unittest
import uuid
from pathlib import Path

import images
from images import output_of
from project import Project

from harness import ROOT
from scratch import scratch_folder
from servers import free_port

WITS = str(Path(os.environ["WITS"]).resolve())
FORAGERS = str(ROOT / "examples" / "foragers")
DELIVERY = " is home."

COUNTING = """
(defgoal count () (at-start))
(defplan count (for (count)) =>
  (loop-for-count (?i 1000) (printout t "count " ?i "." crlf) (wait 1)))
"""


def setUpModule() -> None:
    images.build()


class DockerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits é ")
        self.port = free_port()

    def write(self, *options: str, scenario: str = FORAGERS) -> None:
        command = (WITS, "compose", scenario, "-o", str(self.folder), *options)
        output_of(*command, WITS_XMPP_PORT=str(self.port))

    def new_address(self) -> str:
        """One more address of this machine, which stands for a host."""
        network = f"wits-test-{uuid.uuid4().hex[:8]}"
        output_of("docker", "network", "create", network)
        self.addCleanup(output_of, "docker", "network", "rm", network)
        form = "{{(index .IPAM.Config 0).Gateway}}"
        return output_of("docker", "network", "inspect", "--format", form, network).strip()

    def assert_secrets_are_kept(self, *projects: Project) -> None:
        files = [file for file in (self.folder / "secrets").iterdir() if file.is_file()]
        secrets = [file.read_text() for file in files if file.name != ".gitignore"]
        self.assertTrue(secrets)
        for project in projects:
            ids = project.containers.values()
            shown = project.logs() + output_of("docker", "inspect", *ids)
            shown += "".join(output_of("docker", "top", one) for one in ids)
            for secret in [*secrets, "PRIVATE KEY"]:
                self.assertFalse(secret in shown, "a secret shows")

    def assert_guest_is_only_a_guest(self) -> None:
        authority = self.folder / "secrets" / "nodes" / "authority.pem"
        password = (self.folder / "secrets" / "accounts" / "guest").read_text()
        self.assertIn("<success", log_in(self.port, authority, "guest", password))
        self.assertIn("<failure", log_in(self.port, authority, "stage", password))

    def test_the_images_hold_no_key_and_do_not_run_as_root(self) -> None:
        script = "id -u; grep -rls 'PRIVATE KEY' /etc /var/lib /usr/local/lib; command -v gcc; true"
        for image in ("wits", "wits-prosody", "wits-ejabberd"):
            run = ("docker", "run", "--rm", "--network=none", "--entrypoint=sh")
            name = images.PREFIX + image
            self.assertNotEqual(output_of(*run, name, "-c", "id -u"), "0\n")
            self.assertEqual(output_of(*run, "--user=0", name, "-c", script), "0\n")

    def test_the_ready_file_delivers(self) -> None:
        project = Project(self, ROOT / "docker")
        project.compose("build", *images.BUILD_OPTIONS)
        project.up()
        project.expect("porters", DELIVERY)
        project.expect_health("scouts", "porters", "stage", "services")

    def test_two_projects_share_only_the_servers_address(self) -> None:
        here, there = self.new_address(), "far.invalid"
        self.write(f"--host={here}=stage,services", f"--host={there}")
        first = Project(self, self.folder / here, WITS_BIND=here)
        second = Project(self, self.folder / there)
        first.up()
        second.up()
        self.assertEqual(set(second.containers), {"scouts", "porters"})
        second.expect("porters", DELIVERY)
        second.expect_health("scouts", "porters")
        self.assert_secrets_are_kept(first, second)

    def test_a_cluster_of_ejabberds_outlives_either_member(self) -> None:
        hosts = [self.new_address(), self.new_address()]
        self.write("--ejabberd=2", f"--host={hosts[0]}=stage,services", f"--host={hosts[1]}")
        first, second = (Project(self, self.folder / host, WITS_BIND=host) for host in hosts)
        second.up()
        first.up()
        second.expect("porters", DELIVERY)
        self.assert_secrets_are_kept(first, second)
        output_of("docker", "kill", first.containers["ejabberd-1.xmpp"])
        output_of("docker", "start", first.containers["ejabberd-1.xmpp"])
        first.expect("ejabberd-1.xmpp", "takes clients", 2)
        output_of("docker", "kill", second.containers["ejabberd-2.xmpp"])
        second.expect("porters", DELIVERY, second.log("porters").count(DELIVERY) + 2)

    def test_ejabberds_that_began_apart_become_one_cluster(self) -> None:
        self.write("--ejabberd=2", "--account=guest")
        project = Project(self, self.folder)
        first, second = "ejabberd-1.xmpp", "ejabberd-2.xmpp"
        project.up(first)
        project.expect(first, "takes clients")
        output_of("docker", "pause", project.containers[first])
        project.up(second)
        project.expect(second, "takes clients")
        output_of("docker", "unpause", project.containers[first])
        project.expect(second, "takes clients", 2)
        project.expect_health(first, second)
        project.up()
        project.expect("porters", "I go for the")
        self.assert_guest_is_only_a_guest()

    def test_engines_and_outsiders_get_in_and_a_node_resumes(self) -> None:
        rules = self.folder / "cost $5.clp"
        rules.write_text(COUNTING)
        engine_port, page_port = free_port(), free_port()
        ports = (f"--tcp={engine_port}", f"--inspect={page_port}")
        self.write(*ports, "--account=guest", scenario=str(rules))
        project = Project(self, self.folder)
        project.up()
        project.expect("stage", "listening on tcp")
        token = (self.folder / "secrets" / "bridge-token").read_text()
        self.assertNotIn("welcome", play(engine_port, "guess"))
        self.assertIn("welcome", play(engine_port, token, 0))
        project.expect("minds", "count 1.")
        self.assert_guest_is_only_a_guest()
        repl = ("sh", "-c", 'echo npcs | "$0" repl "$1"', WITS, str(page_port))
        page_token = str(self.folder / "secrets" / "inspector-token")
        self.assertIn("cost--5", output_of(*repl, WITS_INSPECT_TOKEN_FILE=page_token))
        self.assertRaisesRegex(AssertionError, "token", output_of, *repl)

        output_of("docker", "exec", project.containers["minds"], "sh", "-c", "kill -TERM 1")
        project.expect("stage", "node 'minds' has resumed")
        self.assertEqual(project.inspect("minds")["RestartCount"], 1)
        play(engine_port, token, 0, 2)
        project.expect("minds", "count 3.")
        self.assertEqual(project.log("minds").count("count 1."), 1)
        self.assert_secrets_are_kept(project)


def play(port: int, token: str, *times: float) -> str:
    with socket.create_connection(("127.0.0.1", port)) as engine, engine.makefile("rw") as lines:
        print(json.dumps({"hello": 1, "token": token}), file=lines, flush=True)
        answer = lines.readline()
        for time in times:
            print(json.dumps({"time": time}), file=lines, flush=True)
            lines.readline()
        return answer


def exchange(peer: socket.socket, said: str, *endings: str) -> str:
    peer.sendall(said.encode())
    heard = ""
    while not any(ending in heard for ending in endings) and (piece := peer.recv(4096)):
        heard += piece.decode()
    return heard


def log_in(port: int, authority: Path, user: str, password: str) -> str:
    """As a client that verifies the certificate strictly."""
    opening = (
        "<stream:stream xmlns='jabber:client' to='localhost' version='1.0' "
        "xmlns:stream='http://etherx.jabber.org/streams'>"
    )
    context = ssl.create_default_context(cafile=authority)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    with socket.create_connection(("127.0.0.1", port)) as plain:
        assert "<mechanism" not in exchange(plain, opening, "</stream:features>")
        exchange(plain, "<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>", "/>")
        with context.wrap_socket(plain, server_hostname="localhost") as secure:
            exchange(secure, opening, "</stream:features>")
            proof = base64.b64encode(f"\0{user}\0{password}".encode()).decode()
            request = f"<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='PLAIN'>{proof}"
            return exchange(secure, request + "</auth>", "<success", "<failure")


if __name__ == "__main__":
    unittest.main()
