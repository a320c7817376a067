/* The compiler: what expressions come to, and what is refused. */
#include <string.h>

#include "tests/runtime/testing.h"
#include "tests/runtime/troop.h"

/* `wanted` is the value in each of the first rounds, a second apart. */
static void expect(const char *expression, const char *wanted) {
    troop one;
    text source = {0}, got = {0};
    text_format(&source, "(def main () %s)", expression);
    troop_open(&one, source.chars);
    troop_add(&one, 3, 4);
    for (size_t round = 0; got.length < strlen(wanted); round++) {
        double numbers[PROTO_MOST_NUMBERS];
        troop_run(&one, 1, 1);
        crowd_value(one.crowd, &one.members[0].member, numbers);
        for (uint32_t at = 0; at < one.program->value_size; at++)
            text_format(&got, "%s%g", at ? "," : round ? " " : "", numbers[at] + 0.0);
    }
    assert_string_equal(got.chars, wanted);
    troop_close(&one);
    text_free(&source);
    text_free(&got);
}

static void expect_mistake(const char *source, const char *wanted) {
    proto_library library = {0};
    mistakes found = {0};
    text got = {0};
    assert_null(troop_compile(&library, source, &found));
    vec_each (each, &found.all) {
        mistake_write(each, &got);
        text_add(&got, "\n");
    }
    if (found.all.count != 1 || strncmp(text_string(&got), wanted, strlen(wanted)) != 0)
        fail_msg("wanted %s\ngot %s", wanted, text_string(&got));
    text_free(&got);
    mistakes_free(&found);
    proto_library_free(&library);
}

TEST(numbers_and_tuples_do_arithmetic) {
    expect("(- (* 2 (+ 1 2 3)) (/ 1 4) (mod -1 3))", "9.75");
    expect("(len (position))", "5");
    expect("(+ (tup 1 1) (* 2 (position)) (- (tup 0 0 1)))", "7,9,-1");
    expect("(tup (normalize (position)) (normalize still))", "0.6,0.8,0,0,0,0");
    expect("(tup (< (position) (tup 3 5)) (>= (position) (tup 3 4)) (> (position) (tup 4 0)))",
           "1,1,0");
    expect("(tup (min (position) (tup 3 2 9)) (max 1 (len (position)) 2))", "3,2,9,5");
    expect("(tup (= (position) (tup 3 4)) (and 2 (mid) 1) (or 0 (+ 7 (mid))))", "1,0,1");
    expect("(let ((a 1)) (tup (let ((a 2) (b a)) b) (let* ((a 2) (b a)) b)))", "1,2");
}

TEST(state_begins_with_its_first_value_and_resets_when_skipped) {
    expect("(rep n 5 (+ n 1))", "5 6 7");
    expect("(letfed ((a 0 b) (b 1 (+ a b))) a)", "0 1 1 2 3 5");
    expect("(if (= (timer) 2) -1 (rep n 0 (+ n 1)))", "0 1 -1 0 1");
    expect("(mux (= (timer) 2) -1 (rep n 0 (+ n 1)))", "0 1 -1 3 4");
    expect("(tup (once (timer)) (ever (= (timer) 1)))", "0,0 0,1 0,1");
}

TEST(a_lone_member_is_its_own_hood) {
    expect("(tup (sum-hood 1) (min-hood (nbr (+ 2 (timer)))) (min-hood+ 1) (max-hood+ 1))",
           "1,2,inf,-inf 1,3,inf,-inf");
    expect("(tup (any-hood 1) (any-hood+ 1) (all-hood 0) (all-hood+ 0))", "1,0,0,1");
}

TEST(macros_run_their_arguments_where_they_use_them) {
    expect("(priority-list (priority a (> (timer) 2) (tup 1) (priority b (> (timer) 0) (tup 2))))",
           "0,0,0 2,0,0 2,0,0 1,0,0");
    expect("(1st (sequence (stage a (tup 1) (timeout 1) (stage b (tup 2) (timeout 0) repeat))))",
           "1 1 2 0 1 1 2 0");
    expect("(let ((next 7) (has-ended 8)) (stage a (+ next has-ended) ongoing 0))", "15 15");
    expect("(on-trigger (= (timer) 1) (+ 1 (timer)))", "0 0 1 2 3");
}

TEST(mistakes_name_the_authors_line) {
    expect_mistake("(def main ()\n  (+ 1 (tup 1 2)))", "a.proto:2:3: + has a number and a tuple");
    expect_mistake("(def main ()\n  (toward))",
                   "a.proto:2:3: 'toward' takes 1 argument, and has 0");
    expect_mistake("(def main ()\n  (flock 1))", "a.proto:2:3: in this 'flock', + has a number");
    expect_mistake("(def main () (where 1\n  (flok 1)))",
                   "a.proto:2:3: 'flok' is not defined; did you mean 'flock'?");
    expect_mistake("(def main () (nbr 1))", "a.proto:1:14: nbr has a value for each neighbour");
    expect_mistake("(def main () (min-hood (if (nbr 1) 1 2)))",
                   "a.proto:1:24: the test of if needs");
    expect_mistake("(def main () (min-hood (let ((a (nbr 1))) (max-hood a))))",
                   "a.proto:1:53: 'a' has a value for each neighbour of another hood");
    expect_mistake("(def main () (rep a (tup 0) (position)))", "a.proto:1:14: 'a' begins with 1");
    expect_mistake("(def main () (3rd (tup 1 2)))",
                   "a.proto:1:14: in this '3rd', this tuple has no");
    expect_mistake("(def main () (+ (sense a 1) (sense a 9)))",
                   "a.proto:1:29: 'a' has another default");
    expect_mistake("(def main () repeat)", "a.proto:1:14: in this 'repeat', there is nothing to");
    expect_mistake("(def main () 1)\n(def unused (x) (sqrt x x))", "a.proto:2:17: 'sqrt' takes 1");
    expect_mistake("(def main () 1)\n(def main () 2)", "a.proto:2:1: 'main' is already defined");
    expect_mistake("(def main () 1)\n(def radio-range () (mid))", "a.proto:2:1: radio-range must");
    expect_mistake("(def mian () 1)", "a.proto: there is no script 'main'; did you mean 'mian'?");
}

TEST(scripts_past_a_limit_are_refused) {
    expect_mistake("(def main () (+ 1 (main)))", "a.proto:1:");
    expect_mistake("(macro a (x) (+ x x x x x x x x))\n"
                   "(def main () (a (a (a (a (a (a (a (a (a (a (mid))))))))))))",
                   "a.proto:");
    expect_mistake("(def a (x) (tup x x x))\n(def main () (a (a (a (a 1)))))",
                   "a.proto:1:12: this tuple holds over 64 numbers");
    text wide = {0};
    text_add(&wide, "(def a (x) (tup x x x x))\n(def main () (let ((t (a (a (a (mid)))))) (+");
    for (int i = 0; i < 5000; i++)
        text_add(&wide, " t");
    text_add(&wide, ")))");
    expect_mistake(wide.chars, "a.proto:2:43: with its calls written out");
    text_free(&wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_tuples_do_arithmetic),
        cmocka_unit_test(state_begins_with_its_first_value_and_resets_when_skipped),
        cmocka_unit_test(a_lone_member_is_its_own_hood),
        cmocka_unit_test(macros_run_their_arguments_where_they_use_them),
        cmocka_unit_test(mistakes_name_the_authors_line),
        cmocka_unit_test(scripts_past_a_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
