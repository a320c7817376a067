/* Presets: asan tsan */
#include <uv.h>

#include "tests/runtime/stage.h"
#include "tests/runtime/testing.h"

enum { MILLISECOND = GAME_SECOND / 1000 };

static void check_alarms(bool fast) {
    stage *play = stage_open(fast);
    actor *ann = stage_add(play, 0, "ann", NULL);
    actor *bob = stage_add(play, 0, "bob", NULL);
    actor *cat = stage_add(play, 1, "cat", NULL);
    actor *dan = stage_add(play, 2, "dan", NULL);
    agent_wake_at(&cat->agent, 1500);
    agent_wake_at(&bob->agent, 100);
    agent_wake_at(&bob->agent, 1500);
    agent_wake_at(&ann->agent, 2501);
    agent_wake_at(&dan->agent, 50);
    agent_wake_at(&dan->agent, GAME_NEVER);
    stage_expect(play, 1499, NODE_TIME_UP, "");
    assert_int_equal(node_now(play->home), 1499);
    stage_expect(play, 1500, NODE_TIME_UP, "1500 bob\n1500 cat\n");
    agent_wake_at(&dan->agent, 7);
    stage_expect(play, 9000, NODE_IDLE, "1500 dan\n2501 ann\n");
    assert_int_equal(node_now(play->home), 2501);
    stage_close(play);
}

TEST(fast_time_stops_exactly_on_alarms) {
    check_alarms(true);
}

TEST(real_time_stops_exactly_on_alarms) {
    check_alarms(false);
}

static void never_rest(actor *self, const acl_message *mail) {
    (void)mail;
    agent_continue(&self->agent);
}

static stage *open_with_restless_agent(bool fast) {
    stage *play = stage_open(fast);
    actor *busy = stage_add(play, 0, "busy", never_rest);
    busy->is_quiet = true;
    agent_continue(&busy->agent);
    agent_wake_at(&stage_add(play, 1, "ann", NULL)->agent, 1500);
    return play;
}

TEST(fast_time_moves_on_from_endless_rounds) {
    stage *play = open_with_restless_agent(true);
    stage_expect(play, 3 * MILLISECOND, NODE_TIME_UP, "1500 ann\n");
    assert_int_equal(node_now(play->home), 3 * MILLISECOND);
    /* At 0, 1000, 1500, 2500 and 3000. */
    assert_int_equal(node_count(play->home).rounds, 5 * NODE_ROUNDS_PER_INSTANT);
    stage_close(play);
}

TEST(real_time_moves_on_from_endless_rounds) {
    stage *play = open_with_restless_agent(false);
    stage_expect(play, 3 * MILLISECOND, NODE_TIME_UP, "1500 ann\n");
    assert_int_equal(node_now(play->home), 3 * MILLISECOND);
    stage_close(play);
}

static void go_on_for_fifty_rounds(actor *self, const acl_message *mail) {
    (void)mail;
    self->is_quiet = node_count(self->agent.node).rounds < 49;
    if (node_count(self->agent.node).rounds < 50)
        agent_continue(&self->agent);
}

TEST(real_time_holds_still_during_an_exchange) {
    stage *play = stage_open(false);
    agent_wake_at(&stage_add(play, 0, "ann", go_on_for_fifty_rounds)->agent, 10);
    agent_wake_at(&stage_add(play, 0, "bob", NULL)->agent, 11);
    stage_expect(play, GAME_NEVER, NODE_IDLE, "10 ann\n10 ann\n11 bob\n");
    stage_close(play);
}

typedef struct {
    node *home;
    uv_sem_t paused;
} stopper;

static void tell_stopper(void *context) {
    uv_sem_post(&((stopper *)context)->paused);
}

static void stop_once_paused(void *context) {
    stopper *self = context;
    uv_sem_wait(&self->paused);
    node_stop(self->home);
}

static void check_stop_from_another_thread(stage *play, const char *log) {
    stopper other = {.home = play->home};
    uv_thread_t thread;
    assert_int_equal(uv_sem_init(&other.paused, 0), 0);
    assert_int_equal(uv_thread_create(&thread, stop_once_paused, &other), 0);
    node_hook(play->home, NODE_PAUSE, tell_stopper, &other);
    stage_expect(play, GAME_NEVER, NODE_STOPPED, log);
    uv_thread_join(&thread);
    uv_sem_destroy(&other.paused);
    stage_close(play);
}

TEST(a_sleeping_node_pauses_and_can_be_stopped) {
    stage *play = stage_open(false);
    agent_wake_at(&stage_add(play, 0, "ann", NULL)->agent, 3600 * GAME_SECOND);
    check_stop_from_another_thread(play, "");
}

TEST(a_busy_node_pauses_and_can_be_stopped) {
    stage *play = open_with_restless_agent(true);
    stage_expect(play, 1500, NODE_TIME_UP, "1500 ann\n");
    check_stop_from_another_thread(play, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_time_stops_exactly_on_alarms),
        cmocka_unit_test(real_time_stops_exactly_on_alarms),
        cmocka_unit_test(fast_time_moves_on_from_endless_rounds),
        cmocka_unit_test(real_time_moves_on_from_endless_rounds),
        cmocka_unit_test(real_time_holds_still_during_an_exchange),
        cmocka_unit_test(a_sleeping_node_pauses_and_can_be_stopped),
        cmocka_unit_test(a_busy_node_pauses_and_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
