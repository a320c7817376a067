#!/usr/bin/env python3
# Presets: release
"""An NPC that keeps ever more is stopped or refused under a cap, and its twin is unharmed."""

import re
import sys
from dataclasses import dataclass, field, replace

from capped import GIB, MIB, Cap, Job, each, expect, plan, run, scenario

from harness import Failure, run_all

LOWERED = "limits: {memory: 16}"
# Of some 32 KiB each, and different for each ?i.
TEXT, LIST = "(str-cat ?i ?*text*)", "(create$ ?i ?*list*)"
STUFF = f'(defglobal ?*text* = "{"x" * 32768}" ?*list* = (create$ {each("#", 2048)}))\n'
NOTE = "(defbelief note (slot of) (public)) (defevent ping (public))"
LISTENER = (
    '(defrule lost (undelivered (reason ?why)) => (printout t undelivered " " ?why crlf) (despawn))'
    "(defrule pinged (ping) => (printout t pinged crlf))"
)


def for_ever(steps: str) -> str:
    return f"(loop-for-count (?i 1000000000) {steps} (wait 0.001))"


@dataclass(frozen=True)
class Hoard:
    title: str
    steps: str  # of a-1, on line 3 of a.clp
    outcome: tuple[str, ...]
    constructs: str = ""  # on line 1
    twin: str = ""
    limits: str = LOWERED
    cap: Cap = field(default_factory=Cap)
    count: int = 2
    stops: int = 1

    def job(self, workers: int) -> Job:
        either = f"(if (= (index) 1) then {self.steps} else {self.twin} (wait 100000))"
        files = [("a.clp", f'(use "stuff.clp") {self.constructs}\n{plan(either)}')]
        content = f"npcs: {{a: {{kb: a.clp, count: {self.count}}}}}\n{self.limits}"
        made = scenario(content, [*files, ("stuff.clp", STUFF)])
        return replace(made, arguments=f"run scenario.yaml --fast --workers {workers}")

    def check(self) -> None:
        output = run(self.job(1), self.cap)
        for piece in (*self.outcome, "[a-2] done"):
            expect(piece, output, "beside a hoarder")
        if output.count("is stopped") != self.stops:
            raise Failure(f"{self.stops} should have been stopped:\n{output[-600:]}")
        if self.count > 2 and run(self.job(2), self.cap) != output:
            raise Failure("the output depends on the number of workers")


def stopped(title: str, steps: str, line: int, held_in: str, constructs: str = "") -> Hoard:
    report = "[a-1] this NPC is stopped: it keeps over 16 MiB, the limit 'memory', with "
    return Hoard(title, steps, (f"a.clp:{line}:", report, f"MiB in {held_in}"), constructs)


def refused(title: str, steps: str, *outcome: str, constructs: str = "", twin: str = "") -> Hoard:
    return Hoard(title, steps, outcome, NOTE + LISTENER + constructs, twin, stops=0)


def churned(title: str, steps: str, constructs: str = "") -> Hoard:
    """It goes through ten times the limit."""
    loop = f"(loop-for-count (?i 5000) {steps} (wait 0.001))"
    return Hoard(title, loop, ("[a-1] done",), constructs, stops=0)


LONG_FACTS = stopped("long facts", for_ever(f"(assert (diary {TEXT}))"), 3, "facts of diary")
PAIRS = "(defgoal g (?a ?b) (when (n ?a) (n ?b) (not (m ?a))) (achieved (n ?a)))"
HOLD = "(defgoal hold (?x)) (defplan hold (for (hold ?x)) => (wait 1000000))"
THING = "(defclass thing (is-a USER) (slot v))"
OVERLOADED = "[a-1] undelivered overloaded"

HOARDS = [
    LONG_FACTS,
    replace(
        LONG_FACTS,
        title="long facts, by default",
        outcome=("[a-1] this NPC is stopped: it keeps over 512 MiB",),
        limits="",
        cap=Cap(20, GIB),
    ),
    replace(LONG_FACTS, title="long facts, in a crowd", count=600, twin="(assert (n 1))"),
    replace(
        LONG_FACTS,
        title="long facts, beside one that churns",
        twin=f"(loop-for-count (?i 2000) (bind ?x {TEXT}) (wait 0.001))",
    ),
    stopped("long lists", for_ever(f"(assert (diary {LIST}))"), 3, "facts of diary"),
    stopped(
        "a global",
        for_ever(f"(bind ?*all* (create$ ?*all* {TEXT}))"),
        1,
        "the global all",
        "(defglobal ?*all* = (create$))",
    ),
    stopped(
        "a variable",
        "(bind ?all (create$))" + for_ever(f"(bind ?all (create$ ?all {TEXT}))"),
        3,
        "the plan go",
    ),
    stopped(
        "a chain of retracted facts",
        "(bind ?f nil)" + for_ever(f"(bind ?f (assert (link ?f {TEXT}))) (retract ?f)"),
        3,
        "the plan go",
    ),
    stopped("arguments of goals", for_ever(f"(adopt (hold {TEXT}))"), 1, "goals of hold", HOLD),
    stopped(
        "arguments of subgoals",
        "(achieve (down 0 x))",
        1,
        "the plan down",
        "(defplan down (for (down ?i ?)) => (wait 0.001)"
        f" (achieve (down (+ ?i 1) {TEXT})) (+ 1 1))",
    ),
    stopped(
        "partial matches",
        for_ever("(assert (n ?i))"),
        1,
        "matches of the rule r",
        "(defrule r (n ?a) (n ?b) (not (m ?a)) (never) =>)",
    ),
    stopped("matches of a when", for_ever("(assert (n ?i))"), 1, "goals of g", PAIRS),
    stopped("instances", for_ever(f"(make-instance of thing (v {TEXT}))"), 3, "instances", THING),
    stopped(
        "built rules",
        for_ever(f'(build (str-cat "(defrule r" ?i " (n " {TEXT} ") =>)"))'),
        3,
        "instances and what it has built",
    ),
    stopped(
        "templates that wait in the space",
        for_ever("(adopt (await ?i))"),
        1,
        "the plan await",
        f"(defgoal await (?i) (background)) (defplan await (for (await ?i)) => (in (t {TEXT})))",
    ),
    refused(
        "tuples", for_ever(f"(out (t {TEXT}))"), OVERLOADED, twin="(wait 99) (out (t 1)) (in (t 1))"
    ),
    refused("names of spaces", for_ever(f"(out (t 1) :space {TEXT})"), OVERLOADED),
    refused("regions", for_ever(f"(region {TEXT} :at 0 0 :radius 1)"), "overloaded"),
    refused(
        "facts told to another",
        for_ever(f"(tell a-2 (note (of {TEXT})))"),
        OVERLOADED,
        "[a-2] pinged",
        twin="(wait 99) (tell (self) (ping))",
    ),
    refused(
        "facts told in one turn",
        f"(loop-for-count (?i 2000) (tell a-2 (note (of {TEXT})))) (wait 1)",
        OVERLOADED,
    ),
    refused(
        "short facts told to another",
        for_ever('(tell a-2 (note (of (format nil "%400d" ?i))))'),
        OVERLOADED,
    ),
    refused(
        "goals given to another",
        for_ever(f"(delegate a-2 (hold {TEXT}))"),
        OVERLOADED,
        constructs=HOLD.replace("(?x))", "(?x) (public))", 1),
    ),
    replace(
        stopped("news", for_ever(f"(assert (note (of {TEXT})))"), 3, "facts of note", NOTE),
        twin="(subscribe a-1 (note))",
    ),
    Hoard(
        "one long message to a large group",
        f"(wait 1) (tell all (load (of {'(str-cat' + ' ?*text*' * 32})))) (wait 1)",
        ("[a-1] done",),
        "(defevent load (slot of) (public))",
        twin="(join all)",
        count=600,
        stops=0,
    ),
    churned("facts that are retracted", f"(retract (assert (diary {TEXT} {LIST})))"),
    churned(
        "a belief that is replaced",
        f"(tell a-2 (last (of {TEXT})))",
        "(defbelief last (slot of) (key) (public))" + LISTENER,
    ),
    churned("tuples that are taken", f"(out (t {TEXT})) (in (t ?))", LISTENER),
    churned("one text in many facts", "(assert (diary ?i ?*text*))"),
    churned(
        "instances that are deleted", f"(send (make-instance of thing (v {TEXT})) delete)", THING
    ),
]


@dataclass(frozen=True)
class Throng:
    """Each of kind `b` is within `memory`, and together they are far past the cap."""

    title: str
    steps: str  # of each
    count: int = 1000
    spawned: int = 0
    constructs: str = ""
    outcome: str = "this NPC is stopped: the node takes over 192 MiB, the limit 'node-memory'"

    def check(self) -> None:
        # Kind `a` is healthy, though its first keeps more than any of `b` comes to.
        keep = f"(loop-for-count (?i (if (= (index) 1) then 500 else 1)) (assert (t {TEXT})))"
        spawn = f"(loop-for-count (if (= (index) 2) then {self.spawned} else 0) (spawn b))"
        live = f"(loop-for-count (?i 100) (retract (assert (n {TEXT}))) (wait 0.001))"
        files = [
            ("a.clp", '(use "stuff.clp")' + plan(f"{keep} (wait 0.001) {spawn} {live}")),
            (
                "b.clp",
                f'(use "stuff.clp") {self.constructs}\n(defgoal go () (at-start))'
                f"(defplan go (for (go)) => (wait 0.002) {self.steps})",
            ),
            ("stuff.clp", STUFF),
        ]
        kinds = f"npcs: {{a: {{kb: a.clp, count: 20}}, b: {{kb: b.clp, count: {self.count}}}}}"
        output = run(scenario(kinds, files), Cap(20, 256 * MIB))
        expect(self.outcome, output, "in a throng")
        if len(re.findall(r"\[a-\d+\] done", output)) != 20:
            raise Failure(f"healthy NPCs were harmed:\n{output[-600:]}")


def keeping(count: int, pause: str) -> str:
    return f"(loop-for-count (?i {count}) (assert (diary (str-cat (index) - {TEXT}))) {pause})"


THRONGS = [
    Throng("a kind that leaks", keeping(100, "(wait 0.001)")),
    Throng("a kind that leaks, with an engine each", keeping(400, "(wait 0.001)"), 40, 0, THING),
    Throng(
        "a kind that leaks short facts",
        "(loop-for-count (?i 20000) (assert (d (index) ?i)) (wait 0.001))",
        100,
    ),
    Throng("spawned hoarders that need one turn", keeping(100, ""), 0, 300),
    Throng(
        "a kind that leaks tuples",
        for_ever(f"(out (t {TEXT}))"),
        100,
        0,
        LISTENER + NOTE,
        "undelivered overloaded",
    ),
]


@dataclass(frozen=True)
class Healthy:
    title: str
    job: Job

    def check(self) -> None:
        output = run(self.job, Cap())
        expect(self.job.success, output, "in a healthy game")
        if "is stopped" in output:
            raise Failure(f"a healthy NPC was stopped:\n{output[-600:]}")


FILL = "(loop-for-count (?i 100000) (assert (n ?i)))"
PESTER = "(wait 1) (loop-for-count 5000 (tell a-1 (note (of ?*text*))) (wait 1))"
HEALTHY = [
    Healthy(
        "a crowd that is past the node's limit",
        scenario(
            "npcs: {a: {kb: a.clp, count: 2000}}\nlimits: {node-memory: 1}",
            [("a.clp", plan("(loop-for-count (?i 100) (assert (n ?i (index))) (wait 1))"))],
            "[a-2000] done",
        ),
    ),
    Healthy(
        "a full NPC that is written to each second",
        scenario(
            "npcs: {a: {kb: a.clp, count: 2}}\nlimits: {memory: 24}",
            [
                (
                    "a.clp",
                    '(use "stuff.clp") (defrule lost (undelivered) =>)'
                    + NOTE
                    + plan(f"(if (= (index) 1) then {FILL} else {PESTER})"),
                ),
                ("stuff.clp", STUFF),
            ],
            "[a-2] done",
        ),
    ),
]

if __name__ == "__main__":
    everything: list[Hoard | Throng | Healthy] = [*HOARDS, *THRONGS, *HEALTHY]
    chosen = [one for one in everything if one.title in sys.argv[1:]]
    sys.exit(run_all(chosen or everything, lambda one: one.check()))
