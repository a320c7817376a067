#include <math.h>

#include "bridge/sandbox/world.h"
#include "tests/sandbox/field.h"

enum { MOST_WALKERS = 40, SEEDS = 2 };

#define BODIES(radius)                                        \
    "legend: {w: {place: west}, e: {place: east}}\n"          \
    "defaults: {speed: 1.4, sight: 0, radius: " #radius "}\n" \
    "kinds: {ann: {start: west}, bob: {start: east}}\n"

#define CORRIDOR                   \
    "map: |\n"                     \
    "  wwwww##############eeeee\n" \
    "  wwwww..............eeeee\n" \
    "  wwwww..............eeeee\n" \
    "  wwwww..............eeeee\n" \
    "  wwwww##############eeeee\n"

#define DOORWAY                    \
    "map: |\n"                     \
    "  wwwww......#.......eeeee\n" \
    "  wwwww......#.......eeeee\n" \
    "  wwwww..............eeeee\n" \
    "  wwwww......#.......eeeee\n" \
    "  wwwww......#.......eeeee\n"

static void check_walls(const terrain *land, const pawn *actor) {
    for (int degrees = 0; land->stops && degrees < 360; degrees += 45) {
        double angle = degrees * RADIANS_PER_DEGREE, radius = 0.99 * actor->build->radius;
        assert_true(terrain_is_free(land, (vector3){actor->at.x + radius * cos(angle),
                                                    actor->at.y + radius * sin(angle), 0}));
    }
}

static void check_room(const sandbox *world) {
    vec_each (one, &world->pawns) {
        check_walls(&world->plan.land, *one);
        for (pawn **other = world->pawns.items; other < one; other++)
            assert_true(sqrt(ground_distance_squared((*one)->at, (*other)->at)) >
                        (*one)->build->radius + (*other)->build->radius - 1e-4);
    }
}

/* Checks every step, until all stand still. Returns the seconds that this took. */
static double watch(field *on, double most_seconds) {
    int steps = 0;
    do {
        assert_true(++steps < most_seconds * 10);
        node_run(on->cast.node, steps * GAME_SECOND / 10);
        check_room(on->world);
    } while (on->world->walkers.count || steps < 2);
    field_settle(on);
    return steps / 10.0;
}

static void send_to(field *on, puppet *who, double x, double y) {
    puppet_request(&on->cast, who, arena_format(&on->cast.store, "(move-to :x %f :y %f)", x, y), 0);
}

/* Half go east and half west, each to a cell of its own. */
static void cross(const char *yaml, uint32_t count, double most_seconds) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        field on;
        puppet *all[MOST_WALKERS];
        field_open_seeded(&on, yaml, seed, 1);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t column = i / 10, row = i / 2 % 5;
            all[i] = field_add(&on, arena_format(&on.cast.store, i % 2 ? "bob-%u" : "ann-%u", i));
            send_to(&on, all[i], i % 2 ? column : 23 - column, row);
        }
        watch(&on, most_seconds);
        for (uint32_t i = 0; i < count; i++)
            assert_string_equal(text_string(&all[i]->answer), "done");
        vec_each (actor, &on.world->pawns)
            assert_true(ground_distance_squared((*actor)->at, (*actor)->legs.goal) < 16);
        field_close(&on);
    }
}

static void opposing_streams_pass_in_a_corridor(void **state) {
    (void)state;
    cross(CORRIDOR BODIES(0.3), MOST_WALKERS, 100);
}

/* Alone, each would be timed out after 25 s. */
static void opposing_streams_take_turns_at_a_doorway_that_fits_one(void **state) {
    (void)state;
    cross(DOORWAY BODIES(0.3), MOST_WALKERS, 200);
    cross(DOORWAY BODIES(0.45), 16, 200);
}

static void two_who_meet_head_on_keep_right_and_lose_little_time(void **state) {
    (void)state;
    field on;
    field_open(&on, "{defaults: {radius: 0.4}, kinds: {bob: {start: [20, 0]}}}");
    send_to(&on, field_add(&on, "ann"), 20, 0);
    send_to(&on, field_add(&on, "bob"), 0, 0);
    cast_run(&on.cast, 5);
    const pawn *ann = world_find_pawn(on.world, "ann"), *bob = world_find_pawn(on.world, "bob");
    assert_true(ann->at.y > 0 && bob->at.y < 0 && ann->at.y - bob->at.y > 0.8);
    assert_true(watch(&on, 11) > 10);
    assert_true(ground_distance_squared(ann->at, (vector3){20, 0, 0}) < 1e-9);
    assert_true(ground_distance_squared(bob->at, (vector3){0, 0, 0}) < 1e-9);
    field_close(&on);
}

static void those_with_one_start_and_one_goal_gather_round_it(void **state) {
    (void)state;
    field on;
    puppet *all[MOST_WALKERS];
    field_open(&on, "defaults: {radius: 0.3, sight: 0}");
    for (uint32_t i = 0; i < MOST_WALKERS; i++) {
        all[i] = field_add(&on, arena_format(&on.cast.store, "ann-%u", i));
        send_to(&on, all[i], 20, 0);
    }
    watch(&on, 40);
    for (uint32_t i = 0; i < MOST_WALKERS; i++) {
        assert_string_equal(text_string(&all[i]->answer), "done");
        assert_true(ground_distance_squared(on.world->pawns.items[i]->at, (vector3){20, 0, 0}) <
                    25);
    }
    field_close(&on);
}

static void a_bystander_makes_way_unless_it_cannot_move(void **state) {
    (void)state;
    field on;
    field_open(&on, DOORWAY "legend: {w: floor, e: floor}\n"
                            "defaults: {radius: 0.4, reach: 0.1, start: [11, 2]}\n"
                            "kinds: {ann: {start: [0, 0]}, cy: {speed: 0}}");
    puppet *ann = field_add(&on, "ann");
    field_add(&on, "bob");
    assert_does(&on, ann, "(approach :id bob)", "done");
    assert_does(&on, ann, "(move-to :x 20 :y 2)", "done");
    field_add(&on, "cy");
    assert_does(&on, ann, "(move-to :x 0 :y 2)", "blocked");
    check_room(on.world);
    field_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opposing_streams_pass_in_a_corridor),
        cmocka_unit_test(opposing_streams_take_turns_at_a_doorway_that_fits_one),
        cmocka_unit_test(two_who_meet_head_on_keep_right_and_lose_little_time),
        cmocka_unit_test(those_with_one_start_and_one_goal_gather_round_it),
        cmocka_unit_test(a_bystander_makes_way_unless_it_cannot_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
