"""--state: what it refuses, what it opens, and what it does when the scenario has changed."""

# Presets: asan tsan

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

from harness import execute
from scratch import scratch_folder
from talker import DEADLINE_SECONDS, Talker
from waiting import eventually

THE_REST = """\
[clerk] ordered... licence 42 at 8.2, order 1
[clerk] has the licence
[clerk] (porter)(porter)(crate porter) FALSE 8855
"""


class State(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits état ")
        shutil.copytree(Path(__file__).parent / "version-1", self.folder, dirs_exist_ok=True)
        self.save = self.folder / "saved.db"

    def resume(self, *options: str) -> subprocess.CompletedProcess[str]:
        command = [os.environ["WITS"], "run", ".", "--fast", "--state=saved.db", *options]
        return execute(command, self.folder)

    def edit(self, name: str, old: str, new: str) -> None:
        source = (self.folder / name).read_text()
        self.assertIn(old, source)
        (self.folder / name).write_text(source.replace(old, new))

    def alter(self, sql: str) -> None:
        with closing(sqlite3.connect(self.save)) as database:
            database.executescript(sql)

    def assert_refused(self, reason: str, *options: str) -> None:
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        done = self.resume(*options)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertIn(reason, done.stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_save_of_version_1_goes_on_from_mid_plan_with_its_own_seed(self) -> None:
        done = self.resume("--seed=9", "--stats=stats.json")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, THE_REST, ""))
        stats = json.loads((self.folder / "stats.json").read_text())
        self.assertEqual((stats["seed"], stats["scores"]), (1, {"crates": 11}))

    def take_version_2(self) -> Path:
        """The same moment, as a save of the start and its changes. Never remake it."""
        shutil.copytree(Path(__file__).parent / "version-2", self.folder, dirs_exist_ok=True)
        return self.folder / "saved.db-changes"

    def test_a_save_of_version_2_goes_on_from_its_changes_and_ends_as_one_file(self) -> None:
        changes = self.take_version_2()
        done = self.resume("--seed=9")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, THE_REST, ""))
        self.assertFalse(changes.exists())

    def test_changes_that_are_damaged_or_missing_are_refused(self) -> None:
        changes = self.take_version_2()
        whole = changes.read_bytes()
        for damaged in (whole[:5000], whole.replace(b"licence", b"license")):
            changes.write_bytes(damaged)
            self.assert_refused("/saved.db-changes', which is damaged; put back")
        changes.unlink()
        self.assert_refused("/saved.db-changes', which is missing")
        changes.touch()
        self.assertEqual(self.resume().stdout, "[clerk] smiles\n" + THE_REST)

    def test_changes_are_found_through_a_link_and_are_as_private_as_the_save(self) -> None:
        changes = self.take_version_2()
        (self.folder / "link.db").symlink_to("saved.db")
        self.assertEqual(self.resume("--state=link.db").stdout, THE_REST)
        self.save.chmod(0o600)
        command = ["env", "WITS_AUDIT_SAVES=1", os.environ["WITS"], "run", ".", "--state=link.db"]
        execute([*command, "--for=0"], self.folder)
        self.assertEqual(changes.stat().st_mode & 0o777, 0o600)

    def leave_changes(self) -> None:
        """An audited run ends as a killed one does."""
        command = ["env", "WITS_AUDIT_SAVES=1", os.environ["WITS"], "run", ".", "--fast"]
        execute([*command, "--state=saved.db", "--for=6"], self.folder)

    def test_changes_are_set_aside_if_their_save_has_gone_or_been_replaced(self) -> None:
        for other, output in (
            (b"", "[clerk] smiles\n" + THE_REST),
            (self.save.read_bytes(), THE_REST),
        ):
            changes = self.take_version_2()
            renamed = self.save.rename(self.folder / "renamed.db")
            if other:
                self.save.write_bytes(other)
            done = self.resume()
            self.assertEqual((done.returncode, done.stdout), (0, output))
            (spared,) = self.folder.glob(f"{changes.name}.*")
            self.assertIn(f"{spared.name}'", done.stderr)
            spared.rename(f"{renamed}-changes")
            self.assertEqual(self.resume("--state=renamed.db").stdout, THE_REST)

    def test_an_older_copy_is_refused_beside_newer_changes(self) -> None:
        changes = self.take_version_2()
        older, spent = self.save.read_bytes(), changes.read_bytes()
        self.leave_changes()
        newer = self.save.read_bytes()
        self.save.write_bytes(older)
        self.assert_refused("/saved.db-changes', which is now that of another save")
        # As after a kill between a whole save and the first changes to it.
        self.save.write_bytes(newer)
        changes.write_bytes(spent)
        done = self.resume()
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, THE_REST, ""))

    def test_changes_are_read_before_an_edited_rule_file_takes_effect(self) -> None:
        self.take_version_2()
        with (self.folder / "clerk.clp").open("a") as rules:
            rules.write("(defrule new => (printout t new crlf))")
        self.assertEqual(self.resume().stdout, THE_REST.replace("... ", "... new\n[clerk] "))

    def test_for_counts_from_the_resumed_time(self) -> None:
        self.assertEqual(self.resume("--for=5").stdout, "")
        self.assertEqual(self.resume("--for=0.2").stdout, THE_REST)

    def test_a_newer_file_is_refused(self) -> None:
        self.alter("PRAGMA user_version = 3")
        self.assert_refused("use a newer Wits")

    def test_a_damaged_file_is_refused(self) -> None:
        whole = self.save.read_bytes()
        for damaged in (whole[: len(whole) // 2], whole.replace(b"licence", b"license")):
            self.save.write_bytes(damaged)
            self.assert_refused("it is damaged")
        for part in ("space", "end"):
            self.save.write_bytes(whole)
            self.alter(f"DELETE FROM save WHERE part = '{part}'")
            self.assert_refused("it is damaged")

    def test_a_file_that_is_no_save_is_refused(self) -> None:
        self.save.write_text("my notes")
        self.assert_refused("not a Wits save")
        self.save.unlink()
        self.alter("CREATE TABLE mine(x)")
        self.assert_refused("not a Wits save")
        self.assert_refused("that is a rule file", "--state=clerk.clp")
        self.assert_refused("No such file", "--state=nowhere/saved.db")

    def test_a_report_never_replaces_the_save(self) -> None:
        self.assert_refused("goes there", "--trace=./saved.db")

    def test_a_save_of_another_game_is_refused(self) -> None:
        self.assert_refused("with the sandbox, and this is a run with an outside engine", "--tcp=0")
        self.edit("scenario.yaml", "  clerk: {kb: [clerk.clp]}\n", "")
        self.assert_refused("kind 'clerk'")

    def test_a_changed_scenario_keeps_what_still_fits(self) -> None:
        self.edit("scenario.yaml", "npcs:", "npcs:\n  novice: {kb: [novice.clp]}")
        self.edit("scenario.yaml", "{crate:", "{cask: {at: [9, 2]}, crate:")
        self.edit(
            "clerk.clp", "(defgoal haul", '(defrule new => (printout t "new " ))(defgoal haul'
        )
        (self.folder / "novice.clp").write_text("(defrule born => (printout t (now) crlf))")
        wanted = THE_REST.replace("... ", "... new ").replace("porter) FALSE", "porter cask) FALSE")
        self.assertEqual(self.resume().stdout, "[novice] 3.0\n" + wanted)

    def test_a_world_that_stood_still_shows_what_the_scenario_has_changed(self) -> None:
        self.save.unlink()
        (self.folder / "a.clp").write_text(
            """(use b2b)
            (defrule place (place (x ?x)) => (printout t "place " ?x crlf))
            (defrule sees (sees (id ?id)) => (printout t "sees " ?id crlf))
            (defrule level (detail (level ?level)) => (printout t "level " ?level crlf))"""
        )
        (self.folder / "scenario.yaml").write_text(
            "npcs: {a: {kb: a.clp}}\n"
            "world: {places: {well: [3, 1]}, objects: {gem: {at: [9, 0]}}, defaults: {sight: 4},\n"
            "        observers: {eye: {at: [500, 0], ranges: [30, 10]}}}\n"
        )
        self.assertCountEqual(self.resume().stdout.splitlines(), ["[a] place 3.0", "[a] level 0"])
        for old, new, news in [
            ("[3, 1]", "[4, 1]", "place 4.0"),
            ("sight: 4", "sight: 20", "sees gem"),
            ("[500, 0]", "[20, 0]", "level 1"),
            ("eye: {at: [20, 0], ranges: [30, 10]}", "", "level 2"),
        ]:
            self.edit("scenario.yaml", old, new)
            self.assertEqual(self.resume().stdout, f"[a] {news}\n")

    def test_a_pawn_that_is_now_off_the_map_begins_again_from_its_start(self) -> None:
        self.edit("scenario.yaml", "size: [12, 3]", "size: [3, 3]")
        done = self.resume()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("out-of-bounds", done.stderr)

    def test_a_save_that_fails_is_reported_and_leaves_the_last_one(self) -> None:
        source = (self.folder / "clerk.clp").read_text()
        hoard = "(defrule hoard => (loop-for-count (?n 5000) (assert (thing ?n))))"
        (self.folder / "clerk.clp").write_text(source + hoard)
        limited = 'trap "" XFSZ; ulimit -f 64; exec "$0" run . --fast --state=saved.db'
        done = execute(["sh", "-c", limited, os.environ["WITS"]], self.folder)
        self.assertEqual((done.returncode, done.stdout), (1, THE_REST))
        self.assertIn("wits: cannot save to 'saved.db'", done.stderr)
        self.assertEqual(self.resume().stdout, THE_REST)

    def run_with_facts(self, count: int) -> Path:
        rules, save = self.folder / f"a{count}.clp", self.folder / f"{count}.db"
        rules.write_text(
            f"(defrule hoard => (loop-for-count (?n {count}) (assert (thing ?n {'x' * 30}))))"
            "(defgoal count () (at-start)) (defplan count (for (count)) =>"
            " (loop-for-count (?n 1000000) (printout t ?n crlf) (wait 0.1)))"
        )
        command = [os.environ["WITS"], "run", str(rules), f"--state={save}", "--save-every=1"]
        wits = Talker(command, {})
        self.addCleanup(wits.kill)
        wits.expect("] 1")
        return save

    def test_only_a_large_game_needs_more_than_its_one_file(self) -> None:
        small, large = self.run_with_facts(10), self.run_with_facts(20_000)
        first = small.stat().st_mtime_ns
        eventually(lambda: small.stat().st_mtime_ns > first, "a second whole save")
        eventually(Path(f"{large}-changes").exists, "a save of changes")
        self.assertFalse(Path(f"{small}-changes").exists())

    def test_a_running_game_has_its_file_to_itself_and_saves_at_intervals_and_on_exit(self) -> None:
        rules = self.folder / "a.clp"
        rules.write_text(
            "(defgoal count () (at-start)) (defplan count (for (count)) =>"
            " (loop-for-count (?n 1000000) (printout t ?n crlf) (wait 0.01)))"
        )
        self.save = self.folder / "count.db"
        command = [os.environ["WITS"], "run", str(rules), f"--state={self.save}"]

        def next_count() -> int:
            return int(execute([*command, "--fast", "--for=0.01"], self.folder).stdout.split()[1])

        wits = Talker([*command, "--save-every=0.02"], {})
        self.addCleanup(wits.kill)
        wits.expect("[a]")
        self.assertIn("another run is using it", execute(command, self.folder).stderr)
        versions: set[int] = set()
        deadline = time.monotonic() + DEADLINE_SECONDS
        while len(versions) < 4 and time.monotonic() < deadline:
            versions.add(Path(f"{self.save}-changes").stat().st_mtime_ns)
            time.sleep(0.05)
        wits.kill()
        self.assertIn(next_count(), range(2, len(wits.lines) + 2))

        wits = Talker(command, {})
        self.addCleanup(wits.kill)
        wits.expect("[a]", 3)
        wits.process.send_signal(signal.SIGTERM)
        self.assertEqual(wits.wait(), 0)
        self.assertEqual(next_count(), int(wits.lines[-1].split()[1]) + 1)


if __name__ == "__main__":
    unittest.main()
