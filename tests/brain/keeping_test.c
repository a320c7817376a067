/* A mind that is written down and restored goes on exactly as if it had not been. */
#include <ctype.h>
#include <string.h>

#include "runtime/random.h"
#include "tests/brain/studio.h"
#include "tests/runtime/testing.h"

enum { SECONDS = 30, RULES = 8, CHANGES_PER_SECOND = 3, USUAL_SEEDS = 12 };

/* Restores every `period` seconds, between the plans' own instants; with 0, never. */
static text story_of(const char *rules, uint32_t npcs, uint32_t period) {
    studio set;
    studio_open(&set, rules, npcs, NULL);
    for (uint32_t second = 0; period && second < SECONDS; second += period) {
        studio_run(&set, second + 0.5);
        assert_true(studio_reload(&set, NULL));
    }
    studio_run(&set, 2 * SECONDS);
    text said = set.said;
    set.said = (text){0};
    studio_close(&set);
    return said;
}

static size_t expect_no_difference(const char *rules, uint32_t npcs, uint32_t period) {
    text wanted = story_of(rules, npcs, 0), got = story_of(rules, npcs, period);
    size_t length = wanted.length;
    if (strcmp(text_string(&wanted), text_string(&got)) != 0)
        fail_msg("%s\nwanted:\n%s\ngot:\n%s", rules, text_string(&wanted), text_string(&got));
    assert_null(strstr(text_string(&wanted), "! "));
    text_free(&wanted);
    text_free(&got);
    return length;
}

static void add_pattern(random_stream *luck, char variable, text *out) {
    char name = "pqr"[random_below(luck, 3)];
    text_format(out, random_below(luck, 4) ? "(%c ?%c ?)" : "(%c $? ?%c $?)", name, variable);
}

/* A capital stands for a pattern with that variable. */
static void add_condition(random_stream *luck, text *out) {
    static const char *const shapes[] = {
        "Y",
        "Y",
        "(not Z)",
        "(not X)",
        "(exists Z)",
        "(not (and Z X))",
        "(forall Z Z)",
        "(not (and Z (not Z)))",
        "(q ?g&:(<> ?g ?*turn*) ?)",
        "(r $? ?g&:(<> ?g ?*turn*) $?)",
        "(test (<> ?x ?*turn*))",
        "(not (p ?n&:(= (+ ?n ?x) ?*turn*) ?))",
        "Y (test (> (random 0 3) 0))",

    };
    for (const char *at = shapes[random_below(luck, count_of(shapes))]; *at; at++)
        if (isupper((unsigned char)*at))
            add_pattern(luck, (char)tolower((unsigned char)*at), out);
        else
            text_add_bytes(out, at, 1);
}

static void add_rule(random_stream *luck, uint32_t number, text *out) {
    bool is_logical = !random_below(luck, 3);
    text_format(out, "(defrule r%u %s ?f <- ", number, is_logical ? "(logical" : "");
    add_pattern(luck, 'x', out);
    for (uint64_t left = 1 + random_below(luck, 3); left--;)
        add_condition(luck, out);
    text_format(out, "%s => (printout t %u ?f ?x crlf) %s)\n", is_logical ? ")" : "", number,
                is_logical ? "(assert (s ?x (random 0 1)))" : "");
}

static void add_changes(random_stream *luck, text *out) {
    text_add(out, "(defgoal main () (at-start)) (defplan main (for (main)) =>\n");
    text_format(out, "(loop-for-count %d (loop-for-count %d", SECONDS, CHANGES_PER_SECOND);
    text_format(out,
                "(bind ?*turn* (random 0 2)) (bind ?name (nth$ (random 1 3) (create$ p q r)))"
                "(bind ?fact (format nil \"(%%s %%d %%d)\" ?name (random 0 2) (random 0 %d)))"
                "(if (holds (known ?fact ?old)) then (retract ?old)"
                " (do-for-fact ((?k known)) (eq (nth$ 1 ?k:implied) ?fact) (retract ?k))"
                " else (assert (known ?fact (assert-string ?fact))))) (wait 1)))\n",
                (int)random_below(luck, 2));
}

static void invent(uint64_t seed, text *out) {
    random_stream luck = random_start(seed, "rules");
    text_add(out, "(defglobal ?*turn* = 0)\n");
    if (seed % 2)
        text_add(out, "(defclass needs-own-engine (is-a USER))\n");
    for (uint32_t number = 0; number < RULES; number++)
        add_rule(&luck, number, out);
    text_add(out, "(defrule s ?f <- (s ?x ?y) (not (s ?y ?)) => (printout t s ?f crlf))\n");
    add_changes(&luck, out);
}

/* Rules of equal salience fire in an order that depends on all that has gone before. */
TEST(random_rules_fire_in_the_same_order) {
    const char *asked = getenv("WITS_SEEDS");
    char *colon = NULL;
    uint64_t first = 0, end = asked ? strtoull(asked, &colon, 10) : USUAL_SEEDS;
    size_t printed = 0;
    if (colon && *colon == ':') {
        first = end;
        end = strtoull(colon + 1, NULL, 10);
    }
    for (uint64_t seed = first; seed < end; seed++) {
        text rules = {0};
        invent(seed, &rules);
        printed += expect_no_difference(rules.chars, seed % 2 ? 1 : 2, 7);
        text_free(&rules);
    }
    assert_true(printed > 100 * (end - first));
}

#define TWO_ACTS(first, second) \
    "(defgoal main () (at-start)) (defplan main (for (main)) => " first " (wait 1) " second ")"

static void expect_story(const char *rules, const char *wanted) {
    text got = story_of(rules, 1, SECONDS);
    assert_string_equal(text_string(&got), wanted);
    text_free(&got);
}

TEST(every_kind_of_value_comes_back) {
    expect_story(
        TWO_ACTS("(bind ?gone (assert (x 1))) (bind ?holder (assert (y ?gone)))"
                 "(retract ?gone) (bind ?all (create$ 1 0.1 a \"a\" [a] (sym-cat \"(a b)\")))"
                 "(gensym) (printout t half)",
                 "(printout t ?all ?gone (fact-existp ?gone) ?holder (gensym) (assert (z))"
                 " (eq ?gone (nth$ 1 (fact-slot-value ?holder implied))) crlf)"),
        "half(1 0.1 a \"a\" [a] (a b))<Fact-1>FALSE<Fact-2>gen2<Fact-3>TRUE\n");
}

TEST(instances_come_back_with_their_matches) {
    expect_story("(defclass c (is-a USER) (slot n) (multislot m))"
                 "(defrule r (object (is-a c) (n ?n)) => (printout t r ?n crlf))"
                 "(defrule s (logical (object (is-a c) (n 1))) => (assert (one)))" TWO_ACTS(
                     "(bind ?i (instance-address (make-instance of c (n 1) (m a b))))",
                     "(printout t (send ?i get-m) (holds (one)) crlf) (send ?i put-n 2)"
                     "(printout t (holds (one)) (make-instance of c (n 3)) crlf)"),
                 "r1\n(a b)TRUE\nr2\nFALSE[gen2]\nr3\n");
}

TEST(what_a_program_has_built_and_set_comes_back) {
    expect_story("(defrule old (x ?) => (printout t old crlf))" TWO_ACTS(
                     "(undefrule old) (set-fact-duplication TRUE) (set-strategy breadth)"
                     "(build \"(defrule new (x ?n) => (printout t new ?n crlf))\") (assert (x 1))",
                     "(assert (x 1) (x 2)) (printout t (get-strategy) crlf)"),
                 "new1\nnew1\nnew2\nbreadth\n");
}

TEST(rules_that_wait_for_their_module_stay_on_its_agenda) {
    expect_story("(defmodule MAIN (export ?ALL)) (deftemplate x (slot n))" TWO_ACTS(
                     "(assert (x (n 1))) (focus LATER) (assert (x (n 2)) (x (n 3)))",
                     "(focus LATER)") "(defmodule LATER (import MAIN ?ALL))"
                                      "(defrule r (x (n ?n)) => (printout t ?n \" \" (now) crlf))",
                 "1 0.0\n3 1.0\n2 1.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rules_fire_in_the_same_order),
        cmocka_unit_test(every_kind_of_value_comes_back),
        cmocka_unit_test(instances_come_back_with_their_matches),
        cmocka_unit_test(what_a_program_has_built_and_set_comes_back),
        cmocka_unit_test(rules_that_wait_for_their_module_stay_on_its_agenda),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
