#include <string.h>

#include "bridge/sandbox/dstar.h"
#include "tests/sandbox/field.h"

enum { SIDE = 16, CELLS = (SIDE + 2) * (SIDE + 2), MAPS = 25, CHANGES = 40 };

#define NO_WAY INT64_MAX

static void scatter_walls_and_gates(terrain *land, random_stream *dice) {
    terrain_start_map(land, SIDE, SIDE);
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            double draw = random_unit(dice);
            if (draw < 0.2)
                terrain_set(land, column, row, STOPS_ALL);
            else if (draw < 0.35)
                vec_push(&land->gates, terrain_cell_at(land, (vector3){column, row, 0}));
        }
    }
    terrain_find_regions(land);
    terrain_fit_gates(land);
}

/* Bellman-Ford, as a model that shares nothing with D* Lite or the regions. */
static void find_costs(const terrain *land, uint32_t goal, int64_t costs[CELLS]) {
    for (uint32_t cell = 0; cell < CELLS; cell++)
        costs[cell] = cell == goal ? 0 : NO_WAY;
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            terrain_step steps[TERRAIN_MOST_STEPS];
            size_t count = costs[cell] == NO_WAY ? 0 : terrain_steps_from(land, cell, steps);
            for (size_t i = 0; i < count; i++) {
                int64_t cost = costs[cell] + terrain_step_cost(steps[i]);
                if (cost < costs[steps[i].cell]) {
                    costs[steps[i].cell] = cost;
                    has_improved = true;
                }
            }
        }
    }
}

static void repaired_routes_are_fresh_ones_for_less_work(void **state) {
    (void)state;
    random_stream dice = random_start(1, "doors");
    uint32_t repair_work = 0, fresh_work = 0, compared = 0;
    for (int drawn = 0; drawn < MAPS; drawn++) {
        terrain land;
        int64_t costs[CELLS];
        scatter_walls_and_gates(&land, &dice);
        uint32_t goal = terrain_cell_at(&land, terrain_draw_cell(&land, &dice)), start = goal;
        dstar *kept = dstar_create(&land, goal);
        for (int change = 0; change < CHANGES; change++) {
            uint32_t gate = land.gates.items[random_below(&dice, land.gates.count)];
            terrain_set_gate(&land, gate, land.stops[gate] ^ STOPS_ALL);
            terrain_link_regions(&land);
            dstar_note_change(kept, gate);
            find_costs(&land, goal, costs);
            for (uint32_t cell = 0; cell < CELLS; cell++)
                assert_int_equal(terrain_region_of(&land, cell) == terrain_region_of(&land, goal),
                                 costs[cell] != NO_WAY);
            if (start == goal || costs[start] == NO_WAY) {
                start = terrain_cell_at(&land, terrain_draw_cell(&land, &dice));
                continue;
            }
            dstar *fresh = dstar_create(&land, goal);
            repair_work += dstar_search(kept, start);
            fresh_work += dstar_search(fresh, start);
            int64_t cost = 0;
            for (uint32_t cell = start; cell != goal; cell = dstar_next(kept, cell)) {
                assert_int_equal(dstar_next(kept, cell), dstar_next(fresh, cell));
                cost += terrain_least_cost(&land, cell, dstar_next(kept, cell));
            }
            assert_int_equal(cost, costs[start]);
            compared++;
            start = change % 2 ? dstar_next(kept, start) : start;
            dstar_destroy(fresh);
        }
        dstar_destroy(kept);
        terrain_free(&land);
    }
    assert_true(compared > MAPS * CHANGES / 2);
    assert_true(repair_work * 2 < fresh_work);
}

#define HOUSE                                                     \
    "map: |\n"                                                    \
    "  ....D....\n"                                               \
    "  .#######.\n"                                               \
    "  .#######.\n"                                               \
    "  ....B....\n"                                               \
    "legend: {D: {door: front}, B: {door: back, closed: true}}\n" \
    "defaults: {speed: 1, start: [0, 0]}\n"                       \
    "kinds: {bob: {start: [5, 0]}, cy: {start: [5, 3]}}\n"

static void a_closed_door_stops_walking_and_sight_until_it_is_opened(void **state) {
    (void)state;
    field on;
    field_open(&on, HOUSE);
    puppet *ann = field_add(&on, "ann"), *bob = field_add(&on, "bob");
    assert_does(&on, ann, "(close-door :name front)", "too-far");
    assert_does(&on, ann, "(close-door :name side)", "unknown-door");
    assert_believes(ann, "sees-npc", "name", "bob");
    assert_does(&on, bob, "(close-door :name front)", "done");
    assert_believes(ann, "doorway", "state", "closed closed");
    assert_believes(ann, "sees-npc", "name", "");
    assert_does(&on, ann, "(move-to :x 8 :y 0)", "unreachable");
    assert_does(&on, ann, "(approach :id front)", "done");
    assert_does(&on, ann, "(open-door :name front)", "done");
    assert_does(&on, ann, "(move-to :x 4 :y 0)", "done");
    assert_does(&on, bob, "(close-door :name front)", "occupied");
    field_close(&on);
}

static void a_walker_turns_back_or_gives_up_as_doors_move(void **state) {
    (void)state;
    field on;
    field_open(&on, HOUSE);
    puppet *ann = field_add(&on, "ann"), *bob = field_add(&on, "bob"), *cy = field_add(&on, "cy");
    assert_does(&on, cy, "(open-door :name back)", "done");
    game_time start = node_now(on.cast.node);
    puppet_request(&on.cast, ann, "(move-to :x 8 :y 0)", 0);
    cast_run(&on.cast, 2);
    assert_does(&on, bob, "(close-door :name front)", "done");
    assert_string_equal(text_string(&ann->answer), "done");
    assert_int_equal(ann->answered_at - start, 18 * GAME_SECOND);

    start = node_now(on.cast.node);
    puppet_request(&on.cast, ann, "(move-to :x 0 :y 0)", 0);
    cast_run(&on.cast, 1);
    assert_does(&on, bob, "(open-door :name front)", "done");
    assert_int_equal(ann->answered_at - start, 10 * GAME_SECOND);

    assert_does(&on, cy, "(close-door :name back)", "done");
    puppet_request(&on.cast, ann, "(move-to :x 8 :y 0)", 0);
    cast_run(&on.cast, 1);
    assert_does(&on, bob, "(close-door :name front)", "done");
    assert_string_equal(text_string(&ann->answer), "unreachable");
    field_close(&on);
}

static void mistaken_doors_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"legend: {D: {door: a}, E: {door: b}}", "the door 'b' is nowhere"},
        {"legend: {D: {door: a, material: floor}}", "would stop nobody"},
        {"legend: {D: {door: a, place: p}}", "could not close on"},
        {"legend: {D: {closed: true}}", "only a door can be closed"},
        {"legend: {D: {door: a}, .: {door: a}}", "already a door"},
        {"legend: {D: {door: a}}\nplaces: {p: [1, 0]}", "nobody can stand"},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        text yaml = {0}, report = {0};
        text_add(&yaml, "map: |\n  .D.\n");
        text_add(&yaml, cases[i][0]);
        assert_null(field_load(text_string(&yaml), 1, &report));
        assert_non_null(strstr(text_string(&report), cases[i][1]));
        text_free(&yaml);
        text_free(&report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repaired_routes_are_fresh_ones_for_less_work),
        cmocka_unit_test(a_closed_door_stops_walking_and_sight_until_it_is_opened),
        cmocka_unit_test(a_walker_turns_back_or_gives_up_as_doors_move),
        cmocka_unit_test(mistaken_doors_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
