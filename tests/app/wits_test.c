/* Presets: asan tsan */
#include "app/wits.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "runtime/base/text.h"
#include "tests/runtime/testing.h"

typedef struct {
    const char *scenario, *rules;
    text log;
} game;

static const void *read_file(void *host, const char *path, size_t *size) {
    const game *self = host;
    const char *content = strcmp(path, "pack/scenario.yaml") == 0 ? self->scenario
                          : strcmp(path, "a.clp") == 0            ? self->rules
                                                                  : NULL;
    *size = content ? strlen(content) : 0;
    return content;
}

static void keep_line(void *host, wits_log_level level, const char *line) {
    text_format(&((game *)host)->log, "%s%s\n", level == WITS_ERROR ? "! " : "", line);
}

static wits *open_game(game *self, uint32_t workers) {
    static const char *const skills[] = {"move", NULL};
    self->scenario = self->scenario ? self->scenario : "npcs: {a: {kb: [../a.clp, ./../a.clp]}}";
    return wits_open(
        &(wits_options){"pack", skills, self, read_file, keep_line, .workers = workers});
}

static void close_game(wits *minds, game *self, const char *log) {
    wits_close(minds);
    assert_string_equal(text_string(&self->log), log);
    text_free(&self->log);
}

static wits_event expect_event(wits *minds, wits_event_kind kind, const char *npc,
                               const char *name) {
    wits_event event;
    assert_true(wits_next(minds, &event));
    assert_int_equal(event.kind, kind);
    assert_string_equal(event.npc, npc);
    assert_string_equal(event.name, name);
    return event;
}

static const char mover[] =
    "(defbelief pos (slot n) (multislot tags) (key) (public)) (defaction move (?n ?tags))"
    "(defgoal advance (?n ?tags) (when (pos (n ?n) (tags $?tags))))"
    "(defplan advance (for (advance ?n ?tags)) =>"
    "  (if (try (bind ?v (do (move ?n ?tags)))) then (printout t ?v crlf)"
    "   else (printout t (failure-reason) crlf)))";

TEST(structs_carry_percepts_actions_and_results) {
    game host = {.rules = mover};
    wits *minds = open_game(&host, 1);
    wits_value tags[] = {{.text = "red"}, {.number = 0.5}};
    wits_value slots[] = {{"n", .number = 3}, {"tags", .items = tags, .count = 2}};
    expect_event(minds, WITS_SPAWN, "a", "a");
    assert_true(wits_add(minds, "a", "pos", slots, 2));
    assert_int_equal(wits_step(minds, 0, 0), WITS_DONE);
    wits_event move = expect_event(minds, WITS_ACTION, "a", "move");
    assert_int_equal(move.count, 2);
    assert_string_equal(move.values[0].key, "n");
    assert_true(move.values[0].number == 3 && move.values[1].count == 2);
    assert_string_equal(move.values[1].items[0].text, "red");
    assert_true(wits_succeed(minds, move.id, &slots[1]));
    assert_true(wits_set(minds, "a", "pos", &(wits_value){.items = slots, .count = 1}, 1));
    wits_step(minds, 1, 0);
    move = expect_event(minds, WITS_ACTION, "a", "move");
    assert_true(move.values[1].items && !move.values[1].count);
    assert_true(wits_estimate(minds, move.id, 2));
    wits_step(minds, 1, 0);
    wits_step(minds, 4, 0);
    assert_int_equal(expect_event(minds, WITS_CANCEL, "a", "").id, move.id);
    assert_false(wits_next(minds, &move));
    close_game(minds, &host, "[a] (red 0.5)\n[a] timeout\n");
}

TEST(npcs_are_spawned_asked_and_despawned) {
    game host = {.rules = mover};
    wits *minds = open_game(&host, 1);
    assert_true(wits_spawn(minds, "b", "a", &(wits_value){"focus", .number = 2}, 1));
    assert_true(wits_add(minds, "b", "pos", &(wits_value){"n", .text = "far"}, 1));
    assert_true(wits_send(minds, "{\"queries\": [{\"id\": 7, \"npc\": \"b\", \"query\": \"pos\"}],"
                                 " \"watch\": 1}"));
    assert_true(wits_remove(minds, "b", "pos", NULL, 0));
    wits_step(minds, 0, 0);
    expect_event(minds, WITS_SPAWN, "a", "a");
    assert_true(wits_fail(minds, expect_event(minds, WITS_ACTION, "b", "move").id, "mud"));
    wits_event reply = expect_event(minds, WITS_REPLY, "b", "");
    assert_int_equal(reply.id, 7);
    assert_string_equal(reply.values[1].items[0].items[0].text, "far");
    expect_event(minds, WITS_BAD_ITEM, "", "watch: this must be an array");
    wits_step(minds, 0, 0);
    assert_true(wits_despawn(minds, "b"));
    assert_false(wits_pose(minds, "b", 0, 0, 0, 0));
    wits_step(minds, 0, 0);
    close_game(minds, &host, "[b] mud\n! wits_pose: this engine has no NPC 'b'\n");
}

TEST(a_load_rewinds_and_issues_the_actions_again_under_new_ids) {
    game host = {.rules = mover};
    wits *minds = open_game(&host, 1);
    text path = {0};
    char folder[512];
    uv_os_tmpdir(folder, &(size_t){sizeof folder});
    text_format(&path, "%s/wits-%d.wits", folder, (int)uv_os_getpid());
    expect_event(minds, WITS_SPAWN, "a", "a");
    assert_true(wits_add(minds, "a", "pos", &(wits_value){"n", .number = 3}, 1));
    wits_step(minds, 0, 0);
    wits_step(minds, 5, 1e-9);
    assert_true(wits_save(minds, path.chars));
    int64_t last = expect_event(minds, WITS_ACTION, "a", "move").id;
    for (int pass = 0; pass < 2; pass++) {
        assert_true(wits_fail(minds, last, "mud"));
        assert_true(wits_spawn(minds, "b", "a", NULL, 0));
        wits_step(minds, 9, 0);
        assert_true(wits_load(minds, path.chars));
        assert_true(wits_time(minds) == 5);
        expect_event(minds, WITS_LOADED, "", path.chars);
        expect_event(minds, WITS_SPAWN, "a", "a");
        wits_event again = expect_event(minds, WITS_ACTION, "a", "move");
        assert_true(again.id > last && again.values[0].number == 3);
        last = again.id;
    }
    assert_int_equal(remove(path.chars), 0);
    assert_false(wits_load(minds, ""));
    text_cut(&host.log, strlen("[a] mud\n[a] mud\n! wits_load"));
    assert_true(wits_reset(minds));
    assert_true(wits_time(minds) == 0);
    expect_event(minds, WITS_LOADED, "", "");
    expect_event(minds, WITS_SPAWN, "a", "a");
    wits_step(minds, 1, 0);
    assert_false(wits_next(minds, &(wits_event){0}));
    text_free(&path);
    close_game(minds, &host, "[a] mud\n[a] mud\n! wits_load");
}

TEST(json_needs_no_hello_but_may_have_some) {
    game host = {.rules = mover};
    wits *minds = open_game(&host, 1);
    const char *frame = "{\"percepts\": [{\"npc\": \"a\", \"add\": \"pos\"}]}";
    assert_string_equal(
        wits_exchange(minds, frame, 0),
        "{\"time\":0,\"spawn\":[{\"npc\":\"a\",\"kind\":\"a\"}],\"actions\":[{\"id\""
        ":1,\"npc\":\"a\",\"action\":\"move\",\"args\":{\"n\":null,\"tags\":[]}}]}");
    assert_non_null(strstr(wits_exchange(minds, "[", 0), "\"errors\""));
    assert_non_null(strstr(wits_exchange(minds, "{\"hello\": 1}", 1e-9), "\"npcs\":[{\"npc\""));
    close_game(minds, &host, "[a] disconnected\n");

    minds = open_game(&host, 1);
    for (int hello = 0; hello < 2; hello++)
        assert_non_null(strstr(wits_exchange(minds, "{\"hello\": 1}", 0), "\"npcs\":[{\"npc\""));
    assert_string_equal(wits_exchange(minds, frame, 0), "{\"time\":0}");
    close_game(minds, &host, "[a] unsupported\n");
}

TEST(observers_set_levels_and_the_player_approves) {
    game host = {.rules = "(defbelief fuel (slot left) (key) (shown 2))"
                          "(deffacts start (fuel (left 7)))"
                          "(defaction move (?n) (duration 2) (approve 5) (rollback))"
                          "(defgoal go () (at-start))"
                          "(defplan go (for (go)) => (wait 1) (try (do (move 4)))"
                          "  (printout t (failure-reason) crlf))"};
    wits *minds = open_game(&host, 1);
    size_t count;
    wits_pose(minds, "a", 1, 0, 0, 0);
    assert_true(wits_observe(minds, "player", 20, 0, 0, 30, 10));
    wits_step(minds, 0, 0);
    expect_event(minds, WITS_SPAWN, "a", "a");
    assert_true(expect_event(minds, WITS_DETAIL, "a", "").values[0].number == 1);
    assert_true(wits_detail(minds, "a", 2));
    wits_step(minds, 0.5, 0);
    wits_event fuel = expect_event(minds, WITS_SHOWN, "a", "");
    assert_true(fuel.values[1].items[0].items[0].number == 7);
    wits_step(minds, 1, 0);
    wits_event asked = expect_event(minds, WITS_APPROVAL, "a", "move");
    assert_string_equal(wits_particulars(minds, &count)->key, "within");
    assert_true(wits_approve(minds, asked.id, true));
    wits_step(minds, 2, 0);
    wits_event move = expect_event(minds, WITS_ACTION, "a", "move");
    assert_true(wits_particulars(minds, &count)->number == 2 && count == 2);
    assert_true(move.values[0].number == 4);
    wits_step(minds, 6, 0);
    expect_event(minds, WITS_CANCEL, "a", "");
    assert_int_equal(expect_event(minds, WITS_ROLLBACK, "a", "").id, move.id);
    assert_true(expect_event(minds, WITS_PLACED, "a", "").values[0].number == 1);
    assert_true(wits_detail(minds, "a", WITS_BY_DISTANCE));
    wits_step(minds, 7, 0);
    assert_true(expect_event(minds, WITS_DETAIL, "a", "").values[0].number == 1);
    assert_true(wits_forget_observer(minds, "player"));
    wits_step(minds, 8, 0);
    assert_true(expect_event(minds, WITS_DETAIL, "a", "").values[0].number == 2);
    close_game(minds, &host, "[a] timeout\n");
}

TEST(mistakes_are_logged) {
    game host = {.rules = "(defplan p (for (g)) => (do (fly)))"};
    assert_null(open_game(&host, 1));
    assert_non_null(strstr(host.log.chars, "a.clp:1:29: "));
    text_free(&host.log);
    host.rules = mover;
    wits *minds = open_game(&host, 1);
    assert_false(wits_add(minds, "a", "poss", NULL, 0));
    assert_false(wits_add(minds, "a", "pos", &(wits_value){"n", .number = NAN}, 1));
    wits_step(minds, 2, 0);
    wits_step(minds, 1, 0);
    close_game(minds, &host,
               "! wits_add: no belief or event 'poss'; did you mean 'pos'?\n"
               "! wits_add: each slot needs a key, each number must be finite, and a list cannot "
               "hold a list\n"
               "! wits_step: 1 is before 2, and time never goes back\n");
}

TEST(stop_run_stops_for_good) {
    game host = {.rules = "(defgoal g () (at-start))"
                          "(defplan g (for (g)) => (stop-run) (wait 1) (printout t more crlf))"};
    wits *minds = open_game(&host, 1);
    assert_int_equal(wits_step(minds, 0, 0), WITS_STOPPED);
    assert_int_equal(wits_step(minds, 5, 0), WITS_STOPPED);
    close_game(minds, &host, "");
}

/* Returns how many steps fell behind. It closes in the middle of a round. */
static size_t play_crowd(game *host, uint32_t workers, double budget) {
    host->scenario = "npcs: {a: {kb: ../a.clp, count: 700}}";
    host->rules = "(defevent bell) (defaction move (?n)) (defgoal g () (when (bell)))"
                  "(defplan g (for (g)) => (printout t (random) crlf) (do (move (random))))";
    wits *minds = open_game(host, workers);
    size_t steps = 0;
    for (int second = 0; second < 2; second++) {
        wits_add(minds, "*", "bell", NULL, 0);
        while (wits_step(minds, second, budget) == WITS_BEHIND)
            steps++;
        for (wits_event event; wits_next(minds, &event);)
            if (event.kind == WITS_ACTION) {
                text_format(&host->log, "%s %g\n", event.npc, event.values[0].number);
                wits_succeed(minds, event.id, NULL);
            }
        wits_step(minds, second, 0);
    }
    wits_add(minds, "*", "bell", NULL, 0);
    for (int step = 0; budget > 0 && step < 8; step++)
        assert_int_equal(wits_step(minds, 2, budget), WITS_BEHIND);
    size_t length = host->log.length;
    wits_close(minds);
    text_cut(&host->log, length);
    return steps;
}

TEST(a_budget_splits_rounds_and_changes_nothing) {
    game whole = {0};
    assert_int_equal(play_crowd(&whole, 1, 0), 0);
    for (uint32_t workers = 1; workers <= 2; workers++) {
        game sliced = {0};
        /* Two rounds of 700 bodies alone take this many slices. */
        assert_true(play_crowd(&sliced, workers, 1e-9) > 2 * 700 / 16);
        assert_memory_equal(sliced.log.chars, whole.log.chars, whole.log.length);
        text_free(&sliced.log);
    }
    text_free(&whole.log);
}

static void recurse(void *argument) {
    game *host = argument;
    wits *minds = open_game(host, 1);
    wits_step(minds, 0, 0);
    wits_close(minds);
}

TEST(endless_recursion_fits_a_small_stack) {
    game host = {.rules = "(deffunction f (?n) (+ 1 (f ?n))) (defrule r => (f 1))"};
    uv_thread_t thread;
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, 1 << 20};
#ifdef __SANITIZE_THREAD__
    options.stack_size *= 2; /* it keeps its own state there */
#endif
    assert_int_equal(uv_thread_create_ex(&thread, &options, recurse, &host), 0);
    uv_thread_join(&thread);
    assert_non_null(strstr(host.log.chars, "recursion went too deep"));
    text_free(&host.log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_carry_percepts_actions_and_results),
        cmocka_unit_test(npcs_are_spawned_asked_and_despawned),
        cmocka_unit_test(a_load_rewinds_and_issues_the_actions_again_under_new_ids),
        cmocka_unit_test(json_needs_no_hello_but_may_have_some),
        cmocka_unit_test(observers_set_levels_and_the_player_approves),
        cmocka_unit_test(mistakes_are_logged),
        cmocka_unit_test(stop_run_stops_for_good),
        cmocka_unit_test(a_budget_splits_rounds_and_changes_nothing),
        cmocka_unit_test(endless_recursion_fits_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
