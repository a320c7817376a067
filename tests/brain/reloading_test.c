/* What living NPCs keep, and what they choose afresh, when their rules change. */
/* Presets: release asan tsan */
#include <uv.h>

#include "tests/brain/studio.h"
#include "tests/runtime/testing.h"

#define MAIN "(defgoal main () (at-start)) (defplan main (for (main)) => "
#define SAY(what) "(printout t " what " crlf)"
#define SHOW_AT_2(relation) \
    MAIN "(wait 2) (do-for-all-facts ((?f " relation ")) TRUE (ppfact ?f t FALSE) " SAY("") "))"

/* The rules change at 1.5 s, which a line "--" marks. */
static void expect_with(const char *before, const char *after, const char *b, const char *said) {
    studio set;
    studio_open(&set, before, 1, b);
    studio_run(&set, 1.5);
    text_add(&set.said, "--\n");
    assert_true(studio_reload(&set, after));
    studio_run(&set, 1.75);
    assert_true(studio_reload(&set, NULL));
    studio_run(&set, 20);
    assert_string_equal(text_string(&set.said), said);
    studio_close(&set);
}

static void expect(const char *before, const char *after, const char *said) {
    expect_with(before, after, NULL, said);
}

#define COUNTER MAIN "(loop-for-count (?i 3) " SAY("(word) ?i") " (wait 1)))"

TEST(an_unchanged_plan_goes_on_with_new_functions_whatever_its_layout) {
    expect("(deffunction word () old)" COUNTER,
           "(deffunction word () new) (defgoal main () (at-start))\n"
           "(defplan main \"counts\" (for (main)) ; up\n"
           "=> (loop-for-count (?i 3)\n" SAY("(word) ?i") " (wait 1)))",
           "old1\nold2\n--\nnew3\n");
}

TEST(a_changed_plan_is_chosen_afresh_after_its_finally) {
    expect(MAIN "(bind ?x 1) (bind ?y 2) (wait 5) (finally " SAY("?y (failure-reason)") "))",
           MAIN "(bind ?y 3) " SAY("(now)") " (finally " SAY("new ?y (failure-reason)") "))",
           "--\nnew2cancelled\n1.5\nnew3FALSE\n");
    expect(MAIN "(wait 5) (finally " SAY("old") "))", MAIN "(bind ?y 3) (finally " SAY("?y") "))",
           "--\n3\n");
}

#define CALLER MAIN SAY("begun") " (achieve (part)) " SAY("done \" \" (now)") ")"

TEST(only_the_subgoal_whose_plan_changed_chooses_afresh) {
    expect(CALLER "(defplan p (for (part)) => (parallel (wait 5) (wait 6)))",
           CALLER "(defplan q (for (part)) => (wait 1))", "begun\n--\ndone 2.5\n");
    expect(CALLER "(defplan p (for (part)) => (wait 5))",
           CALLER "(defplan p (for (part)) (test FALSE) => (wait 1))",
           "begun\n--\n! goal (main) failed: no-plan\n");
}

#define TIDY_PART "(defplan p (for (part)) => (wait 5) (finally (wait 1) " SAY("tidy (now)") "))"

TEST(what_ran_under_a_changed_plan_unwinds_first) {
    expect(MAIN "(race (wait 9) (achieve (part))))" TIDY_PART, MAIN SAY("new (now)") ")" TIDY_PART,
           "--\ntidy2.5\nnew2.5\n");
}

TEST(a_goal_that_had_no_plan_tries_the_new_ones) {
    expect("(defgoal main () (at-start))", MAIN SAY("(now)") ")", "--\n1.5\n");
}

TEST(goals_that_are_no_longer_declared_are_dropped_and_new_ones_start) {
    expect(MAIN "(wait 5) " SAY("old") ")",
           "(defgoal other () (at-start)) (defplan p (for (other)) => " SAY("new") ")",
           "--\n! a goal 'main' is dropped: the rules no longer declare it as they did\nnew\n");
}

#define FLEE "(deffacts d (foe 1) (foe 2)) (defplan p (for (flee ?n)) => (wait 3) " SAY("?n") ")"

TEST(a_changed_trigger_keeps_the_goals_that_it_still_matches) {
    expect("(defgoal flee (?n) (during (foe ?n)) (background))" FLEE,
           "(defgoal flee (?n) (during (foe ?n&~1)) (background))" FLEE, "--\n2\n");
    expect("(defgoal flee (?n))" FLEE, "(defgoal flee (?n) (when (foe ?n)))" FLEE, "--\n1\n2\n");
}

#define BARK                                                                                \
    "(defgoal bark () (when (exists (cat))) (background)) (defplan p (for (bark)) => " SAY( \
        "(now)") ")" MAIN "(wait 2) (assert (cat)))"

TEST(a_trigger_that_reads_only_in_a_group_stays_alert) {
    expect(BARK, BARK "(defbelief unused)", "--\n2.0\n");
}

#define SLOW "(defplan p (for (main)) => (wait 5) " SAY("(now)") ")"

TEST(new_options_apply_to_a_goal_in_mid_plan) {
    expect("(defgoal main () (at-start) (deadline 3))" SLOW, "(defgoal main () (at-start))" SLOW,
           "--\n5.0\n");
    expect("(defgoal main () (at-start))" SLOW, "(defgoal main () (at-start) (repeat 9))" SLOW,
           "--\n5.0\n19.0\n");
    expect("(deffacts d (tired)) (defgoal main () (at-start))" SLOW,
           "(deffacts d (tired)) (defgoal main () (at-start) (drop (tired)))" SLOW, "--\n");
}

TEST(only_a_rule_with_new_conditions_fires_for_old_facts) {
    expect("(defbelief u) (deffacts d (x 1)) (defrule r (x ?n) => " SAY(
               "r") ")"
                    "(defrule s (x ?n) => " SAY("s") ")",
           "(defbelief u) (deffacts d (x 1)) (defrule r (x ?n) => " SAY(
               "again") ")"
                        "(defrule s (x 1) => " SAY("s2") ")",
           "r\ns\n--\ns2\n");
}

#define SUPPORTS(name) "(defrule " name " (logical (x)) => (assert (y " name ")))"
#define WATCHER                                                              \
    "(deffacts d (x))" MAIN "(wait 2) (do-for-all-facts ((?f y)) TRUE " SAY( \
        "?f:implied") ") (do-for-fact ((?f x)) TRUE (retract ?f)) " SAY("(holds (y ?))") ")"

TEST(a_belief_goes_with_the_rule_that_supported_it) {
    expect(SUPPORTS("r") SUPPORTS("s") WATCHER, SUPPORTS("s") WATCHER, "--\n(s)\nFALSE\n");
}

TEST(beliefs_keep_their_slots_by_name) {
    expect("(defbelief b (slot x) (slot y) (slot z)) (deffacts d (b (x 1) (y 2) (z 3)))" SHOW_AT_2(
               "b"),
           "(defbelief b (slot w (default 7)) (multislot z) (slot x) (slot v (default "
           "?NONE)))" SHOW_AT_2("b"),
           "--\n(b \n   (w 7) \n   (z 3) \n   (x 1) \n   (v nil))\n\n");
    expect("(defbelief b (slot x)) (deffacts d (b (x 1)) (b (x 2)))" SHOW_AT_2("b"),
           "(defbelief b (slot x) (key))" SHOW_AT_2("b"), "--\n(b \n   (x 2))\n\n");
    expect("(defbelief b (slot x)) (deffacts d (b (x 1)))" SHOW_AT_2("b"),
           "(defbelief b (slot x) (forget-after 0.4))" SHOW_AT_2("b"), "--\n");
    expect("(defbelief b (slot x)) (deffacts d (b (x 1)))", "(defbelief c)",
           "--\n! a belief 'b' is forgotten: the rules no longer declare it as they did\n");
}

#define TUNED                                           \
    MAIN "(bind ?*a* 10) (bind ?*b* 20) (wait 2) " SAY( \
        "?*a* \" \" ?*b* \" \" (holds (x 2) (y))") ")"

TEST(changed_globals_and_new_deffacts_take_effect) {
    expect("(defglobal ?*a* = 1 ?*b* = 2) (deffacts d (x 2))" TUNED,
           "(defglobal ?*a* = 1 ?*b* = 3) (deffacts d (x 9)) (deffacts e (y))" TUNED,
           "--\n10 3 TRUE\n");
}

#define TRAITS(names) \
    "(deffunction dna-line () (str-cat " names "))" MAIN "(wait 2) " SAY("(dna-line)") ")"

TEST(dna_is_kept_within_its_new_range) {
    expect("(deftrait old (default 5))" TRAITS("(dna old)"),
           "(deftrait new (default 7)) (deftrait old (range 0 2))" TRAITS("(dna old) / (dna new)"),
           "--\n2.0/7.0\n");
}

#define JOB "(defgoal job () (public))"
#define WORKER JOB "(defplan p (for (job)) => (wait 5) (finally " SAY("(failure-reason) (now)") "))"
#define BOSS JOB MAIN "(try (request a (job))) " SAY("boss (failure-reason) (now)") ")"

TEST(a_changed_plan_cancels_its_requests_and_a_lost_goal_fails_its_requester) {
    expect_with(JOB MAIN "(request b (job)))", JOB MAIN ")", WORKER, "--\ncancelled1.5\n");
    expect_with(WORKER, "(defbelief u)", BOSS,
                "--\n! a goal 'job' is dropped: the rules no longer declare it as they did\n"
                "bossrefused1.5\n");
    expect_with(WORKER, JOB "(defplan p (for (job)) => (wait 1))", BOSS, "--\nbossFALSE2.5\n");
}

#define NEWS "(defbelief n (slot v) (key) (public))"
#define READER NEWS "(defrule r (n (v ?v)) => " SAY("?v") ")"
#define WRITER NEWS MAIN "(wait 1) (assert (n (v 1))) (wait 1) (assert (n (v 2))))"

TEST(a_subscription_lasts_while_some_plan_has_its_step) {
    expect_with(READER MAIN "(subscribe b (n)))", READER MAIN "(wait 1) (subscribe b (n)))", WRITER,
                "1\n--\n2\n");
    expect_with(READER MAIN "(subscribe b (n)))", READER MAIN ")", WRITER,
                "1\n--\n! a subscription is ended: no plan has its step any more\n");
}

#define TICKER \
    "(deffacts d (x)) (defrule r (x) (not (y)) => " SAY("r") ")" MAIN "(wait 2) " SAY("(self)") ")"

TEST(npcs_can_come_to_need_engines_of_their_own_and_share_again) {
    studio set;
    studio_open(&set, TICKER, 2, NULL);
    studio_run(&set, 1);
    assert_true(studio_reload(&set, TICKER "(defclass c (is-a USER))"));
    studio_run(&set, 1.5);
    assert_true(studio_reload(&set, TICKER));
    studio_run(&set, 9);
    assert_string_equal(text_string(&set.said), "r\nr\na\na-2\n");
    studio_close(&set);
}

/* So many that they are in several engines, which are written and read on several threads. */
TEST(a_crowd_is_reloaded_whole) {
    enum { CROWD = 600 };
    studio set;
    text wanted = {0};
    studio_open(&set, "(deffacts d (x))" MAIN "(bind ?me (index)) (wait 2) " SAY("?me") ")", CROWD,
                NULL);
    studio_run(&set, 1);
    assert_true(studio_reload(
        &set, "(defrule r (x) => " SAY("(- 0 (index))") ")" MAIN "(bind ?me (index)) (wait 2) " SAY(
                  "?me") ")"));
    studio_run(&set, 9);
    for (int sign = -1; sign <= 1; sign += 2)
        for (int index = 1; index <= CROWD; index++)
            text_format(&wanted, "%d\n", sign * index);
    assert_string_equal(text_string(&set.said), wanted.chars);
    text_free(&wanted);
    studio_close(&set);
}

TEST(a_mistake_leaves_the_old_rules) {
    studio set;
    studio_open(&set, "(deffunction word () old)" COUNTER, 1, NULL);
    studio_run(&set, 1.5);
    assert_false(studio_reload(&set, "(deffunction wrod () new)" COUNTER));
    studio_run(&set, 9);
    assert_string_equal(text_string(&set.said), "old1\nold2\nold3\n");
    studio_close(&set);
}

#define BUSY(seconds)                                                                   \
    NEWS JOB "(defrule r (logical (x ?n)) (not (z)) => (assert (y ?n)))"                \
             "(defgoal w (?n) (during (y ?n) (not (z))) (background))"                  \
             "(defplan w (for (w ?n)) => (wait-until (z)))" MAIN                        \
             "(bind ?f (assert (x (random)))) (retract ?f) (assert (x 1))"              \
             "(subscribe b (n)) (race (request b (job)) (wait " seconds ")) (wait 1e9)" \
             "(finally (bind ?g ?f)))"

/* The sanitizer sees any leak at once, and is slow. Without it, only many show one. */
TEST(a_thousand_reloads_leak_nothing) {
#ifdef WITS_SANITIZED
    enum { RELOADS = 20, ALLOWANCE = 1 << 30 };
#else
    enum { RELOADS = 1000, ALLOWANCE = 256 << 10 };
#endif
    studio set;
    size_t settled = 0, last;
    studio_open(&set, BUSY("100"), 20, NEWS JOB "(defplan p (for (job)) => (wait 1e9))");
    for (int i = 0; i < RELOADS; i++) {
        studio_run(&set, i + 1);
        assert_true(studio_reload(&set, i % 2 ? BUSY("100") : BUSY("200")));
        if (i == RELOADS / 10)
            uv_resident_set_memory(&settled);
    }
    uv_resident_set_memory(&last);
    assert_in_range(last, 1, settled + ALLOWANCE);
    assert_string_equal(text_string(&set.said), "");
    studio_close(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_plan_goes_on_with_new_functions_whatever_its_layout),
        cmocka_unit_test(a_changed_plan_is_chosen_afresh_after_its_finally),
        cmocka_unit_test(only_the_subgoal_whose_plan_changed_chooses_afresh),
        cmocka_unit_test(what_ran_under_a_changed_plan_unwinds_first),
        cmocka_unit_test(a_goal_that_had_no_plan_tries_the_new_ones),
        cmocka_unit_test(goals_that_are_no_longer_declared_are_dropped_and_new_ones_start),
        cmocka_unit_test(a_changed_trigger_keeps_the_goals_that_it_still_matches),
        cmocka_unit_test(a_trigger_that_reads_only_in_a_group_stays_alert),
        cmocka_unit_test(new_options_apply_to_a_goal_in_mid_plan),
        cmocka_unit_test(only_a_rule_with_new_conditions_fires_for_old_facts),
        cmocka_unit_test(a_belief_goes_with_the_rule_that_supported_it),
        cmocka_unit_test(beliefs_keep_their_slots_by_name),
        cmocka_unit_test(changed_globals_and_new_deffacts_take_effect),
        cmocka_unit_test(dna_is_kept_within_its_new_range),
        cmocka_unit_test(a_changed_plan_cancels_its_requests_and_a_lost_goal_fails_its_requester),
        cmocka_unit_test(a_subscription_lasts_while_some_plan_has_its_step),
        cmocka_unit_test(npcs_can_come_to_need_engines_of_their_own_and_share_again),
        cmocka_unit_test(a_crowd_is_reloaded_whole),
        cmocka_unit_test(a_mistake_leaves_the_old_rules),
        cmocka_unit_test(a_thousand_reloads_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
