"""What the command does with files, pipes and signals, which a .case file cannot show."""

# Presets: asan tsan

import json
import os
import signal
import subprocess
import unittest
from pathlib import Path
from typing import Any

from scratch import scratch_folder

WITS = Path(os.environ["WITS"]).resolve()
TIME_LIMIT_SECONDS = 120


def plan(steps: str) -> str:
    return f"(defgoal main () (at-start))\n(defplan main (for (main)) =>\n  {steps})\n"


HELLO = plan('(printout t "hello" crlf)')
CHATTER = plan('(while TRUE do (printout t "hello" crlf) (wait 1))')


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self)

    def start(self, rules: str, arguments: str, stdout: int) -> "subprocess.Popen[bytes]":
        (self.folder / "a.clp").write_text(rules, "utf-8")
        process = subprocess.Popen(
            [WITS, *arguments.split()], cwd=self.folder, stdout=stdout, stderr=subprocess.PIPE
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process: "subprocess.Popen[bytes]", status: int) -> tuple[bytes, str]:
        stdout, stderr = process.communicate(timeout=TIME_LIMIT_SECONDS)
        self.assertEqual(process.returncode, status, stderr)
        return stdout, stderr.decode()

    def wits(self, rules: str, arguments: str, status: int = 0) -> tuple[bytes, str]:
        return self.finish(self.start(rules, arguments, subprocess.PIPE), status)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def stats(self) -> Any:
        return json.loads(self.read("stats"))

    def trace(self, kind: str) -> list[Any]:
        events = [json.loads(line) for line in self.read("trace").split("\n")[:-1]]
        return [event for event in events if event["event"] == kind]

    def test_version(self) -> None:
        self.assertRegex(self.wits("", "--version")[0], rb"\Awits \d+\.\d+\.\d+\n\Z")

    def test_stats_replace_an_old_file_and_total_the_scores(self) -> None:
        (self.folder / "stats").write_text("old " * 10000)
        steps = "(score gold 1.5) (wait 2.5) (score gold 1.5) (score debt -0.25)"
        self.wits(plan(steps), "run a.clp --fast --seed 7 --stats stats")
        stats = self.stats()
        self.assertEqual(repr(stats["scores"]), "{'debt': -0.25, 'gold': 3}")
        self.assertEqual((stats["game_seconds"], stats["seed"]), (2.5, 7))
        self.assertEqual((stats["ended_by"], stats["counters"]["goal-succeeded"]), ("idle", 1))
        for figure in ("wall_seconds", "cpu_seconds", "peak_memory_bytes"):
            self.assertGreater(stats[figure], 0)

    def test_the_trace_holds_any_text(self) -> None:
        steps = r'(wait 1) (printout t "\"é\\" tab (format nil "%.1s" "é") crlf)'
        self.wits(plan(steps), "run a.clp --fast --trace trace")
        (printed,) = self.trace("print")
        self.assertEqual((printed["time"], printed["who"]), (1, "a"))
        self.assertEqual(printed["what"], '"é\\\t\ufffd')
        self.assertEqual(self.trace("plan-chosen")[0]["file"], "a.clp")

    def test_one_seed_gives_one_output_and_trace_for_any_workers(self) -> None:
        (self.folder / "s.yaml").write_text("npcs: {n: {count: 3000, kb: a.clp}}")
        rules = plan("(wait (random 1 3)) (printout t (random) crlf)")

        def outputs(options: str) -> int:
            stdout, _ = self.wits(rules, f"run s.yaml --fast --trace trace {options}")
            return hash((stdout, self.read("trace")))

        self.assertEqual(outputs("--workers 1"), outputs("--workers 4"))
        self.assertNotEqual(outputs("--workers 1"), outputs("--workers 1 --seed 2"))

    def test_a_signal_leaves_complete_reports(self) -> None:
        sleeper = plan('(printout t "hello" crlf) (wait 100000)')
        runs = (signal.SIGINT, sleeper, ""), (signal.SIGTERM, CHATTER, "--fast")
        for number, rules, pace in runs:
            with self.subTest(number.name):
                arguments = f"run a.clp {pace} --trace trace --stats stats"
                process = self.start(rules, arguments, subprocess.PIPE)
                assert process.stdout
                self.assertEqual(process.stdout.readline(), b"[a] hello\n")
                process.send_signal(number)
                self.finish(process, 0)
                self.assertEqual(self.stats()["ended_by"], "signal")
                self.assertEqual(len(self.trace("print")), self.stats()["counters"]["print"])

    def test_a_closed_pipe_ends_the_run_quietly(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        process = self.start(CHATTER, "run a.clp --stats stats", writer)
        os.close(writer)
        self.assertEqual(self.finish(process, 0)[1], "")
        self.assertEqual(self.stats()["ended_by"], "output")

    def test_a_non_blocking_pipe_loses_nothing(self) -> None:
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        process = self.start(CHATTER, "run a.clp --fast --for 49999", writer)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            self.assertEqual(len(pipe.read()), len(b"[a] hello\n") * 50000)
        self.finish(process, 0)

    def test_a_full_disk_is_reported(self) -> None:
        for rules, option in (CHATTER, "--trace"), (HELLO, "--stats"):
            _, stderr = self.wits(rules, f"run a.clp --fast {option} /dev/full", 1)
            self.assertIn(f"the {option} file '/dev/full' is incomplete: no space", stderr)
        with Path("/dev/full").open("wb") as full:
            _, stderr = self.finish(self.start(CHATTER, "run a.clp --fast", full.fileno()), 1)
        self.assertIn("cannot write to stdout: no space", stderr)

    def test_a_bad_report_file_is_refused_and_nothing_is_lost(self) -> None:
        kept = {"village": "npcs: {n: {kb: a.clp}}", "b.clp": HELLO, "trace": "earlier"}
        for name, content in kept.items():
            (self.folder / name).write_text(content)
        (self.folder / "link").symlink_to("a.clp")
        for stats in "village", "link", "b.clp", "./trace", "absent/stats", ".":
            with self.subTest(stats):
                stdout, stderr = self.wits(HELLO, f"run village --trace trace --stats {stats}", 2)
                self.assertIn(f"cannot write --stats to '{stats}'", stderr)
                self.assertEqual(stdout, b"")
                self.assertEqual({name: self.read(name) for name in kept}, kept)
                self.assertEqual(self.read("a.clp"), HELLO)


if __name__ == "__main__":
    unittest.main()
