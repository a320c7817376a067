#include "runtime/fuzzy.h"

#include <math.h>

#include "runtime/random.h"
#include "tests/runtime/testing.h"

enum { MOST_SETS = 5, MOST_POINTS = 5, SAMPLES = 4000, TRIALS = 150 };

static const fuzzy_range range = {-4, 16};

typedef struct {
    fuzzy_point points[MOST_SETS][MOST_POINTS];
    fuzzy_set sets[MOST_SETS];
    fuzzy_phrase phrases[MOST_SETS];
    double strengths[MOST_SETS];
    uint32_t count;
} trial;

/* Whole numbers and quarters, so that edges are often upright and sets often coincide. */
static void draw_set(trial *self, uint32_t index, random_stream *luck) {
    fuzzy_set *set = &self->sets[index];
    *set = (fuzzy_set){.curve = (fuzzy_curve)(random_below(luck, 7) % (FUZZY_SIGMOID + 1)),
                       .points = self->points[index],
                       .point_count = 1,
                       .width = 0.5 + 3 * random_unit(luck),
                       .slope = 0.5 + 2 * random_unit(luck)};
    if (set->curve <= FUZZY_SPLINES)
        set->point_count += (uint32_t)random_below(luck, MOST_POINTS);
    double x = range.low - 2 + (double)random_below(luck, 16);
    for (uint32_t i = 0; i < set->point_count; i++) {
        x += (double)random_below(luck, 4);
        self->points[index][i] = (fuzzy_point){x, (double)random_below(luck, 5) / 4};
    }
    uint32_t hedge = (uint32_t)random_below(luck, 2 * (uint64_t)FUZZY_INDEED);
    self->phrases[index] = (fuzzy_phrase){set, hedge <= FUZZY_INDEED ? hedge : 0};
    self->strengths[index] = fmin(1, fmax(0, 1.4 * random_unit(luck) - 0.2));
}

static double union_at(const trial *self, double x) {
    double height = 0;
    for (uint32_t i = 0; i < self->count; i++)
        height = fmax(height, fmin(self->strengths[i], fuzzy_degree(self->phrases[i], x)));
    return height;
}

static double height_near(const trial *self, double x) {
    return fmax(union_at(self, x), fmax(union_at(self, x - 1e-6), union_at(self, x + 1e-6)));
}

static bool check_against_samples(const trial *self, const fuzzy_outline *outline) {
    double step = (range.high - range.low) / SAMPLES, area = 0, moment = 0, left = 0, highest = 0;
    double bisector = fuzzy_defuzzify(outline, self->strengths, FUZZY_BISECTOR);
    for (int i = 0; i < SAMPLES; i++) {
        double x = range.low + (i + 0.5) * step, height = union_at(self, x);
        area += height * step;
        moment += height * step * x;
        left += height * fmin(step, fmax(0, bisector - x + step / 2));
        highest = fmax(highest, height);
    }
    double centroid = fuzzy_defuzzify(outline, self->strengths, FUZZY_CENTROID);
    assert_int_equal(area == 0, isnan(centroid) != 0);
    if (area < 0.1)
        return false;
    assert_float_equal(centroid, moment / area, 2e-3);
    assert_float_equal(left / area, 0.5, 5e-4);
    double first = fuzzy_defuzzify(outline, self->strengths, FUZZY_SMALLEST_OF_MAXIMUM);
    double mean = fuzzy_defuzzify(outline, self->strengths, FUZZY_MEAN_OF_MAXIMUM);
    double last = fuzzy_defuzzify(outline, self->strengths, FUZZY_LARGEST_OF_MAXIMUM);
    assert_true(first <= mean + 1e-9 && mean <= last + 1e-9);
    assert_true(fmin(height_near(self, first), height_near(self, last)) >= highest - 1e-4);
    return true;
}

TEST(any_union_is_measured_as_fine_sampling_would) {
    int measured = 0;
    for (uint64_t seed = 1; seed <= TRIALS; seed++) {
        random_stream luck = random_start(seed, "fuzzy");
        trial drawn = {.count = 1 + (uint32_t)random_below(&luck, MOST_SETS)};
        arena store = {0};
        for (uint32_t i = 0; i < drawn.count; i++)
            draw_set(&drawn, i, &luck);
        const fuzzy_outline *outline =
            fuzzy_outline_build(drawn.phrases, drawn.count, range, &store);
        assert_non_null(outline);
        measured += check_against_samples(&drawn, outline);
        arena_free(&store);
    }
    assert_true(measured > TRIALS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_union_is_measured_as_fine_sampling_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
