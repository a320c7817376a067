/* Presets: asan tsan */
/* What `wits plan` cannot reach. tests/planner and tests/cases/planner have the rest. */
#include "runtime/pddl.h"

#include <string.h>
#include <uv.h>

#include "runtime/random.h"
#include "tests/runtime/testing.h"

enum { PLENTY = 256 << 20 };
enum { CELL = 1, TILE };  /* types */
enum { AT, BLANK, NEXT }; /* predicates */
enum { SLIDE };

static pddl_domain *tiles;

static int read_domain(void **state __attribute__((unused))) {
    static const char source[] =
        "(define (domain tiles) (:types cell tile)"
        " (:predicates (at ?t - tile ?c - cell) (blank ?c - cell) (next ?a ?b - cell))"
        " (:action slide :parameters (?t - tile ?from ?to - cell)"
        "  :precondition (and (at ?t ?from) (blank ?to) (next ?from ?to))"
        "  :effect (and (at ?t ?to) (not (at ?t ?from)) (blank ?from) (not (blank ?to)))))";
    tiles = pddl_domain_read(source, strlen(source), "tiles.pddl", &(mistakes){0});
    return !tiles;
}

static int free_domain(void **state __attribute__((unused))) {
    pddl_domain_free(tiles);
    return 0;
}

/* The cells are the first objects. Tile N follows them, and lies on cell N. The last is blank. */
static pddl_problem *board(uint32_t width, uint32_t height) {
    pddl_problem *made = pddl_problem_create(tiles);
    uint32_t cells = width * height;
    for (uint32_t object = 0; object < 2 * cells - 1; object++)
        pddl_problem_object(made, NULL, object < cells ? CELL : TILE);
    for (uint32_t cell = 0; cell < cells; cell++) {
        for (uint32_t other = 0; other < cells; other++)
            if (abs((int)(cell % width) - (int)(other % width)) +
                    abs((int)(cell / width) - (int)(other / width)) ==
                1)
                pddl_problem_add_fact(made, NEXT, (uint32_t[]){cell, other});
        if (cell + 1 < cells)
            pddl_problem_add_fact(made, AT, (uint32_t[]){cells + cell, cell});
    }
    pddl_problem_add_fact(made, BLANK, (uint32_t[]){cells - 1});
    return made;
}

/* The goal is the tiles after so many swaps of two. There is a plan if that number is even. */
static pddl_problem *shuffled(uint32_t width, uint32_t height, uint32_t swaps) {
    pddl_problem *made = board(width, height);
    random_stream luck = random_start(swaps, "tiles");
    uint32_t count = width * height - 1, places[16];
    for (uint32_t tile = 0; tile < count; tile++)
        places[tile] = tile;
    while (swaps--) {
        uint64_t one = random_below(&luck, count);
        uint64_t other = (one + 1 + random_below(&luck, count - 1)) % count;
        uint32_t held = places[one];
        places[one] = places[other];
        places[other] = held;
    }
    for (uint32_t tile = 0; tile < count; tile++)
        pddl_problem_add_goal(made, AT, (uint32_t[]){count + 1 + tile, places[tile]}, false);
    return made;
}

typedef struct {
    pddl_status status;
    uint32_t length, witness;
    uint64_t digest, work, longest_slice;
} outcome;

static outcome solve(const pddl_problem *problem, pddl_mode mode, uint64_t slice, size_t bytes) {
    pddl_search *search = pddl_search_start(problem, mode, bytes);
    outcome got = {0};
    while (got.status == PDDL_SEARCHING) {
        got.status = pddl_search_run(search, slice);
        if (pddl_search_work(search) - got.work > got.longest_slice)
            got.longest_slice = pddl_search_work(search) - got.work;
        got.work = pddl_search_work(search);
    }
    pddl_plan plan = pddl_search_plan(search);
    got.length = plan.count;
    got.witness = plan.witnesses ? plan.witnesses[0] : PDDL_NONE;
    for (uint32_t at = 0; at < plan.count; at++)
        got.digest = hash_mix(got.digest, hash_bytes(plan.steps[at].objects, 3 * sizeof(uint32_t)));
    pddl_search_free(search);
    return got;
}

static outcome solve_and_free(pddl_problem *problem, pddl_mode mode) {
    outcome got = solve(problem, mode, UINT64_MAX, PLENTY);
    pddl_problem_free(problem);
    return got;
}

TEST(a_domain_shows_its_actions_with_deletions_first) {
    const pddl_action *slide = &tiles->actions[pddl_domain_find(tiles, PDDL_ACTIONS, "slide")];
    assert_true(tiles->predicates[NEXT].is_static && !tiles->predicates[AT].is_static);
    assert_true(slide->effects[1].negated && !slide->effects[2].negated);
    uint32_t objects[2];
    pddl_instantiate(&slide->effects[2], (uint32_t[]){7, 8, 9}, objects);
    assert_memory_equal(objects, ((uint32_t[]){7, 9}), sizeof objects);
    assert_true(pddl_is_subtype(tiles, CELL, PDDL_OBJECT) && !pddl_is_subtype(tiles, CELL, TILE));
}

TEST(slices_are_short_and_change_nothing) {
    for (pddl_mode mode = PDDL_FAST; mode <= PDDL_APPLICABLE; mode++) {
        pddl_problem *problem = shuffled(3, 3, 4);
        outcome sliced = solve(problem, mode, 1, PLENTY);
        outcome whole = solve_and_free(problem, mode);
        assert_int_equal(whole.status, PDDL_SOLVED);
        assert_int_equal(sliced.digest, whole.digest);
        assert_int_equal(sliced.work, whole.work);
        assert_in_range(sliced.longest_slice, 1, 5000);
    }
}

TEST(both_searches_find_a_plan_exactly_where_there_is_one) {
    for (uint32_t swaps = 1; swaps <= 20; swaps++)
        for (pddl_mode mode = PDDL_FAST; mode <= PDDL_OPTIMAL; mode++)
            assert_int_equal(solve_and_free(shuffled(3, 2, swaps), mode).status,
                             swaps % 2 ? PDDL_UNSOLVABLE : PDDL_SOLVED);
}

TEST(a_plan_with_leaps_can_be_carried_out) {
    enum { SIDE = 4, CELLS = SIDE * SIDE };
    pddl_problem *problem = board(SIDE, SIDE);
    /* The tiles of all rows but the last are put in reverse, which is six swaps. */
    uint32_t wanted[CELLS - 1], places[CELLS - 1], blank = CELLS - 1;
    for (uint32_t tile = 0; tile < CELLS - 1; tile++) {
        places[tile] = tile;
        wanted[tile] = tile < CELLS - SIDE ? CELLS - SIDE - 1 - tile : tile;
        pddl_problem_add_goal(problem, AT, (uint32_t[]){CELLS + tile, wanted[tile]}, false);
    }
    pddl_search *search = pddl_search_start(problem, PDDL_FAST, PLENTY);
    assert_int_equal(pddl_search_run(search, UINT64_MAX), PDDL_SOLVED);
    pddl_plan plan = pddl_search_plan(search);
    for (const pddl_step *step = plan.steps; step < plan.steps + plan.count; step++) {
        assert_int_equal(places[step->objects[0] - CELLS], step->objects[1]);
        assert_int_equal(blank, step->objects[2]);
        places[step->objects[0] - CELLS] = blank;
        blank = step->objects[1];
    }
    assert_memory_equal(places, wanted, sizeof places);
    pddl_search_free(search);
    pddl_problem_free(problem);
}

TEST(a_search_stops_at_its_limit_of_memory_in_any_stage) {
    pddl_problem *problem = shuffled(4, 4, 1);
    for (size_t bytes = 1; bytes < 2 << 20; bytes *= 2)
        for (pddl_mode mode = PDDL_FAST; mode <= PDDL_OPTIMAL; mode++)
            assert_int_equal(solve(problem, mode, UINT64_MAX, bytes).status, PDDL_TOO_LARGE);
    pddl_problem_free(problem);
}

TEST(a_search_can_be_dropped_in_any_stage) {
    pddl_problem *problem = shuffled(3, 3, 1);
    for (uint64_t work = 0; work < 200000; work += 1 + work / 4) {
        pddl_search *search = pddl_search_start(problem, PDDL_FAST, PLENTY);
        assert_int_equal(pddl_search_run(search, work), PDDL_SEARCHING);
        pddl_search_free(search);
    }
    pddl_problem_free(problem);
}

TEST(a_forbidden_action_is_neither_applicable_nor_planned) {
    for (uint32_t forbids = 0; forbids < 2; forbids++) {
        pddl_problem *problem = board(2, 2);
        pddl_problem_add_goal(problem, BLANK, (uint32_t[]){2}, false);
        if (forbids)
            pddl_problem_forbid(problem, SLIDE, (uint32_t[]){6, 2, 3});
        assert_int_equal(solve(problem, PDDL_APPLICABLE, UINT64_MAX, PLENTY).length, 2 - forbids);
        assert_int_equal(solve_and_free(problem, PDDL_FAST).length, forbids ? 3 : 1);
    }
}

TEST(a_goal_may_ask_for_some_object) {
    for (pddl_mode mode = PDDL_FAST; mode <= PDDL_OPTIMAL; mode++) {
        /* Some tile is on the last cell, and the blank is not on the cell above it. */
        pddl_problem *problem = board(3, 3);
        uint32_t tile = pddl_problem_goal_variable(problem);
        pddl_problem_add_goal(problem, AT, (uint32_t[]){tile, 8}, false);
        pddl_problem_add_goal(problem, BLANK, (uint32_t[]){5}, true);
        outcome got = solve(problem, mode, UINT64_MAX, PLENTY);
        assert_int_equal(got.length, 1);
        assert_int_equal(got.witness, 9 + 7);
        pddl_problem_add_goal(problem, NEXT, (uint32_t[]){tile, 0}, false);
        assert_int_equal(solve_and_free(problem, mode).status, PDDL_UNSOLVABLE);
    }
}

static void solve_on_thread(void *result) {
    *(outcome *)result = solve_and_free(shuffled(3, 3, 6), PDDL_FAST);
}

TEST(threads_share_a_domain) {
    uv_thread_t other;
    outcome here, there;
    assert_int_equal(uv_thread_create(&other, solve_on_thread, &there), 0);
    solve_on_thread(&here);
    uv_thread_join(&other);
    assert_int_equal(here.status, PDDL_SOLVED);
    assert_int_equal(here.digest, there.digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_domain_shows_its_actions_with_deletions_first),
        cmocka_unit_test(slices_are_short_and_change_nothing),
        cmocka_unit_test(both_searches_find_a_plan_exactly_where_there_is_one),
        cmocka_unit_test(a_plan_with_leaps_can_be_carried_out),
        cmocka_unit_test(a_search_stops_at_its_limit_of_memory_in_any_stage),
        cmocka_unit_test(a_search_can_be_dropped_in_any_stage),
        cmocka_unit_test(a_forbidden_action_is_neither_applicable_nor_planned),
        cmocka_unit_test(a_goal_may_ask_for_some_object),
        cmocka_unit_test(threads_share_a_domain),
    };
    return cmocka_run_group_tests(tests, read_domain, free_domain);
}
