"""The village under docker-compose, with random kills and cuts. It must lose nothing, nor grow.

The deployment is what `wits compose` writes. Its NPCs also keep the counts of soak/*.clp.
"""

import argparse
import os
import random
import shutil
import sys
import time
import unittest
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import images
import yaml
from images import output_of
from project import Project
from soak_books import DAY_SECONDS, Books
from soak_memory import Gauge

from harness import ROOT
from scratch import scratch_folder
from servers import wait_until

PREFIX = "soak-"
SERVER = "prosody.xmpp"
NODES = ["watch", "folk", "stage", "services"]
# Each half of the run kills only two of the nodes, so that the others live long enough to leak.
SPARED = (["watch", "stage"], ["folk", "services"])
# With the time that it takes to notice and to log in again, that is under the nodes' patience.
LONGEST_OUTAGE_SECONDS = 12
LOSS_SECONDS = 50
ADDED_RULES = {"villager.clp": "books.clp", "wolf.clp": "cub.clp"}

parser = argparse.ArgumentParser(prog="./dev soak", description=__doc__)
parser.add_argument("minutes", type=float, nargs="?", default=30, help="of faults (default: 30)")
parser.add_argument("--seed", type=int, default=1, help="of the faults and of the village")
parser.add_argument("--no-compile", action="store_true", help="put $WITS itself into the image")
parser.add_argument("--save-every", help="for wits compose, to see what that loses")
parser.add_argument("--logs", type=Path, help="a file to keep the containers' output in")


def write_scenario(folder: Path) -> None:
    shutil.copytree(ROOT / "examples" / "village", folder)
    shutil.copytree(Path(__file__).with_name("soak"), folder, dirs_exist_ok=True)
    file = folder / "scenario.yaml"
    scenario = yaml.safe_load(file.read_text())
    for npc in scenario["npcs"].values():
        npc["kb"] = [npc["kb"], ADDED_RULES.get(npc["kb"], "answers.clp")]
    scenario["npcs"] |= {"auditor": {"kb": "auditor.clp"}, "rover": {"kb": "rover.clp", "count": 2}}
    scenario["nodes"]["watch"]["brains"].append("auditor")
    scenario["nodes"]["folk"]["brains"].append("rover")
    file.write_text(yaml.safe_dump(scenario, sort_keys=False))


class Soak(unittest.TestCase):
    options: argparse.Namespace

    def run(self, result: unittest.TestResult | None = None) -> unittest.TestResult | None:
        """After Ctrl-C too, the containers go."""
        try:
            return super().run(result)
        finally:
            self.doCleanups()

    def setUp(self) -> None:
        wits = Path(os.environ["WITS"]).resolve()
        images.build_for_real(PREFIX, wits if self.options.no_compile else None)
        folder = scratch_folder(self)
        write_scenario(folder / "village")
        command = [str(wits), "compose", str(folder / "village"), "-o", str(folder / "deployment")]
        if self.options.save_every:
            command.append(f"--save-every={self.options.save_every}")
        output_of(*command, f"--seed={self.options.seed}")
        self.project = Project(self, folder / "deployment", WITS_IMAGE_PREFIX=PREFIX)
        self.project.up()
        if self.options.logs:
            self.addCleanup(lambda: self.options.logs.write_text(self.project.logs()))
        self.dice = random.Random(self.options.seed)
        self.faults: Counter[str] = Counter()
        self.gauge = Gauge({name: self.project.containers[name] for name in NODES})
        self.began = time.monotonic()

    def say(self, news: str) -> None:
        print(f"{(time.monotonic() - self.began) / 60:5.1f} min  {news}", flush=True)

    def pass_time(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.gauge.read()
        time.sleep(max(0, end - time.monotonic()))

    def kill(self, victims: list[str], seconds: float) -> None:
        containers = [self.project.containers[name] for name in victims]
        output_of("docker", "kill", *containers)
        self.pass_time(seconds)
        output_of("docker", "start", *containers)

    def cut(self, victims: list[str], seconds: float) -> None:
        network = f"{self.project.name}_default"
        for name in victims:
            output_of("docker", "network", "disconnect", network, self.project.containers[name])
        self.pass_time(seconds)
        for name in victims:
            container = self.project.containers[name]
            output_of("docker", "network", "connect", f"--alias={name}", network, container)

    def read_books(self) -> Books:
        return Books({name: self.project.log(name) for name in NODES})

    def await_books(self, is_there: Callable[[Books], bool], what: str, seconds: float) -> Books:
        try:
            wait_until(lambda: is_there(self.read_books()), what, seconds, 2)
        except TimeoutError:
            with self.subTest(what):
                self.fail(f"{seconds} s have passed without {what}")
        return self.read_books()

    def await_audit(self, count: int = 1) -> Books:
        """Several, so that the last has begun after this call."""
        last = max(self.read_books().audits, default=0)
        return self.await_books(
            lambda books: max(books.audits, default=0) >= last + count, "an audit", 300
        )

    def do_harm(self, spared: list[str], until: float) -> None:
        while time.monotonic() < until:
            harm = self.dice.choice((self.kill, self.kill, self.cut))
            exposed = [name for name in (*NODES, SERVER) if harm == self.cut or name not in spared]
            victims = self.dice.sample(exposed, self.dice.choice((1, 1, 1, 2)))
            seconds = self.dice.uniform(0, LONGEST_OUTAGE_SECONDS)
            self.say(f"{harm.__name__} {' and '.join(victims)} for {seconds:.1f} s")
            self.faults.update(f"{harm.__name__} {name}" for name in victims)
            harm(victims, seconds)
            self.await_audit()
            self.pass_time(self.dice.uniform(0, 6))

    def judge(self, findings: dict[str, tuple[bool, str]]) -> None:
        for claim, (holds, figures) in findings.items():
            self.say(f"{'ok    ' if holds else 'FAILED'} {claim}: {figures}")
            with self.subTest(claim):
                self.assertTrue(holds, figures)

    def outlast_losses(self) -> None:
        """A node that is away for longer is lost, with its mail. Life must still go on."""
        for name in NODES:
            self.say(f"kill {name} for {LOSS_SECONDS} s")
            self.kill([name], LOSS_SECONDS)
            since = max(self.await_audit(2).audits)
        books = self.await_books(
            lambda books: books.time_since(since) > 1.25 * DAY_SECONDS, "a day", 3 * DAY_SECONDS
        )
        self.judge(books.judge_life(since, "after each node has been lost"))

    def test_the_village_outlasts_kills_and_cuts(self) -> None:
        self.await_audit()
        start = time.monotonic()
        for half, spared in enumerate(SPARED, 1):
            self.do_harm(spared, start + half * self.options.minutes * 30)
        self.say(", ".join(f"{what} x{count}" for what, count in sorted(self.faults.items())))
        self.await_audit(2)
        books = self.await_books(Books.is_market_closed, "the market's closing", DAY_SECONDS)
        self.judge(books.judge_conservation())
        self.judge(books.judge_life(min(books.audits), "under kills and cuts"))
        self.judge(self.gauge.judge())
        self.outlast_losses()
        self.project.compose("stop")
        statuses = [self.project.inspect(name)["State"]["ExitCode"] for name in NODES]
        self.judge({"every node stops cleanly": (not any(statuses), f"with statuses {statuses}")})


if __name__ == "__main__":
    Soak.options = parser.parse_args()
    unittest.main(argv=sys.argv[:1])
