"""Each point of `wits conform` fails for an adapter with that fault, and for no other."""

import os
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WITS = Path(os.environ["WITS"]).resolve()
HERE = Path(__file__).resolve().parent
GAME = (sys.executable, "-IS", str(HERE / "sloppy_game.py"))
TIME_LIMIT_SECONDS = 300

# Each game has several faults, and for each: the point that fails, and part of what it says.
GAMES: tuple[dict[str, tuple[str, str]], ...] = (
    {},
    {
        "wrong-token": ("hello", '"token" is not that of'),
        "no-reason": ("results", 'got    {"id":11,"ok":false}'),
        "no-eta": ("estimates", 'wanted {"id":40,"eta":0.25}'),
        "cancels-last": ("cancel", '"add":"cancelled"'),
        "small-batches": ("batching", "came in 40 frames"),
        "time-wraps": ("clock", '"time" went back'),
    },
    {
        "skill-missing": ("hello", '"actions" lacks "echo"'),
        "drops-false": ("values", 'wanted {"id":21,"ok":true,"value":false}'),
        "percepts-lag": ("percepts", "the result came in an earlier frame"),
        "cancels-the-ended": ("late-cancel", "nothing called for the percept"),
        "decodes-pieces": ("big-answer", 'wanted {"id":130'),
        "time-stands": ("clock", "never advanced"),
        "keeps-running": ("reconnect", '"tag":"cut off"'),
    },
    {
        "forgets-npc": ("welcome", "tester-2"),
        "no-despawn": ("spawn", '"add":"vanished"'),
        "blocks": ("slow-node", "stood still"),
        "double-results": ("one-result", "the action 10 was ended twice"),
        "pose-of-nobody": ("frames", 'it needs "npc" or "object"'),
    },
    {
        "32-bit-ids": ("big-ids one-result", "705032705"),
        "nan": ("non-finite frames", "NaN"),
        "hides-errors": ("errors", '"add":"complaint"'),
        "strict": ("unknown-keys", 'wanted {"id":110'),
        "drops-while-waiting": ("slow-node", '"n":10'),
    },
    {
        "empty-object-as-array": ("percepts frames", '"slots" must be an object'),
        "stale-results": ("reconnect one-result", "a result from the old connection"),
    },
)


def conform(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [WITS, "conform", *arguments],
        capture_output=True,
        encoding="utf-8",
        timeout=TIME_LIMIT_SECONDS,
        check=False,
    )


def marked(mark: str, report: str) -> list[str]:
    return re.findall(rf"^{mark} +(\S+)$", report, re.MULTILINE)


class FaultsTest(unittest.TestCase):
    def test_each_fault_fails_its_own_point(self) -> None:
        with ThreadPoolExecutor(len(GAMES)) as pool:
            runs = list(pool.map(lambda faults: conform("--", *GAME, *faults), GAMES))
        failed = set()
        for faults, run in zip(GAMES, runs, strict=True):
            with self.subTest(faults=list(faults)):
                points = {point for names, _ in faults.values() for point in names.split()}
                self.assertEqual(set(marked("FAIL", run.stdout)), points, run.stdout + run.stderr)
                self.assertEqual(run.returncode, 1 if faults else 0, run.stderr)
                self.assertIn(f" {len(points)} failed, 0 not checked", run.stdout)
                for _, words in faults.values():
                    self.assertIn(words, run.stdout)
                failed |= points
        every_point = marked("ok", runs[0].stdout)
        self.assertEqual(failed, set(every_point))
        page = (
            (HERE.parents[1] / "docs" / "conform.md").read_text("utf-8").split("## The points")[1]
        )
        self.assertEqual(re.findall(r"^\| `(\S+)` \|", page, re.MULTILINE), every_point)

    def test_a_crash_fails_one_point_and_leaves_the_rest_unchecked(self) -> None:
        run = conform("--", *GAME, "crashes")
        self.assertEqual((run.returncode, marked("FAIL", run.stdout)), (1, ["unknown-keys"]))
        self.assertIn("reconnect", marked("-", run.stdout))

    def test_a_game_that_ends_at_once_fails_hello(self) -> None:
        run = conform("--zmq", "0", "--", sys.executable, "-c", "raise SystemExit(4)")
        self.assertEqual((run.returncode, marked("FAIL", run.stdout)), (1, ["hello"]))
        self.assertIn("the game ended with status 4", run.stdout)
        self.assertEqual(marked("ok", run.stdout), [])

    def test_it_waits_for_a_game_that_someone_else_starts(self) -> None:
        pipe = subprocess.PIPE
        with subprocess.Popen([WITS, "conform"], stdout=pipe, stderr=pipe, text=True) as judge:
            self.addCleanup(judge.kill)
            assert judge.stderr
            address = judge.stderr.readline().removeprefix("wits: listening on tcp ").strip()
            environment = os.environ | {"WITS_ADDRESS": address}
            subprocess.run(GAME, env=environment, timeout=TIME_LIMIT_SECONDS, check=True)
            report, _ = judge.communicate(timeout=TIME_LIMIT_SECONDS)
        self.assertEqual(judge.returncode, 0, report)

    def test_what_cannot_run_is_bad_input(self) -> None:
        for arguments, words in (
            (["--", "./no such game"], "cannot start ./no such game: no such file"),
            (["--tcp", "127.0.0.1:99999"], "99999"),
            (["--tcp", "0", "--zmq", "0"], "one transport at a time"),
        ):
            with self.subTest(arguments=arguments):
                run = conform(*arguments)
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn(words, run.stderr)


if __name__ == "__main__":
    unittest.main()
