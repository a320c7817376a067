#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bridge/sandbox/traffic.h"
#include "tests/sandbox/field.h"

#define CROSSROADS                                                                          \
    "places: {w: [-150, 0], e: [150, 0], n: [0, -150], s: [0, 150], mid: [0, 0]}\n"         \
    "roads: {a: {through: [w, mid, e], two-way: true}, b: {through: [n, [0, -9], mid, s], " \
    "two-way: true}}\n"

static const vehicle *vehicle_of(const field *on, const char *name) {
    return world_find_pawn(on->world, name)->vehicle;
}

static double perceived(puppet *who, const char *slot) {
    const char *written = puppet_beliefs(who, "vehicle-ahead", slot);
    assert_string_not_equal(written, "");
    return strtod(written, NULL);
}

static puppet *set_off(field *on, const char *kind, int number, const char *goal) {
    char name[32], action[64];
    (void)snprintf(name, sizeof name, "%s-%d", kind, number);
    (void)snprintf(action, sizeof action, "(drive-to :junction %s)", goal);
    puppet *who = field_add(on, name);
    puppet_request(&on->cast, who, action, 0);
    return who;
}

static void a_platoon_settles_at_the_equilibrium_gap(void **state) {
    (void)state;
    const char *const rates[] = {"rate: 10\n", "rate: 0.2\n"};
    for (size_t i = 0; i < count_of(rates); i++) {
        field on;
        text world = {0};
        /* It is measured with the platoon on both sides of the junction `b`. */
        text_format(&world,
                    "%splaces: {a: [0, 0], b: [3350, 0], c: [3350, 9000]}\n"
                    "roads: {one: {through: [a, b]}, two: {through: [b, c]}}\n"
                    "defaults: {start: a, sight: 0, vehicle: {speed: 25, headway: 1.2, gap: 3}}\n"
                    "kinds: {ann: {vehicle: {speed: 15, length: 12}}}",
                    rates[i]);
        field_open(&on, text_string(&world));
        puppet *head = set_off(&on, "ann", 1, "c"), *cars[6];
        for (int n = 0; n < 6; n++)
            cars[n] = set_off(&on, "bob", n, "c");
        cast_run(&on.cast, 235);
        for (int n = 0; n < 6; n++) {
            double equilibrium = (3 + 15 * 1.2) / sqrt(1 - pow(15.0 / 25, 4));
            assert_float_equal(perceived(cars[n], "gap"), equilibrium, 0.02);
            assert_float_equal(perceived(cars[n], "speed"), 15, 0.02);
        }
        assert_believes(head, "driving", NULL, "(driving :road two :toward c :speed 15.0)");
        assert_believes(head, "vehicle-ahead", NULL, "");
        assert_believes(cars[0], "vehicle-ahead", "name", "ann-1");
        assert_believes(cars[5], "driving", "road", "one");
        field_close(&on);
        text_free(&world);
    }
}

static void a_queue_waits_behind_a_wreck_until_it_is_gone(void **state) {
    (void)state;
    field on;
    field_open(&on, CROSSROADS "defaults: {start: w, vehicle: {}}");
    puppet *first = set_off(&on, "ann", 1, "e"), *second = set_off(&on, "bob", 1, "e");
    cast_run(&on.cast, 9);
    puppet_request(&on.cast, first, "(brake :deceleration 1000)", 0);
    cast_run(&on.cast, 500);
    assert_string_equal(text_string(&first->answer), "done");
    assert_believes(first, "driving", "speed", "0.0");
    assert_believes(second, "driving", "speed", "0.0");
    assert_float_equal(perceived(second, "gap"), 2, 0.3);
    puppet_end(&on.cast, first);
    field_settle(&on);
    assert_string_equal(text_string(&second->answer), "done");
    assert_believes(second, "position", NULL, "(position :x 150.0 :y 0.0 :heading 0.0)");
    assert_believes(second, "driving", NULL, "");
    field_close(&on);
}

static void a_drive_times_out_only_once_it_has_long_stood_still(void **state) {
    (void)state;
    field on;
    field_open(&on, CROSSROADS "defaults: {start: w, vehicle: {speed: 0.1}}");
    puppet *first = set_off(&on, "ann", 1, "e"), *second = set_off(&on, "bob", 1, "e");
    cast_run(&on.cast, 900);
    assert_null(strstr(puppet_take_mail(second), "timeout"));
    assert_does(&on, first, "(brake :deceleration 1000)", "done");
    assert_string_equal(text_string(&second->answer), "timeout");
    field_close(&on);
}

static void a_cancelled_drive_stops_in_lane_and_a_walk_leaves_it(void **state) {
    (void)state;
    field on;
    field_open(&on, CROSSROADS "defaults: {start: w, vehicle: {}}");
    puppet *ann = set_off(&on, "ann", 1, "e");
    cast_run(&on.cast, 6);
    puppet_cancel(&on.cast, ann, ann->conversation);
    field_settle(&on);
    assert_believes(ann, "driving", NULL, "(driving :road a :toward mid :speed 0.0)");
    assert_does(&on, ann, "(drive-to :junction w)", "done");
    puppet_request(&on.cast, ann, "(drive-to :junction s)", 0);
    cast_run(&on.cast, 6);
    assert_does(&on, ann, "(move-to :x -120 :y 20)", "done");
    assert_believes(ann, "driving", NULL, "");
    assert_does(&on, ann, "(drive-to :junction s)", "off-road");
    field_close(&on);
}

static void the_quickest_road_is_taken_and_each_failure_has_its_reason(void **state) {
    (void)state;
    field on;
    field_open(&on,
               "places: {a: [0, 0], b: [200, 0]}\n"
               "roads: {lane: {through: [a, b], limit: 5}, ring: {through: [a, [99, 99], b]}}\n"
               "kinds: {ann: {start: a, vehicle: {}}, cy: {start: a, vehicle: {speed: 5}}}");
    puppet *ann = set_off(&on, "ann", 1, "b"), *cy = set_off(&on, "cy", 1, "b");
    cast_run(&on.cast, 10);
    assert_believes(ann, "driving", "road", "ring");
    assert_believes(cy, "driving", "road", "lane");
    field_settle(&on);
    assert_does(&on, ann, "(drive-to :junction b)", "done");
    assert_does(&on, ann, "(drive-to :junction a)", "unreachable");
    assert_does(&on, ann, "(drive-to :junction z)", "unknown-junction");
    assert_does(&on, ann, "(drive-to :junction 3)", "bad-argument");
    assert_does(&on, ann, "(brake :deceleration 0)", "bad-argument");
    assert_does(&on, field_add(&on, "bob"), "(drive-to :junction b)", "no-vehicle");
    field_close(&on);
}

/* The point of its centre line that is so far behind its front. False if that is off the road. */
static bool point_of(const vehicle *car, double behind, vector3 *out) {
    vehicle probe = *car;
    probe.offset -= behind;
    while (probe.offset < 0 && probe.leg)
        probe.offset += probe.lanes.items[--probe.leg]->length;
    *out = vehicle_position(&probe);
    return probe.offset >= 0;
}

static void assert_apart(const vehicle *one, const vehicle *other) {
    vector3 here, there;
    if (ground_distance_squared(one->actor->at, other->actor->at) > 20 * 20)
        return;
    for (int i = 0; i <= one->model->length && point_of(one, i, &here); i++)
        for (int j = 0; j <= other->model->length && point_of(other, j, &there); j++)
            assert_true(ground_distance_squared(here, there) > 0.75 * 0.75);
}

#define FLEET                                                             \
    "defaults: {sight: 0}\n"                                              \
    "kinds: {ann: {start: w, vehicle: {length: 12, speed: 9}},\n"         \
    "  bob: {start: n, vehicle: {headway: 0.1, gap: 2.5, braking: 9}},\n" \
    "  cy: {start: e, vehicle: {acceleration: 4}}}"

static void let_all_drive_about(const char *world, uint64_t seeds) {
    const char *const kinds[] = {"ann", "bob", "cy"}, *const goals[] = {"w", "e", "n", "s", "mid"};
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        field on;
        field_open(&on, world);
        random_stream dice = random_start(seed, "goals");
        puppet *all[24];
        for (int n = 0; n < 24; n++)
            all[n] = set_off(&on, kinds[n % 3], n, goals[random_below(&dice, count_of(goals))]);
        for (int step = 0; step < 1500; step++) {
            cast_run(&on.cast, 0.2);
            list_each (one, &on.world->traffic->vehicles, vehicle, in_traffic)
                list_each (other, &on.world->traffic->vehicles, vehicle, in_traffic)
                    if (one < other && one->is_on_road && other->is_on_road)
                        assert_apart(one, other);
        }
        for (int n = 0; n < 24; n++)
            assert_string_equal(text_string(&all[n]->answer), "done");
        assert_null(vehicle_of(&on, "ann-0"));
        field_close(&on);
    }
}

static void crossing_merging_and_turning_vehicles_never_touch_and_all_arrive(void **state) {
    (void)state;
    let_all_drive_about(CROSSROADS FLEET, 3);
}

static void junctions_with_no_room_between_them_do_not_lock_up(void **state) {
    (void)state;
    let_all_drive_about(
        "places: {w: [-150, 0], e: [150, 0], n: [10, -150], s: [0, 150], mid: [0, 0], by: [10, "
        "0]}\n"
        "roads: {a: {through: [w, mid, by, e], two-way: true},\n"
        "  b: {through: [n, by], two-way: true}, c: {through: [mid, s], two-way: true}}\n" FLEET,
        3);
}

static void mistakes_are_reported_at_their_lines(void **state) {
    (void)state;
    text report = {0};
    assert_null(field_load("map: \"..#..\"\n"
                           "places: {a: [0, 0], b: [4, 0]}\n"
                           "roads:\n"
                           "  one: {through: [a, b]}\n"
                           "  two: {through: [a]}\n"
                           "  three: {through: [a, a]}\n"
                           "  four: {through: [a, [1, 0]]}\n"
                           "  five: {through: [anywhere, c]}\n"
                           "  six: {limit: 0}\n"
                           "defaults: {vehicle: {lenght: 3}}",
                           1, &report));
    const char *const expected[] = {"w:4:22: the road 'one' meets an obstacle",
                                    "w:5:18: a road needs two ends",
                                    "w:6:24: the road 'three' has the same point twice",
                                    "w:7:23: a road must end at a named place",
                                    "w:8:20: 'anywhere' is no fixed point",
                                    "w:8:30: unknown place 'c'",
                                    "w:9:16: ",
                                    "write through: [PLACE, PLACE]",
                                    "w:10:22: unknown key 'lenght'"};
    for (size_t i = 0; i < count_of(expected); i++)
        if (!strstr(text_string(&report), expected[i]))
            fail_msg("no \"%s\" in:\n%s", expected[i], text_string(&report));
    text_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platoon_settles_at_the_equilibrium_gap),
        cmocka_unit_test(a_queue_waits_behind_a_wreck_until_it_is_gone),
        cmocka_unit_test(a_drive_times_out_only_once_it_has_long_stood_still),
        cmocka_unit_test(a_cancelled_drive_stops_in_lane_and_a_walk_leaves_it),
        cmocka_unit_test(the_quickest_road_is_taken_and_each_failure_has_its_reason),
        cmocka_unit_test(crossing_merging_and_turning_vehicles_never_touch_and_all_arrive),
        cmocka_unit_test(junctions_with_no_room_between_them_do_not_lock_up),
        cmocka_unit_test(mistakes_are_reported_at_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
