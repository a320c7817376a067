#include "tests/body/stage.h"

static uint64_t ask(stage *on, const char *action, int32_t layer) {
    return puppet_request(&on->cast, on->ann, action, layer);
}

static void results_reach_the_brain_once(void **state) {
    stage *on = *state;
    ask(on, "(walk :x 3)", 0);
    ask(on, "(wave)", 0);
    ask(on, "(think)", 0);
    assert_calls(on, "start 1 ann (walk :x 3)\nstart 2 ann (wave)\nstart 3 ann (think)\n");
    assert_true(engine_awaits(on->world.link, 2));
    engine_fail(on->world.link, 2, "tired");
    engine_succeed(on->world.link, 1, cast_term(&on->cast, "(sequence 1 two)"));
    engine_succeed(on->world.link, 3, NULL);
    assert_false(engine_awaits(on->world.link, 2));
    engine_succeed(on->world.link, 2, NULL);
    engine_fail(on->world.link, 99, "never-started");
    assert_mail(on, on->ann, "2 failure tired\n1 inform (sequence 1 two)\n3 inform\n");
}

static void an_engine_may_answer_at_once(void **state) {
    stage *on = *state;
    on->world.answers_at_once = true;
    ask(on, "(wait)", 0);
    assert_mail(on, on->ann, "1 inform\n");
    assert_int_equal(node_run(on->cast.node, GAME_NEVER), NODE_IDLE);
    assert_int_equal(node_now(on->cast.node), 0);
}

static void an_unsupported_action_disturbs_nothing(void **state) {
    stage *on = *state;
    ask(on, "(walk :x 3)", 0);
    ask(on, "(fly)", 1);
    ask(on, "(undeclared)", 1);
    assert_mail(on, on->ann, "2 failure unsupported\n3 failure unsupported\n");
    assert_calls(on, "start 1 ann (walk :x 3)\n");
}

static void an_action_gets_one_cancel_and_then_no_result(void **state) {
    stage *on = *state;
    on->world.answers_cancels = true;
    uint64_t waiting = ask(on, "(wait)", 0);
    puppet_cancel(&on->cast, on->ann, waiting);
    puppet_cancel(&on->cast, on->ann, waiting);
    assert_calls(on, "start 1 ann (wait)\ncancel 1\n");
    engine_succeed(on->world.link, 1, NULL);
    cast_run(&on->cast, 10);
    assert_mail(on, on->ann, "");
    assert_calls(on, "");
}

static void the_newer_of_equals_wins_after_a_cancel(void **state) {
    stage *on = *state;
    ask(on, "(walk :x 1)", 0);
    ask(on, "(wave)", 0);
    ask(on, "(think)", 0);
    puppet_request(&on->cast, on->bob, "(walk :x 2)", 0);
    cast_run(&on->cast, 0);
    recorder_take_calls(&on->world);
    ask(on, "(climb)", 0);
    assert_calls(on, "cancel 1\ncancel 2\nstart 5 ann (climb)\n");
    assert_mail(on, on->ann, "1 failure preempted\n2 failure preempted\n");
    assert_mail(on, on->bob, "");
}

static void a_higher_layer_holds_its_part(void **state) {
    stage *on = *state;
    ask(on, "(walk :x 1)", 0);
    ask(on, "(wave)", 2);
    ask(on, "(climb)", 1);
    assert_calls(on, "start 1 ann (walk :x 1)\nstart 2 ann (wave)\n");
    assert_mail(on, on->ann, "3 failure preempted\n");
    ask(on, "(climb)", 3);
    assert_calls(on, "cancel 2\ncancel 1\nstart 3 ann (climb)\n");
}

static void the_declared_timeout_cancels_and_fails(void **state) {
    stage *on = *state;
    ask(on, "(wait)", 0);
    ask(on, "(think)", 0);
    cast_run(&on->cast, 2);
    ask(on, "(wait)", 0);
    cast_run(&on->cast, 4);
    assert_mail(on, on->ann, "1 failure timeout\n");
    assert_int_equal(on->ann->answered_at, 5 * GAME_SECOND);
    recorder_take_calls(&on->world);
    cast_run(&on->cast, 500);
    assert_mail(on, on->ann, "3 failure timeout\n");
    assert_int_equal(on->ann->answered_at, 7 * GAME_SECOND);
    assert_calls(on, "cancel 3\n");
    /* One that declares nothing has ten minutes. */
    assert_int_equal(node_run(on->cast.node, GAME_NEVER), NODE_IDLE);
    assert_mail(on, on->ann, "2 failure timeout\n");
    assert_int_equal(on->ann->answered_at, 600 * GAME_SECOND);
    assert_calls(on, "cancel 2\n");
}

static void an_estimate_moves_the_limit_either_way(void **state) {
    stage *on = *state;
    ask(on, "(wait)", 0);
    ask(on, "(wait)", 0);
    cast_run(&on->cast, 1);
    engine_estimate(on->world.link, 1, 10);
    engine_estimate(on->world.link, 2, 2);
    cast_run(&on->cast, 10);
    assert_mail(on, on->ann, "2 failure timeout\n");
    assert_int_equal(on->ann->answered_at, 4 * GAME_SECOND);
    cast_run(&on->cast, 10);
    assert_mail(on, on->ann, "1 failure timeout\n");
    assert_int_equal(on->ann->answered_at, 16 * GAME_SECOND);
}

static void a_result_at_the_limit_is_in_time(void **state) {
    stage *on = *state;
    ask(on, "(wait)", 0);
    on->world.finish_on_step = 1;
    cast_run(&on->cast, 1);
    engine_wake_at(on->world.link, 5 * GAME_SECOND);
    cast_run(&on->cast, 10);
    assert_mail(on, on->ann, "1 inform\n");
    assert_calls(on, "start 1 ann (wait)\nstep 5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(results_reach_the_brain_once),
        stage_test(an_engine_may_answer_at_once),
        stage_test(an_unsupported_action_disturbs_nothing),
        stage_test(an_action_gets_one_cancel_and_then_no_result),
        stage_test(the_newer_of_equals_wins_after_a_cancel),
        stage_test(a_higher_layer_holds_its_part),
        stage_test(the_declared_timeout_cancels_and_fails),
        stage_test(an_estimate_moves_the_limit_either_way),
        stage_test(a_result_at_the_limit_is_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
