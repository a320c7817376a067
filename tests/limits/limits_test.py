#!/usr/bin/env python3
# Presets: release
"""Each stated limit is reached and then passed, under a cap on memory and time."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from capped import GIB, KIB, MIB, Cap, Job, each, expect, nested, padded, plan, rules, run, scenario

from harness import Failure, run_all


@dataclass(frozen=True)
class Limit:
    title: str
    most: int
    job: Callable[[int], Job]  # of that size
    refusal: str
    cap: Cap = field(default_factory=Cap)
    margin: int = 0  # on each side, where the size is known only roughly

    def check(self) -> None:
        within, past = self.job(self.most - self.margin), self.job(self.most + self.margin + 1)
        reached = run(within, self.cap)
        expect(within.success, reached, "at the limit")
        if self.refusal in reached:
            raise Failure(f"it is refused at the limit:\n{reached[-600:]}")
        expect(self.refusal, run(past, self.cap), "past the limit")


def beside_a_plan(source: str) -> Job:
    return rules(plan("") + source)


def chain_of_uses(length: int) -> Job:
    files = [(f"{at}.clp", f'(use "{at + 1}.clp")') for at in range(1, length)]
    return rules('(use "1.clp")', [*files, (f"{length}.clp", plan(""))])


def parameters_of(what: str, construct: str) -> Limit:
    return Limit(
        f"parameters of {what}",
        64,
        lambda n: beside_a_plan(construct.format(each("?p#", n))),
        "over 64 parameters",
    )


RULE_FILES = [
    Limit(
        "size of a file", 64 * MIB, lambda n: rules(padded(plan("") + ";", n)), "larger than 64 MiB"
    ),
    Limit(
        "nesting of parentheses",
        200,
        lambda n: rules(plan(nested("(+ 1 ", "1", ")", n - 1))),
        "more than 200 deep",
    ),
    Limit("nesting of use", 100, chain_of_uses, "over 100 deep"),
    Limit(
        "length of a word",
        256 * KIB,
        lambda n: rules(plan(f"(str-length {'x' * n})")),
        "this word is longer than 256 KiB",
    ),
    Limit(
        "length of a string in eval",
        256 * KIB,
        lambda n: rules(plan(f'(eval (format nil "%c%{n - 2}s%c" 34 x 34))')),
        "this string is longer than 256 KiB",
    ),
    Limit(
        "parts of a construct",
        50000,
        lambda n: beside_a_plan(
            f"(defrule r => {each('(bind ?x# 1)', n // 4 - 1)} {'1' * (n % 4)})"
        ),
        "over 50000 words and lists",
    ),
    Limit(
        "alternatives of a field",
        1000,
        lambda n: beside_a_plan(f"(defrule r (a {each('#', n + 1, '|')}) =>)"),
        "over 1000 of | and &",
    ),
    Limit(
        "slots",
        1000,
        lambda n: beside_a_plan(f"(defbelief b {each('(slot s#)', n)})"),
        "over 1000 slots",
    ),
    parameters_of("a goal", "(defgoal g ({}))"),
    parameters_of("a query", "(defquery q ({0}) (a {0}))"),
    parameters_of("an action", "(defaction a ({}))"),
    Limit(
        "conditions of a plan",
        1000,
        lambda n: beside_a_plan(f"(defplan p (for (go)) {each('(a #)', n)} =>)"),
        "over 1000 conditions",
    ),
    Limit(
        "conditions of a rule",
        1000,
        lambda n: beside_a_plan(f"(defrule r {each('(a# ?x#)', n)} =>)"),
        "over 1000 conditions",
    ),
    Limit(
        "ors of a rule",
        10,
        lambda n: beside_a_plan(f"(defrule r {each('(or (a#) (b#))', n)} =>)"),
        "over 20000 conditions",
    ),
    Limit(
        "ors of a rule that is built",
        10,
        lambda n: rules(plan(f'(build "(defrule r {each("(or (a#) (b#))", n)} =>)")')),
        "over 20000 conditions",
    ),
]


def usual(key: str, most: int, source: Callable[[int], str], refusal: str) -> Limit:
    return Limit(key, most, lambda n: rules(source(n)), refusal, Cap(10, 2 * GIB))


def lowered(key: str, source: Callable[[int], str], refusal: str) -> Limit:
    """Where the default would take too long."""
    content = f"npcs: {{a: {{kb: a.clp}}}}\nlimits: {{{key}: 10000}}"
    return Limit(key, 10000, lambda n: scenario(content, [("a.clp", source(n))]), refusal)


COUNTDOWN = "(defrule r ?f <- (n ?n&:(> ?n 0)) => (retract ?f) (assert (n (- ?n 1))))"
DESCENT = (
    "(defgoal down (?n))"
    "(defplan down (for (down ?n)) => (if (> ?n 1) then (achieve (down (- ?n 1)))) (+ 1 1))"
)
UNDELIVERED = '(defrule lost (undelivered (reason ?why)) => (printout t failed " " ?why crlf))'
OVERLOADED = "failed overloaded"


def burst_to_a_group(count: int) -> str:
    half = "(loop-for-count {} (tell all (ping)))"
    return (
        "(defevent ping (public)) (defevent go)"
        f"(defrule r (go) => {half.format(count // 2)} {half.format(count - count // 2)})"
    ) + plan("(join all) (assert (go)) (wait 1)")


QUOTAS = [
    lowered("facts", lambda n: plan(f"(loop-for-count (?i {n}) (assert (n ?i)))"), OVERLOADED),
    usual(
        "goals",
        10**5,
        lambda n: "(defgoal g (?n))" + plan(f"(loop-for-count (?i {n - 1}) (adopt (g ?i)))"),
        OVERLOADED,
    ),
    usual("subgoal-depth", 10**5, lambda n: DESCENT + plan(f"(achieve (down {n}))"), OVERLOADED),
    lowered(
        "query-answers",
        lambda n: (
            "(defquery q (?n) (n ?n))"
            + plan(f"(loop-for-count (?i {n}) (assert (n ?i))) (holds (q ?n) (test (< ?n 0)))")
        ),
        OVERLOADED,
    ),
    usual("firings", 10**6, lambda n: COUNTDOWN + plan(f"(assert (n {n}))"), "this NPC is stopped"),
    usual("loop-passes", 10**6, lambda n: plan(f"(loop-for-count {n} 1)"), "this NPC is stopped"),
    lowered(
        "tuples",
        lambda n: UNDELIVERED + plan(f"(loop-for-count (?i {n}) (out (t ?i))) (wait 1)"),
        OVERLOADED,
    ),
    usual(
        "messages of one rule",
        10**6,
        lambda n: (
            "(defevent ping (public))"
            f"(defrule r => (loop-for-count {n // 2} (tell (self) (ping)) (tell (self) (ping)))"
            f" {'(tell (self) (ping))' * (n % 2)} (printout t done crlf))"
        ),
        "overloaded",
    ),
    Limit(
        "npcs",
        1000,
        lambda n: scenario(
            "npcs: {a: {kb: a.clp}, b: {kb: b.clp, count: 0}}\nlimits: {npcs: 1000}",
            [("a.clp", plan(f"(loop-for-count {n - 1} (spawn b))")), ("b.clp", "(defgoal g ())")],
        ),
        OVERLOADED,
    ),
    Limit(
        "letters that wait for a group",
        10**6,
        lambda n: scenario(
            "npcs: {a: {kb: a.clp}}\nlimits: {mail: 200000}",
            [("a.clp", UNDELIVERED + burst_to_a_group(n))],
        ),
        OVERLOADED,
        Cap(10, 2 * GIB),
    ),
    Limit(
        "subscribers",
        100,
        lambda n: scenario(
            f"npcs: {{a: {{kb: a.clp, count: {n}}}, b: {{kb: b.clp}}}}\n"
            "limits: {subscribers: 100}",
            [
                ("a.clp", '(use "b.clp")' + plan("(subscribe b (news)) (wait 1)")),
                ("b.clp", "(defbelief news (slot of) (public))"),
            ],
        ),
        OVERLOADED,
    ),
]


def wide_text(length: int) -> str:
    return f'(format nil "%{length}s" x)'


SERVICES = [
    Limit(
        "size of a tuple",
        MIB,
        lambda n: rules(UNDELIVERED + plan(f"(out (t {wide_text(n - 200)})) (wait 1)")),
        OVERLOADED,
        margin=199,
    ),
    Limit(
        "size of all matches",
        256,
        lambda n: rules(
            plan(
                f"(bind ?s {wide_text(MIB - 200)}) (loop-for-count {n} (out (t ?s)))(rd-all (t ?))"
            )
        ),
        OVERLOADED,
        Cap(10, 3 * GIB),
    ),
    Limit(
        "nesting of a tuple",
        55,
        lambda n: rules(plan(f"(out {nested('(t ', '1', ')', n)})")),
        "at most 55 deep",
    ),
    Limit(
        "templates of a step", 64, lambda n: rules(plan(f"(rdp {each('(t #)', n)})")), "at most 64"
    ),
    Limit(
        "variables of a step",
        255,
        lambda n: rules(plan(f"(rdp (t {each('?v#', n)}))")),
        "at most 255 variables",
    ),
    Limit(
        "services of an agent",
        1000,
        lambda n: rules(plan(f"(loop-for-count (?i {n}) (offer (sym-cat s ?i)))")),
        OVERLOADED,
    ),
    Limit(
        "watches of an agent",
        1000,
        lambda n: rules(plan(f"(loop-for-count (?i {n}) (watch-providers (sym-cat s ?i)))")),
        OVERLOADED,
    ),
    Limit(
        "size of a request to the directory",
        256 * KIB,
        lambda n: rules(plan(f"(offer s :note {wide_text(n)})")),
        OVERLOADED,
        margin=KIB,
    ),
]

ONE_NPC = "npcs: {a: {kb: a.clp}}\n"


def checked(content: str) -> Job:
    return Job("check scenario.yaml", scenario(content).files, "all is well")


def composed(content: str, options: str) -> Job:
    return Job(f"compose scenario.yaml -o out {options}", scenario(content).files, "wrote 'out'")


SCENARIOS = [
    Limit(
        "length of a name",
        64,
        lambda n: scenario(f"npcs: {{{'a' * n}: {{kb: a.clp}}}}"),
        "longer than 64 bytes",
    ),
    Limit(
        "text of a scenario",
        32 * MIB,
        lambda n: scenario(ONE_NPC + f"xmpp: {{domain: {'x' * n}}}"),
        "32 MiB",
        margin=100,
    ),
    Limit(
        "values of a scenario",
        4000000,
        lambda n: scenario(
            f"npcs: {{a: {{kb: a.clp, <<: [&m {{}}, {{<<: &l [{each('*m', 998, ',')}]}},"
            f"{each('{<<: *l}', n // 1000 - 1, ',')}]}}}}"
        ),
        "4000000 values",
        margin=10000,
    ),
    Limit(
        "nesting of a scenario",
        64,
        lambda n: scenario(nested("{<<: ", "{npcs: {a: {kb: a.clp}}}", "}", n - 3)),
        "more than 64 deep",
    ),
    Limit(
        "cells of a map",
        4096,
        lambda n: scenario(ONE_NPC + f"world:\n  map: |\n    {'.' * n}\n" + "    .\n" * 4095),
        "16,777,216 cells",
    ),
    Limit(
        "nodes",
        256,
        lambda n: checked(
            ONE_NPC + f"nodes: {{all: {{brains: [a]}}, {each('n#: {}', n - 1, ',')}}}"
        ),
        "more than 256 nodes",
    ),
    Limit(
        "NPCs under --split",
        50,
        lambda n: composed(f"npcs: {{a: {{kb: a.clp, count: {n}}}}}", "--split"),
        "takes 50 at most",
    ),
    Limit("ejabberds", 16, lambda n: composed(ONE_NPC, f"--ejabberd {n}"), "1 to 16"),
    Limit(
        "NPCs with an account",
        200,
        lambda n: checked("npcs:\n" + each("  k#: {kb: a.clp, jid: k#}", n, "\n")),
        "1 to 200 NPCs",
        Cap(memory=GIB),
    ),
]


def script(source: str) -> Job:
    content = "npcs: {a: {kb: [a.clp, a.proto], script: (go)}}\nworld: {}"
    files = scenario(content, [("a.proto", source)]).files
    return Job("run scenario.yaml --fast --workers 1 --for 1", files, "done")


def calls(count: int, body: str) -> str:
    """Each calls the one before."""
    found = (f"(def f{at + 1} () {body.format(f'(f{at})')})\n" for at in range(count))
    return f"(def f0 () (mid))\n{''.join(found)}(def go () (f{count}))"


SCRIPTS = [
    Limit(
        "numbers of a tuple",
        64,
        lambda n: script(f"(def go () (len (tup {each('#', n)})))"),
        "over 64 numbers",
    ),
    Limit(
        "nesting of a tuple",
        8,
        lambda n: script(f"(def go () (len {'(tup ' * n}1{')' * n}))"),
        "over 8 deep",
    ),
    Limit(
        "names of a script",
        1000,
        lambda n: script(f"(def go () (let ({each('(a# 1)', n)}) a0))"),
        "over 1000 names",
    ),
    Limit(
        "nesting of a script", 1000, lambda n: script(calls(n, "{}")), "over 1000 deep", margin=5
    ),
    Limit(
        "doublings of a script", 15, lambda n: script(calls(n, "(+ {0} {0})")), "over 200000 parts"
    ),
]


def solved(declarations: str) -> Job:
    files = {
        "d.pddl": f"(define (domain d) {declarations} (:action win :effect (won)))",
        "p.pddl": "(define (problem p) (:domain d) (:init) (:goal (won)))",
    }
    return Job("plan d.pddl p.pddl", files, "(win)")


WON = "(:predicates (won))"
COSTS = "(:requirements :action-costs) (:predicates (won)) (:functions (total-cost))"

PDDL = [
    Limit("size of a domain", 64 * MIB, lambda n: solved(padded(WON, n - 50)), "64 MiB", margin=9),
    Limit("types", 4096, lambda n: solved(f"(:types {each('t#', n - 1)}) {WON}"), "4096 types"),
    Limit(
        "parameters of a predicate",
        255,
        lambda n: solved(f"(:predicates (won) (p {each('?p#', n)}))"),
        "255 parameters",
    ),
    Limit(
        "nesting of a domain",
        200,
        lambda n: solved(f"{WON} (:action a :effect {nested('(and ', '', ')', n - 2)})"),
        "200 deep",
    ),
    Limit(
        "a cost",
        10**9,
        lambda n: solved(f"{COSTS} (:action a :effect (increase (total-cost) {n}))"),
        "1000000000",
    ),
]


def fuzzy(sets: str, more: str = "") -> Job:
    return beside_a_plan(f"(deffuzzy v (range 0 1000) {sets}) {more}")


SET = "(set s# (triangle # #.5 999))"


def controller(inputs: int, rules_text: str) -> Job:
    variables = each(f"(deffuzzy v# (range 0 1000) {SET.replace('#', '0')})", inputs)
    return fuzzy(
        each(SET, 64), f"{variables} (defcontroller v ({each('?v#', inputs)}) {rules_text})"
    )


def hedged(count: int) -> list[str]:
    """So many different phrases on one set."""
    return [
        " ".join("very" if digit == "1" else "not" for digit in f"{number + 2:b}"[1:]) + " s0"
        for number in range(count)
    ]


FUZZY = [
    Limit("sets of a variable", 64, lambda n: fuzzy(each(SET, n)), "64 sets"),
    Limit("points", 256, lambda n: fuzzy(f"(set s (points {each('(# 1)', n)}))"), "at most 256"),
    Limit("hedges", 8, lambda n: controller(1, f"(rule (?v0 {'very ' * n}s0) => s0)"), "8 hedges"),
    Limit(
        "inputs of a controller",
        16,
        lambda n: controller(n, f"(rule {each('(?v# s0)', n)} => s0)"),
        "16 inputs",
    ),
    Limit(
        "conditions of a controller",
        256,
        lambda n: controller(1, "".join(f"(rule (?v0 {it}) => s0)" for it in hedged(n))),
        "over 256 different",
    ),
    Limit(
        "conclusions of a controller",
        64,
        lambda n: controller(1, each("(rule (?v0 s0) => s#)", n).replace("s64", "not s0")),
        "over 64 different",
    ),
]


def message(content: str, success: str = '"inform"') -> Job:
    return Job("acl --to json m.acl", {"m.acl": content}, success)


def xml(inside: str, attributes: str = "") -> Job:
    """No message needs such elements, so it is enough that the reading gets as far as them."""
    content = f'<fipa-message act="inform" {attributes}>{inside}</fipa-message>'
    return message(content, "unknown parameter") if inside else message(content)


def namespaces(prefix: str, count: int) -> str:
    return each(f'xmlns:{prefix}#="urn:#"', count)


def resolvers(depth: int) -> Job:
    opening = "(agent-identifier :name a :resolvers (sequence "
    return message(
        f"(inform :sender {nested(opening, '(agent-identifier :name a)', '))', depth - 1)})"
    )


def told(content: str) -> Job:
    return rules(
        "(defrule r (acl-message (content ?text)) => (printout t ?text crlf))"
        + plan(f'(send-acl (self) inform "({content})" :language fipa-sl) (wait 1)')
    )


MESSAGES = [
    Limit(
        "size of a message",
        4 * MIB,
        lambda n: message(padded('(inform :content "', n - 2, "x") + '")'),
        "4 MiB",
    ),
    Limit("nesting of a term", 64, lambda n: told(nested("(t ", "1", ")", n)), "deeper than 64"),
    Limit("nesting of resolvers", 32, resolvers, "deeper than 32"),
    Limit(
        "nesting of a parameter",
        32,
        lambda n: message(f"(inform :ontology {nested('(', 'a', ')', n)})"),
        "deeper than 32",
    ),
    Limit(
        "users' parameters", 128, lambda n: message(f"(inform {each(':X-p# v', n)})"), "over 128 X-"
    ),
    Limit("XML attributes", 128, lambda n: xml("", each('p#="v"', n - 1)), "over 128 attributes"),
    Limit(
        "XML namespaces",
        128,
        lambda n: xml(f"<a {namespaces('q', n - 64)}/>", namespaces("p", 64)),
        "over 128 namespaces",
    ),
    Limit(
        "length of a namespace",
        256,
        lambda n: xml("", f'xmlns:p="{padded("urn:", n, "x")}"'),
        "over 256 bytes",
    ),
    Limit(
        "nesting of XML", 300, lambda n: xml(nested("<a>", "", "</a>", n - 1)), "deeper than 300"
    ),
    Limit(
        "names in XML",
        64 * KIB,
        lambda n: xml(each("<language-of-# />", n // 16)),
        "64 KiB",
        margin=48 * KIB,
    ),
]


def frame(content: str, wolves: int = 1) -> Job:
    files = {
        "scenario.yaml": f"npcs: {{wolf: {{kb: a.clp, count: {wolves}}}}}",
        "a.clp": "(defevent howl (slot of))(defrule r (howl) =>)",
    }
    frames = ('{"hello": 1, "lockstep": true}', content, '{"time": 7}')
    return Job("run scenario.yaml --workers 1", files, '"time":7', frames)


def howl(size: int) -> str:
    return f'{{"percepts": [{{"npc": "*", "add": "howl", "slots": {{"of": "{"x" * size}"}}}}]}}'


FRAMES = [
    Limit("size of a frame", 16 * MIB, lambda n: frame(padded("{", n - 1) + "}"), "16 MiB"),
    Limit(
        "nesting of a frame",
        64,
        lambda n: frame(nested('{"a":', "1", "}", n)),
        "more than 64 deep",
    ),
    Limit(
        "errors of a frame",
        100,
        lambda n: frame(f'{{"results": [{each("#", n, ",")}]}}'),
        "and 1 more",
    ),
    Limit("name of a save", 64, lambda n: frame(f'{{"save": "{"s" * n}"}}'), "up to 64 letters"),
    Limit(
        "percepts of a frame",
        256,
        lambda n: frame(howl(MIB - 200), n),
        "256 MiB",
        Cap(10, 2 * GIB),
    ),
]

if __name__ == "__main__":
    every = [
        *RULE_FILES,
        *QUOTAS,
        *SERVICES,
        *SCENARIOS,
        *SCRIPTS,
        *PDDL,
        *FUZZY,
        *MESSAGES,
        *FRAMES,
    ]
    sys.exit(run_all([each for each in every if each.title in sys.argv[1:]] or every, Limit.check))
