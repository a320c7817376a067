"""What `wits compose` writes, as docker-compose reads it. No container runs."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, execute, write_file
from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
FORAGERS = ROOT / "examples" / "foragers"
GREETING = '(defrule greet => (printout t "hello" crlf))'


class ComposeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits é ")
        self.out = self.folder / "out"

    def attempt(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return execute([WITS, "compose", *arguments], self.folder)

    def write(self, *options: str, scenario: str | Path = FORAGERS) -> None:
        done = self.attempt(scenario, "-o", "out", *options)
        self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)

    def files(self, below: str = "") -> dict[str, bytes]:
        found = (path for path in (self.out / below).rglob("*") if path.is_file())
        return {str(path.relative_to(self.out / below)): path.read_bytes() for path in found}

    def services(self, host: str = "") -> set[str]:
        done = execute(["docker-compose", "config", "--services"], self.out / host)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return set(done.stdout.split())

    def test_running_it_again_changes_nothing(self) -> None:
        for options in (["--account=guest", "--tcp=7000"], ["--ejabberd=2"]):
            self.write(*options)
            before = self.files()
            self.write(*options)
            self.assertEqual(self.files(), before)

    def test_each_deployment_has_secrets_of_its_own_that_only_its_owner_reaches(self) -> None:
        usual = os.umask(0o077)
        self.addCleanup(os.umask, usual)
        self.write()
        first = self.files("secrets/nodes")
        self.assertEqual((self.out / "secrets").stat().st_mode & 0o777, 0o700)
        for mounted in ("secrets/nodes/password", "secrets/server", "scenario/story.clp"):
            self.assertTrue((self.out / mounted).stat().st_mode & 0o004, mounted)
        self.assertNotIn(first["password"], self.files()["docker-compose.yml"])
        shutil.rmtree(self.out)
        self.write()
        self.assertFalse(first.items() & self.files("secrets/nodes").items())

    def test_an_account_that_is_no_longer_asked_for_goes(self) -> None:
        self.write("--account=guest", "--account=old-friend")
        self.write("--account=guest")
        self.assertEqual(
            sorted(self.files("secrets/server/localhost/accounts")),
            ["guest.dat", "porters.dat", "scouts.dat", "services.dat", "stage.dat"],
        )

    def test_each_host_gets_its_own_nodes_and_only_the_secrets_that_they_need(self) -> None:
        self.write("--host=a.test=stage", "--host=b.test", "--host=c.test", "--ejabberd=2")
        self.assertEqual(self.services("a.test"), {"ejabberd-1.xmpp", "stage"})
        self.assertEqual(self.services("b.test"), {"ejabberd-2.xmpp", "scouts", "services"})
        self.assertEqual(self.services("c.test"), {"porters"})
        self.assertEqual(
            sorted(self.files("c.test/secrets")),
            [".gitignore", "nodes/authority.pem", "nodes/password"],
        )
        self.assertIn(b'"a.test,b.test"', self.files()["c.test/docker-compose.yml"])

    def test_any_name_makes_a_valid_service(self) -> None:
        write_file(self.folder, "a.clp", GREETING)
        write_file(self.folder, "s.yaml", "npcs: {élise: {kb: [a.clp]}, 'on': {kb: [a.clp]}}")
        self.write("--split", scenario="s.yaml")
        self.assertEqual(
            self.services(), {"prosody.xmpp", "stage", "node.c3.a9lise.brain", "on.brain"}
        )

    def test_the_copy_of_a_scenario_has_all_that_it_reads_and_no_more(self) -> None:
        write_file(self.folder, "game/town/scenario.yaml", "npcs: {a: {kb: [../common/a.clp]}}")
        write_file(self.folder, "game/common/a.clp", '(use "more/b é.clp" "more/d.pddl")')
        write_file(self.folder, "game/common/more/d.pddl", "(define (domain d) (:predicates (p)))")
        write_file(self.folder, "game/common/more/b é.clp", GREETING)
        write_file(self.folder, "game/town/diary.txt", "private")
        self.write(scenario=self.folder / "game" / "town")
        shutil.rmtree(self.folder / "game")
        self.assertEqual(len(self.files("scenario")), 4)
        self.assertIn(b'--, "town/scenario.yaml"]', self.files()["docker-compose.yml"])
        done = execute([WITS, "run", "town/scenario.yaml"], self.out / "scenario")
        self.assertEqual(done.stdout, "[a] hello\n")

    def test_a_changed_rule_makes_compose_start_the_nodes_anew(self) -> None:
        versions = []
        for rules in (GREETING, GREETING.replace("hello", "howdy")):
            write_file(self.folder, "a.clp", rules)
            self.write(scenario="a.clp")
            versions.append(self.files()["docker-compose.yml"].splitlines())
        self.assertEqual(sum(old != new for old, new in zip(*versions, strict=True)), 2)

    def test_bad_input_gets_one_line_and_writes_nothing(self) -> None:
        write_file(self.folder, "a.clp", GREETING)
        write_file(self.folder, "far.yaml", f"npcs: {{a: {{kb: ['{self.folder}/a.clp']}}}}")
        write_file(self.folder, "odd.yaml", 'npcs: {a: {kb: [a.clp]}}\nxmpp: {domain: "a\'b"}')
        for arguments, complaint in (
            ("far.yaml", "far.yaml:1:18: cannot read"),
            ("odd.yaml", "no certificate can name"),
            ("a.clp --host=../up", "is no host"),
            ("a.clp --host=a --host=a", "given twice"),
            ("a.clp --host=a=mnds", "did you mean 'minds'?"),
            ("a.clp --host=a=minds --host=b=minds", "on two hosts"),
            ("a.clp --host=a=minds,stage --host=b", "nothing to run"),
            ("a.clp --host=a.test --ejabberd=2", "a host of its own"),
            ("a.clp --host=a --ejabberd=1", "short name"),
            ("a.clp --ejabberd=0", "from 1 to 16"),
            ("a.clp --account=minds", "account of a node"),
            ("a.clp --account=../x", "name is a lower-case letter"),
            ("a.clp --tcp=0", "fixed port"),
        ):
            with self.subTest(arguments):
                done = self.attempt(*arguments.split(), "-o", "out")
                self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1), done.stderr)
                self.assertIn(complaint, done.stderr)
                self.assertFalse(self.out.exists())
        self.assertIn("give -o DIR", self.attempt("a.clp").stderr)
        self.assertIn("cannot write 'a.clp'", self.attempt("a.clp", "-o", "a.clp").stderr)

    def test_it_writes_over_nothing_of_the_users(self) -> None:
        for name in ("docker-compose.yml", "scenario/story.clp"):
            write_file(self.out, name, "mine")
            self.assertEqual(self.attempt(FORAGERS, "-o", "out").returncode, 2)
            self.assertEqual(self.files(), {name: b"mine"})
            shutil.rmtree(self.out)


if __name__ == "__main__":
    unittest.main()
