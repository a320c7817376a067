/* Presets: asan tsan */
#include <math.h>
#include <string.h>

#include "runtime/random.h"
#include "tests/sandbox/field.h"

static void each_material_stops_what_it_should(void **state) {
    static const struct {
        const char *glyph, *walk;
        bool sight, sound;
    } materials[] = {
        {".", "done", true, true},         {"#", "unreachable", false, false},
        {"=", "unreachable", true, false}, {"%", "unreachable", false, true},
        {"~", "unreachable", true, true},  {"f", "done", false, true},
    };
    (void)state;
    for (size_t i = 0; i < count_of(materials); i++) {
        field on;
        text yaml = {0};
        text_format(&yaml,
                    "{map: '..%s..', materials: {fog: {stops: [sight]}}, legend: {f: fog},"
                    " kinds: {ann: {start: [0, 0]}, bob: {start: [4, 0]}}}",
                    materials[i].glyph);
        field_open(&on, yaml.chars);
        puppet *ann = field_add(&on, "ann");
        field_do(&on, field_add(&on, "bob"), "(say :what hello)");
        assert_believes(ann, "sees-npc", "name", materials[i].sight ? "bob" : "");
        assert_int_equal(strstr(puppet_take_mail(ann), "(heard") != NULL, materials[i].sound);
        assert_does(&on, ann, "(move-to :x 4 :y 0)", materials[i].walk);
        field_close(&on);
        text_free(&yaml);
    }
}

static void sight_is_a_cone_and_all_round_within_reach(void **state) {
    (void)state;
    field on;
    field_open(&on, "objects:\n"
                    "  underfoot: {at: [-1, 0]}\n"
                    "  behind: {at: [-3, 0]}\n"
                    "  edge: {at: [3, 3]}\n"
                    "  aside: {at: [3, 3.1]}\n"
                    "  limit: {at: [5, 0]}\n"
                    "  beyond: {at: [5.1, 0]}\n"
                    "defaults: {sight: {range: 5, angle: 90}}");
    puppet *ann = field_add(&on, "ann");
    field_settle(&on);
    assert_believes(ann, "sees", "id", "underfoot edge limit");
    puppet_take_mail(ann);
    field_do(&on, ann, "(turn :degrees 180)");
    assert_string_equal(puppet_take_mail(ann),
                        "inform (sequence (position :x 0.0 :y 0.0 :heading 180.0)"
                        " (not (sees :id edge)) (not (sees :id limit))"
                        " (sees :id behind :kind behind :value 1 :x -3.0 :y 0.0 :portable TRUE))\n"
                        "1 inform\n");
    field_close(&on);
}

static void only_appraisers_learn_values_and_properties(void **state) {
    (void)state;
    field on;
    field_open(&on, "objects:\n"
                    "  ruby: {kind: gem, at: [2, 0], value: 9,\n"
                    "         properties: {hue: red, cut: true, grams: 1.5, faces: 8, tag: 'A1'}}\n"
                    "  rock: {at: [3, 0], properties: {hue: grey}}\n"
                    "kinds: {ann: {appraises: [gem]}, bob: {appraises: none}}");
    puppet *ann = field_add(&on, "ann");
    puppet *bob = field_add(&on, "bob");
    field_settle(&on);
    assert_believes(ann, "sees", "value", "9 nil");
    assert_believes(ann, "property", "value", "red TRUE 1.5 8 \"A1\"");
    assert_believes(bob, "sees", "value", "nil nil");
    assert_believes(bob, "property", "value", "");
    field_close(&on);
}

static void a_watcher_follows_a_walker_in_strides(void **state) {
    (void)state;
    field on;
    field_open(&on, "{tracking: 2, kinds: {bob: {start: [2, 0]}}}");
    puppet *ann = field_add(&on, "ann");
    puppet *bob = field_add(&on, "bob");
    field_settle(&on);
    puppet_take_mail(ann);
    field_do(&on, bob, "(move-to :x 5 :y 0)");
    assert_string_equal(puppet_take_mail(ann),
                        "inform (sequence (sees-npc :x 4.0 :y 0.0 :name bob :kind bob))\n"
                        "inform (sequence (sees-npc :x 5.0 :y 0.0 :name bob :kind bob))\n");
    field_do(&on, bob, "(move-to :x 11 :y 0)");
    assert_believes(ann, "sees-npc", NULL, "");
    field_close(&on);
}

static void loudness_carries_a_sound_further(void **state) {
    (void)state;
    field on;
    field_open(&on, "kinds: {ann: {hearing: 4}, bob: {start: [-12, 0]}, cy: {hearing: 0}}");
    puppet *ann = field_add(&on, "ann");
    puppet *bob = field_add(&on, "bob");
    puppet *cy = field_add(&on, "cy");
    field_do(&on, bob, "(say :what psst)");
    assert_null(strstr(puppet_take_mail(ann), "heard"));
    puppet_request(&on.cast, bob, "(make-sound :what thud :loudness 2.9)", 0);
    field_do(&on, bob, "(make-sound :what (sequence wolf 3) :loudness 3)");
    assert_string_equal(puppet_take_mail(ann), "inform (sequence (heard :from bob :x -12.0 :y 0.0"
                                               " :what (sequence wolf 3)))\n");
    assert_does(&on, ann, "(make-sound :what x :loudness -1)", "bad-argument");
    assert_null(strstr(puppet_take_mail(bob), "heard"));
    field_do(&on, ann, "(say :what hello)");
    assert_null(strstr(puppet_take_mail(cy), "heard"));
    field_close(&on);
}

static int occurrences(const char *in, const char *wanted) {
    int count = 0;
    for (; (in = strstr(in, wanted)); in++)
        count++;
    return count;
}

static void a_crowd_is_reported_in_part(void **state) {
    (void)state;
    field on;
    field_open(&on, "defaults: {sight: {npcs: 3}, hearing: {sounds: 2}}");
    puppet *crowd[200];
    for (size_t i = 0; i < count_of(crowd); i++) {
        crowd[i] = field_add(&on, arena_format(&on.cast.store, "ann-%zu", i));
        puppet_request(&on.cast, crowd[i], "(say :what rhubarb)", 0);
    }
    field_settle(&on);
    for (size_t i = 0; i < count_of(crowd); i++) {
        const char *mail = puppet_take_mail(crowd[i]);
        assert_int_equal(occurrences(mail, "(sees-npc"), 3);
        assert_int_equal(occurrences(mail, "(heard"), 2);
    }
    field_close(&on);
}

enum { HERD = 30 };

static double own(const puppet *who, const char *slot) {
    vec_each (fact, &who->beliefs)
        if (term_is(*fact, "position"))
            return term_number(term_slot(*fact, slot));
    return NAN;
}

static void check_sightings(puppet *const *herd, puppet *who) {
    int in_range = 0;
    for (size_t i = 0; i < HERD; i++) {
        double x = own(herd[i], "x"), y = own(herd[i], "y");
        if (herd[i] == who || hypot(x - own(who, "x"), y - own(who, "y")) > 7.3)
            continue;
        text card = {0};
        text_format(&card, ":name %s ", herd[i]->agent.name);
        assert_non_null(strstr(puppet_beliefs(who, "sees-npc", NULL), card.chars));
        text_free(&card);
        in_range++;
    }
    assert_int_equal(occurrences(puppet_beliefs(who, "sees-npc", NULL), "("), in_range);
}

/* Returns a hash of all that the herd was told. */
static uint64_t run_herd(uint32_t workers) {
    field on;
    field_open_seeded(&on,
                      "{size: [40, 40], objects: {gem: {count: 50}},"
                      " defaults: {speed: 9, sight: {range: 7.3, angle: 360, npcs: 100}}}",
                      1, workers);
    random_stream dice = random_start(1, "herd");
    puppet *herd[HERD];
    uint64_t hash = 0;
    for (size_t i = 0; i < HERD; i++)
        herd[i] = field_add(&on, arena_format(&on.cast.store, "ann-%zu", i));
    for (int step = 0; step < 120; step++) {
        size_t chosen = random_below(&dice, HERD);
        int x = (int)random_below(&dice, 40), y = (int)random_below(&dice, 40);
        if (step % 10 == 9) {
            puppet_end(&on.cast, herd[chosen]);
            herd[chosen] = field_add(&on, arena_format(&on.cast.store, "bob-%d", step));
        } else if (step < 60 || step % 10 == 0) {
            puppet_request(&on.cast, herd[chosen],
                           arena_format(&on.cast.store, "(move-to :x %d :y %d)", x, y), 0);
        }
        cast_run(&on.cast, 0.1);
        for (size_t i = 0; i < HERD; i++) {
            check_sightings(herd, herd[i]);
            hash = hash_mix(hash, hash_string(puppet_take_mail(herd[i])));
        }
    }
    field_close(&on);
    return hash;
}

static void changes_add_up_to_the_truth_on_any_number_of_threads(void **state) {
    (void)state;
    assert_int_equal(run_herd(1), run_herd(3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_material_stops_what_it_should),
        cmocka_unit_test(sight_is_a_cone_and_all_round_within_reach),
        cmocka_unit_test(only_appraisers_learn_values_and_properties),
        cmocka_unit_test(a_watcher_follows_a_walker_in_strides),
        cmocka_unit_test(loudness_carries_a_sound_further),
        cmocka_unit_test(a_crowd_is_reported_in_part),
        cmocka_unit_test(changes_add_up_to_the_truth_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
