/* Crowds that run the stock library, against known answers. */
#include <math.h>
#include <string.h>

#include "runtime/random.h"
#include "tests/runtime/testing.h"
#include "tests/runtime/troop.h"

static void scatter(troop *self, uint32_t count, double side, uint64_t seed) {
    random_stream luck = random_start(seed, "troop");
    while (count--) {
        double x = side * random_unit(&luck);
        troop_add(self, x, side * random_unit(&luck));
    }
}

static double apart(const troop *self, uint32_t one, uint32_t other) {
    return hypot(self->members[one].at.x - self->members[other].at.x,
                 self->members[one].at.y - self->members[other].at.y);
}

static double value_of(const troop *self, uint32_t which, uint32_t at) {
    double numbers[PROTO_MOST_NUMBERS];
    crowd_value(self->crowd, &self->members[which].member, numbers);
    return numbers[at];
}

static void set_input(troop *self, uint32_t which, double number) {
    crowd_set_input(self->crowd, &self->members[which].member, self->program->inputs.items,
                    &number);
}

static void remove_member(troop *self, uint32_t which) {
    crowd_leave(self->crowd, &self->members[which].member);
    self->members[which].has_left = true;
}

static void dijkstra(const troop *self, uint32_t source, double *distances) {
    bool is_done[TROOP_ROOM] = {0};
    for (uint32_t i = 0; i < self->count; i++) {
        distances[i] = i == source ? 0 : INFINITY;
        is_done[i] = self->members[i].has_left;
    }
    for (uint32_t next = source; next != TROOP_ROOM;) {
        uint32_t from = next;
        is_done[from] = true;
        next = TROOP_ROOM;
        for (uint32_t i = 0; i < self->count; i++) {
            if (!is_done[i] && apart(self, from, i) <= self->program->range)
                distances[i] = fmin(distances[i], distances[from] + apart(self, from, i));
            if (!is_done[i] && distances[i] < (next == TROOP_ROOM ? INFINITY : distances[next]))
                next = i;
        }
    }
}

static void expect_field_from(troop *self, uint32_t source) {
    double wanted[TROOP_ROOM] = {0};
    uint32_t reached = 0;
    for (uint32_t i = 0; i < self->count; i++)
        if (!self->members[i].has_left)
            set_input(self, i, i == source);
    troop_run(self, 400, 0.1);
    dijkstra(self, source, wanted);
    for (uint32_t i = 0; i < self->count; i++) {
        if (isinf(wanted[i]))
            continue;
        reached++;
        assert_true(fabs(value_of(self, i, 0) - wanted[i]) < 1e-9);
        assert_true(value_of(self, i, 1) == source);
    }
    assert_true(reached > 100);
}

TEST(distances_match_dijkstra_and_heal_as_the_source_moves_and_members_change) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        troop all;
        troop_open(&all, "(def main (source) (tup (distance-to source) (broadcast source (mid))))");
        all.is_rooted = true;
        scatter(&all, 250, 110, seed);
        expect_field_from(&all, 0);
        expect_field_from(&all, 101);
        for (uint32_t i = 0; i < 250; i += 4)
            remove_member(&all, i);
        expect_field_from(&all, 101);
        scatter(&all, 60, 110, seed + 10);
        expect_field_from(&all, 101);
        troop_close(&all);
    }
}

TEST(distances_rise_without_a_source_however_close_the_members) {
    for (int hundredths = 0; hundredths <= 100; hundredths += 10) {
        troop all;
        troop_open(&all, "(def main (source) (distance-to source))");
        for (int i = 0; i < 3; i++)
            troop_add(&all, i * hundredths / 100.0, 0);
        set_input(&all, 0, 1);
        troop_run(&all, 20, 0.1);
        set_input(&all, 0, 0);
        troop_run(&all, 300, 0.1);
        assert_true(value_of(&all, 2, 0) > 300);
        troop_close(&all);
    }
}

TEST(if_cuts_neighbourhoods_and_mux_does_not) {
    troop all;
    troop_open(&all,
               "(def main () (let ((open (not (= (mid) 2))) (source (= (mid) 0)))"
               "  (tup (if open (distance-to source) -1) (mux open (distance-to source) -1))))");
    all.is_rooted = true;
    for (int i = 0; i < 5; i++)
        troop_add(&all, 10 * i, 0);
    troop_run(&all, 20, 0.1);
    assert_true(value_of(&all, 1, 0) == 10 && value_of(&all, 2, 0) == -1);
    assert_true(isinf(value_of(&all, 3, 0)) && value_of(&all, 3, 1) == 30);
    troop_close(&all);
}

TEST(moving_members_always_see_exactly_those_in_range) {
    troop all;
    troop_open(&all, "(def main () (mov (* 8 (random-walk))) (sum-hood+ (nbr (mid))))");
    scatter(&all, 200, 100, 1);
    troop_run(&all, 1, 0.1);
    for (int round = 0; round < 60; round++) {
        double wanted[TROOP_ROOM] = {0};
        for (uint32_t i = 0; i < all.count; i++)
            for (uint32_t j = 0; j < all.count; j++)
                wanted[i] += i != j && apart(&all, i, j) <= all.program->range ? j : 0;
        troop_run(&all, 1, 0.1);
        for (uint32_t i = 0; i < all.count; i++)
            assert_true(value_of(&all, i, 0) == wanted[i]);
    }
    troop_close(&all);
}

TEST(a_throng_sees_its_nearest_and_disperses) {
    troop all;
    troop_open(&all, "(def main () (mov (disperse)) (tup (sum-hood+ 1) (min-hood+ (nbr-range))))");
    for (int i = 0; i < 100; i++)
        troop_add(&all, 0, 0);
    troop_run(&all, 2, 0.1);
    assert_true(value_of(&all, 7, 0) == CROWD_MOST_NEIGHBOURS);
    troop_run(&all, 600, 0.1);
    for (uint32_t i = 0; i < all.count; i++)
        assert_true(value_of(&all, i, 1) > 2);
    troop_close(&all);
}

static double alignment(const troop *self) {
    vector3 sum = {0};
    for (uint32_t i = 0; i < self->count; i++) {
        vector3 way = self->members[i].member.velocity;
        sum = (vector3){sum.x + way.x, sum.y + way.y, 0};
    }
    return hypot(sum.x, sum.y) / self->count;
}

TEST(a_flock_with_no_direction_aligns) {
    troop all;
    troop_open(&all, "(def main () (flock still))");
    scatter(&all, 40, 30, 1);
    troop_run(&all, 3, 0.1);
    assert_true(alignment(&all) < 0.5);
    troop_run(&all, 1500, 0.1);
    assert_true(alignment(&all) > 0.9);
    troop_close(&all);
}

static const char deploy[] = "(def main (squadID)"
                             " (sequence"
                             "  (stage leave-vehicle (flock (tup -1 0 0)) (timeout 20)"
                             "  (stage group-by-squad (cluster-by squadID) (timeout 50)"
                             "  (stage deploy-to-destination"
                             "   (group-case"
                             "    (behavior-of (= squadID 0) (flock-to (tup 50 100))"
                             "    (behavior-of (= squadID 1) (flock-to (tup -200 0))"
                             "    (behavior-of (= squadID 2) (flock-to (tup -100 -100))"
                             "    (default (tup 0 0))))))"
                             "   ongoing"
                             "  end-sequence)))))";

static uint32_t nearest_to(const troop *self, uint32_t one) {
    uint32_t nearest = !one;
    for (uint32_t i = 0; i < self->count; i++)
        if (i != one && apart(self, one, i) < apart(self, one, nearest))
            nearest = i;
    return nearest;
}

TEST(squads_separate_and_reach_their_places) {
    static const vector3 places[] = {{50, 100, 0}, {-200, 0, 0}, {-100, -100, 0}};
    troop all;
    troop_open(&all, deploy);
    scatter(&all, 30, 4, 1);
    for (uint32_t i = 0; i < all.count; i++)
        set_input(&all, i, i % 3);
    troop_run(&all, 695, 0.1);
    assert_string_equal(crowd_label(all.crowd, &all.members[0].member), "group-by-squad");
    for (uint32_t i = 0; i < all.count; i++)
        assert_int_equal(nearest_to(&all, i) % 3, i % 3);
    troop_run(&all, 2800, 0.1);
    for (uint32_t i = 0; i < all.count; i++)
        assert_true(hypot(all.members[i].at.x - places[i % 3].x,
                          all.members[i].at.y - places[i % 3].y) < 15);
    troop_close(&all);
}

TEST(restored_members_go_on_exactly_as_they_would_have) {
    troop first, second;
    troop_open(&first, deploy);
    troop_open(&second, deploy);
    scatter(&first, 50, 40, 1);
    for (uint32_t i = 0; i < first.count; i++)
        set_input(&first, i, i % 3);
    troop_run(&first, 333, 0.1);
    double *kept = memory_zeroed(crowd_state_size(first.crowd), sizeof(double));
    for (uint32_t i = 0; i < first.count; i++) {
        crowd_get_state(first.crowd, &first.members[i].member, kept);
        crowd_set_state(second.crowd,
                        &troop_add(&second, first.members[i].at.x, first.members[i].at.y)->member,
                        kept);
    }
    for (uint32_t i = 0; i < second.count; i++)
        set_input(&second, i, i % 3);
    troop_run(&first, 600, 0.1);
    troop_run(&second, 600, 0.1);
    for (uint32_t i = 0; i < first.count; i++)
        assert_memory_equal(&first.members[i].at, &second.members[i].at, sizeof(vector3));
    free(kept);
    troop_close(&first);
    troop_close(&second);
}

typedef struct {
    troop all;
    text told;
} diary;

static void note(void *context, crowd_member *by, const proto_event *raised,
                 const double *numbers) {
    diary *self = context;
    uint32_t which = (uint32_t)(container_of(by, trooper, member) - self->all.members);
    text_format(&self->told, "%u:%s ", which, raised->name ? raised->name : "end");
    if (raised->slot_count)
        text_format(&self->told, "%s=%g ", raised->slots[0], numbers[0]);
    if (!raised->name)
        remove_member(&self->all, which);
}

TEST(a_group_stage_ends_for_all_and_events_come_once) {
    diary run = {0};
    troop_open(&run.all, "(def main () (sequence (group-stage wait still (sense alarm)"
                         "  (stage shout (all (raise heard by (* 10 (mid))) still) (timeout 9)"
                         "  end-sequence))))");
    run.all.host.raised = note;
    for (int i = 0; i < 3; i++)
        troop_add(&run.all, 10 * i, 0);
    troop_add(&run.all, 1000, 0);
    troop_run(&run.all, 5, 1);
    assert_int_equal(run.told.length, 0);
    set_input(&run.all, 2, 1);
    troop_run(&run.all, 30, 1);
    assert_string_equal(run.told.chars,
                        "2:heard by=20 1:heard by=10 0:heard by=0 2:end 1:end 0:end ");
    assert_int_equal(crowd_size(run.all.crowd), 1);
    text_free(&run.told);
    troop_close(&run.all);
}

TEST(a_late_joiner_can_end_a_group_stage_that_has_repeated) {
    diary run = {0};
    troop_open(&run.all, "(def main () (sequence (group-stage wait still (sense alarm)"
                         "  (group-stage shout (all (raise heard) still) (timeout 9) repeat))))");
    run.all.host.raised = note;
    troop_add(&run.all, 0, 0);
    for (int lap = 0; lap < 3; lap++) {
        set_input(&run.all, 0, 1);
        troop_run(&run.all, 3, 1);
        set_input(&run.all, 0, 0);
        troop_run(&run.all, 20, 1);
    }
    assert_string_equal(run.told.chars, "0:heard 0:heard 0:heard ");
    text_cut(&run.told, 0);
    troop_add(&run.all, 5, 0);
    set_input(&run.all, 1, 1);
    troop_run(&run.all, 6, 1);
    assert_string_equal(run.told.chars, "1:heard 0:heard ");
    text_free(&run.told);
    troop_close(&run.all);
}

static bool is_not_across_the_wall(void *context, vector3 from, vector3 to) {
    (void)context;
    return (from.x < 0) == (to.x < 0);
}

TEST(scripts_see_walls_and_feel_when_they_are_held) {
    troop all;
    troop_open(&all, "(def main () (mov (tup 1))"
                     "  (tup (line-of-sight (tup 9 0)) (sum-hood+ (nbr-visible)) (blocked)))");
    all.host.sees = is_not_across_the_wall;
    troop_add(&all, -5, 0);
    troop_add(&all, 2, 0);
    troop_add(&all, 4, 0);
    troop_run(&all, 2, 0.1);
    assert_true(value_of(&all, 0, 0) == 0 && value_of(&all, 0, 1) == 0 &&
                value_of(&all, 0, 2) == 0);
    assert_true(value_of(&all, 1, 0) == 1 && value_of(&all, 1, 1) == 1);
    all.is_rooted = true;
    troop_run(&all, 2, 0.1);
    assert_true(value_of(&all, 0, 2) == 1);
    troop_close(&all);
}

TEST(those_who_stay_keep_their_state_when_most_have_left) {
    troop all;
    troop_open(&all, "(def main () (mov (tup 1)) (tup (mid) (timer)))");
    for (int i = 0; i < 100; i++)
        troop_add(&all, 0, 0);
    troop_run(&all, 3, 1);
    for (int i = 0; i < 99; i++) {
        crowd_leave(all.crowd, &all.members[i].member);
        all.members[i].has_left = true;
    }
    troop_run(&all, 2, 1);
    assert_int_equal(all.members[99].member.place, 0);
    assert_true(value_of(&all, 99, 0) == 99 && value_of(&all, 99, 1) == 4);
    assert_true(all.members[99].at.x == 5);
    troop_close(&all);
}

TEST(a_crowd_too_large_for_the_cache_sees_its_neighbours) {
    enum { SIDE = 132, COUNT = SIDE * SIDE };
    troop all;
    troop_open(&all, "(def main () (sum-hood+ (nbr (mid))))");
    crowd_member *members = calloc(COUNT, sizeof *members);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t row = i / SIDE;
        crowd_join(all.crowd, &members[i], i, 1, (vector3){12.0 * (i % SIDE), 12.0 * row, 0});
    }
    troop_run(&all, 2, 0.1);
    for (uint32_t i = SIDE; i < COUNT - SIDE; i++) {
        double sum;
        crowd_value(all.crowd, &members[i], &sum);
        assert_true(sum == 4.0 * i || (i + 1) % SIDE < 2);
    }
    troop_close(&all);
    free(members);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_match_dijkstra_and_heal_as_the_source_moves_and_members_change),
        cmocka_unit_test(distances_rise_without_a_source_however_close_the_members),
        cmocka_unit_test(if_cuts_neighbourhoods_and_mux_does_not),
        cmocka_unit_test(moving_members_always_see_exactly_those_in_range),
        cmocka_unit_test(a_throng_sees_its_nearest_and_disperses),
        cmocka_unit_test(a_flock_with_no_direction_aligns),
        cmocka_unit_test(squads_separate_and_reach_their_places),
        cmocka_unit_test(restored_members_go_on_exactly_as_they_would_have),
        cmocka_unit_test(a_group_stage_ends_for_all_and_events_come_once),
        cmocka_unit_test(a_late_joiner_can_end_a_group_stage_that_has_repeated),
        cmocka_unit_test(scripts_see_walls_and_feel_when_they_are_held),
        cmocka_unit_test(those_who_stay_keep_their_state_when_most_have_left),
        cmocka_unit_test(a_crowd_too_large_for_the_cache_sees_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
