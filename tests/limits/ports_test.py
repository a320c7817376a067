"""The limits of the inspector and of an engine's backlog, reached and passed under a cap."""

# Presets: release

import json
import socket
import threading
import unittest

from capped import GIB, KIB, MIB, Cap

from harness import execute
from inspector.inspected import Inspected
from scratch import scratch_folder
from talker import DEADLINE_SECONDS, Talker
from waiting import eventually

CAP = Cap(20, 512 * MIB)


class CappedRun(Inspected):
    def __init__(self, *arguments: str) -> None:
        Talker.__init__(self, [*CAP.command(), *arguments, "--workers=1"], {})


class PortsTest(unittest.TestCase):
    def start(self, rules: str, *options: str) -> Inspected:
        path = scratch_folder(self) / "a.clp"
        path.write_text(rules)
        run = CappedRun("run", str(path), *options)
        self.addCleanup(run.kill)
        return run

    def test_a_request_takes_1_mib_and_32_questions(self) -> None:
        run = self.start("(defgoal g ())", "--inspect=0")
        for questions, size, status in (32, MIB, 200), (32, MIB + 1, 413), (33, 0, 400):
            body = json.dumps({"questions": [{"ask": "status"}] * questions}).ljust(size)
            self.assertEqual(run.request("POST", "/ask", body.encode())[0], status)

    def test_there_are_100_breakpoints(self) -> None:
        run = self.start("(defgoal g ())", "--inspect=0")
        answers = [run.ask("break", name=f"g{number}") for number in range(101)]
        self.assertEqual([at for at, each in enumerate(answers) if "refused" in each], [100])

    def test_history_is_the_latest_128_mib(self) -> None:
        """A belief is recorded as it comes and as it goes, so this is 1 MiB a game second."""
        rules = f"""
            (defgoal churn (?seconds))
            (defplan churn (for (churn ?seconds)) =>
              (bind ?text (format nil "%{512 * KIB}d" 0))
              (loop-for-count ?seconds (retract (assert (diary ?text))) (wait 1))
              (printout t "churned " ?seconds crlf))"""
        run = self.start(rules, "--inspect=0", "--fast")
        eventually(lambda: "refused" not in run.ask("doing", npc="a"), "the first turn")
        for seconds, kept in (120, 120), (600, 128):
            run.evaluate("a", f"(adopt (churn {seconds}))")
            run.expect(f"churned {seconds}")
            status = run.ask("status")
            self.assertAlmostEqual(status["time"] - status.get("since", 0), kept, delta=2)

    def test_a_trace_past_2_gib_is_refused_unread(self) -> None:
        folder = scratch_folder(self)
        for size, complaint in (2 * GIB, "trace.jsonl:1:"), (2 * GIB + 1, "it is over 2 GiB"):
            with (folder / "trace.jsonl").open("wb") as trace:
                trace.write(b"no event\n")
                trace.truncate(size)
            self.assertIn(
                complaint, execute([*CAP.command(), "replay", "trace.jsonl"], folder).stderr
            )

    def test_an_engine_that_does_not_read_is_not_read_either_and_loses_nothing(self) -> None:
        run = self.start("(defgoal g ())", "--tcp=0")
        port = int(run.expect("127.0.0.1:").rpartition(":")[2])
        frame = json.dumps({"results": list(range(100))}).ljust(8 * KIB - 1).encode() + b"\n"
        frames, sent = 128 * MIB // len(frame), [0]
        with socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS) as engine:

            def send() -> None:
                engine.sendall(b'{"hello": 1}\n')
                for sent[0] in range(1, frames + 1):
                    engine.sendall(frame)

            sender = threading.Thread(target=send)
            sender.start()
            eventually(lambda: sent[0] * len(frame) > 64 * MIB, "both backlogs to fill")
            before = -1
            while sent[0] != before:
                before = sent[0]
                sender.join(0.3)
            self.assertLess(sent[0], frames)
            with engine.makefile("rb") as answers:
                answers.readline()
                self.assertTrue(all(b"errors" in answers.readline() for _ in range(frames)))
            sender.join()


if __name__ == "__main__":
    unittest.main()
