"""A wits with an inspector, and the questions that its page would ask."""

import json
import os
import signal
import unittest
from collections.abc import Mapping
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scratch import scratch_folder
from talker import DEADLINE_SECONDS, Talker
from waiting import eventually

WITS = os.environ["WITS"]
JSON = {"Content-Type": "application/json"}

Answer = dict[str, Any]

# A guard patrols, and investigates each noise if it has a torch or is brave enough.
GUARD = """\
(deftrait bravery (default 0.2) (range 0 1))
(defbelief noise (slot at) (slot loudness) (key at) (public))
(defbelief torch (slot fuel) (key))
(defgoal patrol () (at-start) (repeat))
(defplan walk-the-wall (for (patrol))
  =>
  (achieve (rest 2))
  (score rounds 1))
(defplan stand-still (for (rest ?seconds))
  =>
  (wait ?seconds))
(defgoal investigate (?place)
  (when (noise (at ?place) (loudness ?loudness))) (desirability ?loudness) (layer 1))
(defplan take-the-torch (for (investigate ?place))
  (torch (fuel ?fuel))
  (test (> ?fuel 3))
  =>
  (printout t "lights the " ?place crlf)
  (wait 1000))
(defplan go-in-the-dark (for (investigate ?place)) (cost 4)
  (test (> (dna bravery) 0.5))
  =>
  (printout t "creeps to the " ?place crlf)
  (wait 1000))
"""


class Inspected(Talker):
    def __init__(self, *arguments: str | Path, **variables: str) -> None:
        super().__init__([WITS, *arguments], variables)

    @property
    def url(self) -> str:
        given = self.expect("the inspector is at ").split()[-1]
        return given.replace("0.0.0.0", "127.0.0.1")

    def request(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] = JSON
    ) -> tuple[int, bytes]:
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=DEADLINE_SECONDS)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask_each(self, name: str, /, **slots: object) -> dict[str, Answer | None]:
        """Each node's answer, by its name."""
        body = json.dumps({"questions": [{"ask": name, **slots}]}).encode()
        status, reply = self.request("POST", "/ask", body)
        assert status == 200, reply
        return {each["node"]: each.get("answers", [None])[0] for each in json.loads(reply)["nodes"]}

    def ask(self, name: str, /, **slots: object) -> Answer:
        answers = self.ask_each(name, **slots).values()
        return {key: value for answer in answers for key, value in (answer or {}).items()}

    def scene(self, part: str, **when: float) -> Any:
        return self.ask("scene", part=part, **when).get(part)

    def evaluate(self, npc: str, text: str) -> Answer:
        answer = self.ask("eval", npc=npc, text=text)
        assert "value" in answer or ("printed" in answer and "refused" not in answer), answer
        return answer

    def await_time(self, seconds: float) -> None:
        eventually(lambda: self.ask("status").get("time", 0) >= seconds, f"{seconds} s")

    def await_stop(self) -> Answer:
        return eventually(
            lambda: ("stopper" in (now := self.ask("status")) and now) or None, "a stop"
        )

    def stop(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return self.wait()


class InspectorTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits é ")

    def write(self, name: str, content: str) -> Path:
        (self.folder / name).write_text(content, "utf-8")
        return self.folder / name

    def start(self, *arguments: str | Path, **variables: str) -> Inspected:
        """It must end cleanly, which is when the sanitizers speak."""
        run = Inspected(*arguments, **variables)
        self.addCleanup(run.kill)
        self.addCleanup(lambda: self.assertEqual(run.stop(), 0, run.lines[-40:]))
        return run

    def start_paused(self, rules: str = GUARD, *options: str | Path) -> Inspected:
        """One NPC, called guard, that has had its first turn."""
        path = self.write("guard.clp", rules)
        run = self.start("run", path, "--inspect", "0", "--paused", *options)
        eventually(lambda: "refused" not in run.ask("doing", npc="guard"), "the first turn")
        return run
