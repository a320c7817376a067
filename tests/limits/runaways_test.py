#!/usr/bin/env python3
# Presets: release
"""An NPC that would never finish its turn is stopped under a cap, and its twin is unharmed."""

import sys
from dataclasses import dataclass, replace

from capped import GIB, Cap, Job, each, expect, plan, run, scenario

from harness import run_all

MEMORY, WORK, STACK = "took over 1024 MiB", "did not end within one turn", "recursion went too deep"
CROSS = "(n ?a) (n ?b) (n ?c) (n ?d)"
OWN_ENGINE = "(defclass thing (is-a USER) (slot v))"
FILL = "(loop-for-count (?i 300) (assert (n ?i)))"
WITNESS = '(defrule witness (ready) (not (blocked)) (n ?a) => (printout t "matched " ?a crlf))'


def doubled(value: str, function: str, times: int) -> str:
    return f"(bind ?s {value}) (loop-for-count {times} (bind ?s ({function} ?s ?s)))"


def text_of(doublings: int) -> str:
    return doubled("x", "str-cat", doublings)


@dataclass(frozen=True)
class Runaway:
    title: str
    cause: str
    steps: str
    constructs: str = ""
    come_after_a_save: bool = False  # the constructs

    def job(self, constructs: str, options: str) -> Job:
        either = f"(if (= (index) 1) then {self.steps} else (wait 1) (assert (n 7) (ready)))"
        files = [("a.clp", WITNESS + constructs + plan(either))]
        made = scenario("npcs: {a: {kb: a.clp, count: 2}}", files)
        return replace(made, arguments=f"{made.arguments} {options}")

    def check(self) -> None:
        job = self.job(self.constructs, "--state s.db" if self.come_after_a_save else "")
        if self.come_after_a_save:
            job = replace(job, earlier=self.job("", "--state s.db --for 0.5"))
        output = run(job, Cap(20, 3 * GIB))
        for piece in ("[a-1] this NPC is stopped", self.cause, "[a-2] matched 7", "[a-2] done"):
            expect(piece, output, "after a runaway")


RUNAWAYS = [
    Runaway("a cross product", MEMORY, f"{FILL} (assert (go))", f"(defrule r (go) {CROSS} =>)"),
    Runaway(
        "a cross product that a retraction lets loose",
        MEMORY,
        f"(bind ?f (assert (stop))) {FILL} (retract ?f)",
        f"{OWN_ENGINE} (defrule r (not (stop)) {CROSS} =>)",
    ),
    Runaway(
        "a cross product that matches nothing",
        WORK,
        "(loop-for-count (?i 1000) (assert (n ?i))) (assert (go))",
        "(defrule r (go) (n ?a) (n ?b) (n ?c&:(< ?c ?a ?b ?c)) =>)",
    ),
    Runaway(
        "a cross product of instances",
        MEMORY,
        "(loop-for-count 300 (make-instance of thing)) (assert (go))",
        f"{OWN_ENGINE} (defrule r (go) {'(object (is-a thing))' * 4} =>)",
    ),
    Runaway(
        "a cross product that is built",
        MEMORY,
        f'{FILL} (build "(defrule r {CROSS} =>)")',
    ),
    Runaway("a cross product in a new rule", MEMORY, FILL, f"(defrule r {CROSS} =>)", True),
    Runaway(
        "many spans",
        MEMORY,
        f"(assert (long {each('#', 200)}))",
        f"(defrule r (long {each('$?v#', 7)}) =>)",
    ),
    Runaway("a search", WORK, f"{FILL} (holds {CROSS} (n ?e) (test (< ?e 0)))"),
    Runaway("recursion", STACK, "(f 1)", "(deffunction f (?n) (+ 1 (f ?n)))"),
    Runaway("text that doubles", MEMORY, doubled("x", "str-cat", 40)),
    Runaway("a long word to build", WORK, f"{text_of(23)} (build ?s)"),
    Runaway("long text in a loop", WORK, f"{text_of(24)} (loop-for-count 9999 (upcase ?s))"),
    Runaway("a long sort", WORK, f"{doubled('1', 'create$', 23)} (sort > ?s)"),
    Runaway(
        "heavy mail",
        MEMORY,
        f"{text_of(24)} (loop-for-count 9999 (tell (self) (load (of ?s))))",
        "(defevent load (slot of) (public))",
    ),
]

if __name__ == "__main__":
    chosen = [one for one in RUNAWAYS if one.title in sys.argv[1:]]
    sys.exit(run_all(chosen or RUNAWAYS, Runaway.check))
