"""`wits up` and `wits status`, with a real Prosody."""

import json
import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import unittest
from collections.abc import Mapping
from pathlib import Path

from harness import ROOT
from scratch import scratch_folder
from servers import Prosody, free_port, wait_until
from talker import DEADLINE_SECONDS, Talker

WITS = Path(os.environ["WITS"]).resolve()

NODES = """
npcs:
  ann: {kb: [a.clp]}
  bob: {kb: [a.clp]}
nodes:
  left: {brains: [ann], services: [space, directory]}
  right: {brains: [bob]}
"""

TICKING = """
(defgoal tick () (at-start))
(defplan tick (for (tick)) => (while TRUE do (printout t "tick" crlf) (wait 0.1)))
"""

MISSPELT = """
(defgoal patrol () (at-start))
(defplan walk (for (patrol)) =>)
(defplan stray (for (patorl)) =>)
"""

CHATTY = """
(defgoal talk () (at-start))
(defplan talk (for (talk)) =>
  (bind ?filler "0123456789")
  (loop-for-count 9 (bind ?filler (str-cat ?filler ?filler)))
  (loop-for-count (?i 100) (printout t ?i " " ?filler crlf) (score lines 1)))
"""


class Scratch(unittest.TestCase):
    """A scenario of two nodes, and a temporary folder by which all processes can be traced."""

    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits é ")
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.variables = {"TMPDIR": str(self.temporary)}
        self.write(TICKING)

    def write(self, rules: str, more: str = "") -> None:
        (self.folder / "scenario.yaml").write_text(NODES + more)
        (self.folder / "a.clp").write_text(rules)

    def wits(self, *arguments: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [WITS, *arguments],
            cwd=self.folder,
            env=os.environ | self.variables | variables,
            capture_output=True,
            text=True,
            timeout=DEADLINE_SECONDS,
            check=False,
        )

    def start(self, *arguments: str | Path, variables: Mapping[str, str] | None = None) -> Talker:
        process = Talker([WITS, *arguments], variables or self.variables)
        self.addCleanup(process.kill)
        return process

    def start_ticking(self, *options: str | Path) -> Talker:
        up = self.start("up", self.folder, *options)
        up.expect("[ann] tick")
        up.expect("[bob] tick")
        return up

    def processes(self, piece: str = "") -> list[int]:
        """Those that have this test's temporary folder, and `piece` in their command line."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                command, variables = ((entry / n).read_bytes() for n in ("cmdline", "environ"))
            except OSError:
                continue
            if bytes(self.temporary) in command + variables and piece.encode() in command:
                found.append(int(entry.name))
        return found

    def kill(self, piece: str, number: int = signal.SIGKILL) -> None:
        [process] = self.processes(piece)
        os.kill(process, number)

    def leftovers(self) -> list[object]:
        return [*self.processes(), *self.temporary.iterdir()]


class UpTest(Scratch):
    def tearDown(self) -> None:
        self.assertEqual(self.leftovers(), [])

    def test_the_foragers_deliver(self) -> None:
        figures = self.folder / "stats.json"
        up = self.start("up", ROOT / "examples" / "foragers", "--stats", figures)
        up.expect(" is home.")
        up.process.send_signal(signal.SIGINT)
        self.assertEqual(up.wait(), 0)
        self.assertEqual(up.having("wits:"), [])
        stats = json.loads(figures.read_text())
        self.assertEqual(stats["ended_by"], "signal")
        self.assertGreater(stats["scores"]["delivered"], 0)

    def test_output_trace_and_statistics_are_those_of_one_process(self) -> None:
        self.write(CHATTY)
        seed = str(2**64 - 1)
        results = []
        for command in ("run", "up"):
            done = self.wits(command, ".", "--trace", "t", "--stats", "s", "--seed", seed)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            events = map(json.loads, (self.folder / "t").read_text().splitlines())
            stats = json.loads((self.folder / "s").read_text())
            results.append(
                (
                    sorted(done.stdout.splitlines(), key=lambda line: line[:5]),
                    sorted((e["who"], e["what"]) for e in events if e["event"] == "print"),
                    list(stats),
                    [stats[key] for key in ("seed", "ended_by", "scores")],
                    stats["counters"]["print"],
                )
            )
        self.assertEqual(results[0][-1], 200)
        self.assertTrue(results[0] == results[1], [result[2:] for result in results])

    def test_it_ends_when_the_time_is_up(self) -> None:
        done = self.wits("up", ".", "--for", "0.25", "--split")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(sorted(done.stdout.splitlines()), ["[ann] tick"] * 3 + ["[bob] tick"] * 3)

    def test_one_npc_stops_the_run(self) -> None:
        self.write(TICKING + "(defrule quit (test (eq (self) bob)) => (stop-run))")
        done = self.wits("up", ".", "--stats", "s")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(json.loads((self.folder / "s").read_text())["ended_by"], "stop-run")

    def test_sigterm_stops_all(self) -> None:
        up = self.start_ticking()
        up.process.terminate()
        self.assertEqual(up.wait(), 0)
        self.assertEqual(up.having("wits:"), [])

    def test_nothing_outlives_sigkill(self) -> None:
        up = self.start_ticking()
        self.assertEqual(len(self.leftovers()), 6)  # itself, two nodes, Prosody, janitor, folder
        self.kill("right", signal.SIGSTOP)
        up.process.kill()
        wait_until(lambda: not self.leftovers(), "the janitor")

    def test_a_closed_stdout_stops_all(self) -> None:
        with subprocess.Popen(
            [WITS, "up", self.folder], env=os.environ | self.variables, stdout=subprocess.PIPE
        ) as up:
            assert up.stdout
            self.assertIn(b"tick", up.stdout.readline())
            up.stdout.close()
            self.assertEqual(up.wait(DEADLINE_SECONDS), 0)

    def test_the_others_outlive_a_killed_node_which_can_be_brought_back(self) -> None:
        up = self.start_ticking()
        self.kill("right")
        up.expect("node 'right' was killed by signal 9; the others go on")
        up.expect("[ann] tick", len(up.having("[ann] tick")) + 3)
        advice = re.findall(r"(WITS_\w+)=(.*?)(?= WITS_|$)", up.expect("bring it back"))
        again = self.start("run", self.folder, "--node", "right", variables=dict(advice))
        again.expect("[bob] tick")
        up.expect("node 'right' is back")
        again.kill()
        up.process.terminate()
        self.assertEqual(up.wait(), 1)

    def test_a_lost_server_stops_all(self) -> None:
        up = self.start_ticking()
        self.kill("prosody")
        self.assertEqual(up.wait(), 1)
        self.assertEqual(len(up.having("the XMPP server has ended")), 1)

    def test_a_node_that_cannot_start_stops_all(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            done = self.wits("up", ".", "--tcp", str(taken.getsockname()[1]))
        self.assertEqual(done.returncode, 2)
        self.assertEqual(done.stderr.count("failed, so all stop"), 1)

    def test_each_node_has_a_state_file(self) -> None:
        done = self.wits("up", ".", "--for", "0", "--state", "save")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertLessEqual(
            {"save.left", "save.right"}, {each.name for each in self.folder.iterdir()}
        )

    def test_one_node_has_the_port_for_engines(self) -> None:
        up = self.start("up", self.folder, "--tcp", "0")
        port = int(up.expect("listening on tcp").rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as engine:
            engine.sendall(b'{"hello": 1, "engine": "test"}\n{"time": 0}\n')
            up.expect("[bob] tick")
        up.process.terminate()
        self.assertEqual(up.wait(), 0)
        self.assertEqual(len(up.having("listening")), 1)

    def test_mistakes_and_warnings_show_once(self) -> None:
        for rules, status in (
            ("(defrule broken => (nonsense))", 2),
            (MISSPELT, 0),
        ):
            self.write(rules)
            alone, done = self.wits("run", "."), self.wits("up", ".")
            self.assertIn("a.clp:", alone.stderr)
            self.assertEqual((done.returncode, done.stderr), (status, alone.stderr))

    def test_a_run_time_error_gives_status_1(self) -> None:
        self.write("(defrule fail (test (eq (self) bob)) => (div 1 (- (length$ (create$)) 0)))")
        done = self.wits("up", ".")
        self.assertEqual(done.returncode, 1)
        self.assertIn("wits: 1 run-time error\n", done.stderr)

    def test_split_has_a_limit(self) -> None:
        (self.folder / "many.yaml").write_text("npcs: {a: {count: 51, kb: [a.clp]}}")
        done = self.wits("up", "many.yaml", "--split")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"\Awits: --split .* 50 at most.*\n\Z")

    def test_it_listens_on_the_port_of_the_scenario_if_that_is_free(self) -> None:
        port = free_port()
        self.write(TICKING, f"xmpp: {{port: {port}, domain: Game.Test, host: far.invalid}}")
        up = self.start_ticking()
        up.expect(f"takes outsiders at 127.0.0.1:{port}")
        second = self.wits("up", ".")
        self.assertEqual(second.returncode, 2)
        self.assertRegex(second.stderr, rf"\Awits: .* port {port}: address already in use.*\n\Z")
        up.process.terminate()
        self.assertEqual(up.wait(), 0)

    def test_nobody_can_register_unless_outsiders_are_expected(self) -> None:
        for more, is_offered in ("", False), ("xmpp: {domain: localhost}", True):
            self.write(TICKING, more)
            up = self.start_ticking()
            port = re.findall(r"port (\d+)", self.wits("status", ".").stdout)[0]
            with socket.create_connection(("127.0.0.1", int(port)), DEADLINE_SECONDS) as client:
                client.sendall(
                    b"<stream:stream to='localhost' version='1.0' xmlns='jabber:client' "
                    b"xmlns:stream='http://etherx.jabber.org/streams'></stream:stream>"
                )
                with client.makefile() as features:
                    self.assertEqual("iq-register" in features.read(), is_offered)
            up.process.terminate()
            self.assertEqual(up.wait(), 0)

    def test_it_says_when_prosody_is_missing(self) -> None:
        done = self.wits("up", ".", PATH=str(self.folder))
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"\Awits: cannot start prosody: .*install.*\n\Z")

    def test_it_needs_no_root(self) -> None:
        nobody = pwd.getpwnam("nobody")
        is_root = os.geteuid() == 0
        self.folder.chmod(0o755)
        self.temporary.chmod(0o777)
        done = subprocess.run(
            [shutil.copy(WITS, self.folder), "up", ".", "--for", "0"],
            cwd=self.folder,
            env=os.environ | self.variables | {"PATH": os.defpath},
            user=nobody.pw_uid if is_root else None,
            group=nobody.pw_gid if is_root else None,
            capture_output=True,
            text=True,
            timeout=DEADLINE_SECONDS,
            check=False,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(sorted(done.stdout.splitlines()), ["[ann] tick", "[bob] tick"])


class StatusTest(Scratch):
    def status_when(self, pattern: str, *options: str, **variables: str) -> tuple[int, str]:
        """Asks until the output matches, since a busy node may answer too late."""
        answers: list[subprocess.CompletedProcess[str]] = []

        def matches() -> bool:
            answers.append(self.wits("status", ".", *options, **variables))
            return bool(re.search(pattern, answers[-1].stdout))

        wait_until(matches, pattern, pause=0.5)
        return answers[-1].returncode, answers[-1].stdout

    def test_it_finds_a_platform_under_up(self) -> None:
        done = self.wits("status", ".")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no wits up of yours is running", done.stderr)
        up = self.start_ticking("--split")
        status, table = self.status_when(r"stage +up .*\nann.brain +up .*\nbob.brain +up ")
        self.assertEqual(status, 0)
        self.assertRegex(table, r"\nbob.brain +up +[\d.]+ +2/2 ")
        self.assertRegex(table, r"\nbob +bob.brain +0\n")
        self.assertEqual(len(re.findall(r"\nann ", table)), 1)
        up.process.terminate()
        self.assertEqual(up.wait(), 0)
        self.assertEqual(up.having("wits:"), [])

    def test_it_is_a_health_check_on_any_server(self) -> None:
        with Prosody(["left", "right"]) as server:
            variables = server.environment | {"WITS_XMPP_WAIT": "600"}
            left = self.start("run", self.folder, "--node", "left", variables=variables)
            self.assertEqual(self.status_when(r"left +waiting .*\nright +down", **variables)[0], 1)
            self.assertEqual(self.status_when("left +waiting", "--node=left", **variables)[0], 0)
            self.start("run", self.folder, "--node", "right", variables=variables)
            left.expect("[ann] tick")
            self.assertEqual(self.status_when(r"left +up .*\nright +up ", **variables)[0], 0)
            wrong = self.wits("status", ".", **variables | {"WITS_XMPP_PASSWORD": "guess"})
            self.assertEqual((wrong.returncode, wrong.stdout), (1, ""))
            self.assertIn("wrong password", wrong.stderr)
            unknown = self.wits("status", ".", "--node=rihgt", **variables)
            self.assertEqual(unknown.returncode, 2)
            self.assertIn("did you mean 'right'?", unknown.stderr)

    def test_it_shows_what_a_stalled_node_has_not_taken(self) -> None:
        self.write(TICKING.replace("(wait 0.1)", "(out (crumb (now))) (wait 0.1)"))
        up = self.start_ticking()
        self.kill("left", signal.SIGSTOP)
        self.status_when(r"right +up .* [1-9]\d+\n", "--node=right")
        self.kill("left", signal.SIGCONT)
        up.process.terminate()
        self.assertEqual(up.wait(), 0)


if __name__ == "__main__":
    unittest.main()
