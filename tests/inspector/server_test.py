"""Who may use the inspector's port, and `wits repl` and `wits replay`."""

import json
import os
import subprocess
import unittest
from urllib.parse import urlsplit

from inspected import GUARD, JSON, WITS, InspectorTest

from harness import execute
from talker import DEADLINE_SECONDS

STATUS = b'{"questions": [{"ask": "status"}]}'


def repl(*arguments: str, typed: str = "", **variables: str) -> tuple[int, str]:
    done = subprocess.run(
        [WITS, "repl", *arguments],
        input=typed,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=DEADLINE_SECONDS,
        check=False,
    )
    return done.returncode, done.stdout


class AccessTest(InspectorTest):
    def test_only_its_own_page_may_ask(self) -> None:
        run = self.start_paused()
        own = urlsplit(run.url).netloc
        self.assertRegex(run.url, r"^http://127\.0\.0\.1:\d+/$")
        for headers, wanted in [
            ({"Origin": f"http://{own}"}, 200),
            ({"Host": "localhost:8080", "Origin": "http://localhost:8080"}, 200),
            ({"Host": "[::1]:8080"}, 200),
            ({"Origin": "http://other.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "other.example", "Origin": "http://other.example"}, 403),
            ({"Host": "127.0.0.1.other.example"}, 403),
            ({"Host": "localhost.other.example"}, 403),
            ({"Host": "["}, 403),
            ({"Content-Type": "text/plain"}, 415),
        ]:
            self.assertEqual(
                run.request("POST", "/ask", STATUS, JSON | headers)[0], wanted, headers
            )
        self.assertEqual(run.request("GET", "/", headers={"Host": "other.example"})[0], 403)

    def test_bad_requests_are_refused(self) -> None:
        run = self.start_paused()
        many = json.dumps({"questions": [{"ask": "status"}] * 33}).encode()
        for body in [b"", b"[", b"{}", b'{"questions": [1]}', b"[" * 1000, many]:
            self.assertEqual(run.request("POST", "/ask", body)[0], 400, body)
        self.assertEqual(run.request("POST", "/ask", b" " * 2**20 + STATUS)[0], 413)
        self.assertEqual(run.request("GET", "/../CMakeLists.txt")[0], 404)
        self.assertEqual(run.request("PUT", "/ask", STATUS)[0], 405)
        for name in [
            "nonsense",
            "mind",
            "events",
            "activity",
            "decisions",
            "speed",
            "find",
            "tune",
        ]:
            for odd in (-1e300, 1e300, "\0", [1], None):
                run.ask(
                    name, **dict.fromkeys(["at", "most", "from", "until", "value", "text"], odd)
                )

    def test_any_other_address_needs_a_token(self) -> None:
        run = self.start("run", self.write("guard.clp", GUARD), "--inspect", "0.0.0.0:0")
        token = run.url.split("#token=")[1]
        self.assertRegex(token, "^[0-9a-f]{32}$")
        for given, wanted in [("", 401), (token[:-1], 401), (token + "0", 401), (token, 200)]:
            headers = JSON | {"Authorization": f"Bearer {given}", "Host": "game.example"}
            self.assertEqual(run.request("POST", "/ask", STATUS, headers)[0], wanted)
        self.assertEqual(repl(run.url, typed="npcs gu")[0], 0)
        status, said = repl(urlsplit(run.url).netloc)
        self.assertEqual((status, "the token is missing or wrong" in said), (2, True))

    def test_a_given_token_is_not_printed(self) -> None:
        rules = self.write("guard.clp", GUARD)
        run = self.start("run", rules, "--inspect", "0", WITS_INSPECT_TOKEN="sesame")
        self.assertNotIn("sesame", run.url)
        self.assertEqual(run.request("POST", "/ask", STATUS)[0], 401)
        self.assertEqual(repl(run.url, WITS_INSPECT_TOKEN="sesame"), (0, ""))

    def test_a_port_that_is_taken_is_bad_input(self) -> None:
        port = urlsplit(self.start_paused().url).port
        done = execute([WITS, "run", "guard.clp", "--inspect", str(port)], self.folder)
        said = f"wits: the inspector cannot listen on {port}: address already in use\n"
        self.assertEqual((done.returncode, done.stderr), (2, said))


class ReplTest(InspectorTest):
    def test_a_session(self) -> None:
        run = self.start_paused()
        typed = """
            npcs
            npc guard
            (assert (noise (at gate) ; a comment (
                           (loudness 7))
                    (torch (fuel 2)))
            (printout t "é)" crlf)
            beliefs (torch (fuel
            find (noise (at ?at)) (torch (fuel ?fuel&:(< ?fuel 3)))
            find (not (torch))
            why
            tune bravery 0.75
            dna
            status
            quit
            status
        """
        path = self.folder / "guard.clp"
        said = f"""\
guard  (rest 2)
<Fact-2>
é)
(torch (fuel 2))  from inspector, 0.0 s old
?at = gate, ?fuel = 2
no
(patrol)  active, score 1
  plan walk-the-wall  {path}:7
    walk-the-wall: chosen
  plan stand-still  {path}:11
    stand-still: chosen
(investigate gate)  blocked, layer 1, score 7
    take-the-torch: line 16 fails: (test (> ?fuel 3)) with ?place = gate, ?fuel = 2
    go-in-the-dark: line 21 fails: (test (> (dna bravery) 0.5)) with ?place = gate
rationality 1
focus 1
learning 0
bravery 0.75
paused at 0.0 s
"""
        self.assertEqual(repl(run.url, typed=typed), (0, said))
        run.expect("creeps to the gate")

    def test_slips(self) -> None:
        run = self.start_paused()
        slips = {
            "goals": "choose one with npc NAME",
            "npc gard": "there is no NPC 'gard'",
            "npc guard\nbelifs": "did you mean 'beliefs'?",
            "tune bravery": "write tune TRAIT VALUE",
            "find (torch (fule ?))": "did you mean 'fuel'?",
            "find (test (score a 1))": "calls score",
            "find (test (/ 1 0))": "zero",
        }
        status, said = repl(run.url, typed="\n".join(slips))
        self.assertEqual((status, len(said.splitlines())), (1, len(slips)), said)
        for line, advice in zip(said.splitlines(), slips.values(), strict=True):
            self.assertIn(advice, line)
        run.stop()
        status, said = repl(run.url)
        self.assertEqual((status, "connection refused" in said), (2, True))


class ReplayTest(InspectorTest):
    def record(self) -> str:
        self.write("guard.clp", GUARD + "(deffacts start (torch (fuel 1)))")
        execute([WITS, "run", "guard.clp", "--fast", "--for", "9", "--trace", "t"], self.folder)
        return (self.folder / "t").read_text()

    def test_a_trace_answers_for_any_moment(self) -> None:
        secret = str(self.write("secret.txt", "secret"))
        later = json.dumps({"time": 3, "event": "new-sort"})
        stray = json.dumps(
            {"time": 1, "who": "old", "event": "print", "what": "hi", "file": secret}
        )
        mangled = f"\ufeff{self.record()}{later}\n\n{stray}\n".replace("\n", "\r\n") + '{"time": 1'
        run = self.start("replay", self.write("mangled", mangled))
        run.expect("warning: the last line is unfinished")
        self.assertEqual(run.ask("status")["time"], 8)
        [held] = run.ask("decisions", npc="guard", at=5)["held"]
        self.assertEqual(
            [(each["time"], each["what"]) for each in held["choices"]],
            [(4, "walk-the-wall"), (4, "stand-still")],
        )
        self.assertEqual(
            run.ask("beliefs", npc="guard", at=5)["beliefs"],
            [{"text": "(torch (fuel 1))", "source": "self", "age": 5}],
        )
        events = run.ask("events", kinds="print score", at=2)["events"]
        self.assertEqual([each["what"] for each in events], ["hi", "rounds"])
        self.assertEqual([each["kind"] for each in run.ask("roster")["kinds"]], ["guard", ""])
        self.assertEqual(run.ask("source", file=secret), {})
        self.assertIn("replay", run.ask("eval", npc="guard", text="1")["refused"])

    def test_what_is_no_trace_is_bad_input(self) -> None:
        first = self.record().split("\n")[0]
        self.write("broken", f"{first}\n[1]\n{first}\n")
        self.write("empty", "")
        with (self.folder / "huge").open("wb") as huge:
            huge.truncate(2**31 + 1)
        for name, said in [
            ("broken", "broken:2:1: this line is not an event"),
            ("guard.clp", "guard.clp:1:1: this line is not an event"),
            ("empty", "empty: it holds no events"),
            ("huge", "huge: it is over 2 GiB"),
            ("absent", "absent: cannot read it"),
        ]:
            done = execute([WITS, "replay", name], self.folder)
            self.assertEqual((done.returncode, done.stderr[: len(said)]), (2, said))


if __name__ == "__main__":
    unittest.main()
