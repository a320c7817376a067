/* Saves whose checksums would be right, and which would load as minds that never were. */
#include "tests/fuzz/saves.h"
#include "tests/runtime/testing.h"

static const char game[] = "-- scenario.yaml --\n"
                           "npcs: {a: {kb: a.clp, count: 2}}\n"
                           "-- a.clp --\n"
                           "(defgoal dig () (public))\n"
                           "(defgoal hire () (at-start))\n"
                           "(defplan hire (for (hire)) => (auction a-2 (dig)))\n";

/* With `replacement` in place of the first `original`. */
static void expect(const char *original, const char *replacement, const char *reason) {
    text saved = {0}, forged = {0}, why = {0};
    text_add(&saved, game);
    assert_true(append_save(slice_of(game), 1, &saved));
    const char *at = strstr(saved.chars, original);
    assert_non_null(at);
    text_format(&forged, "%.*s%s%s", (int)(at - saved.chars), saved.chars, replacement,
                at + strlen(original));
    assert_int_equal(resume_bundle(slice_of_text(&forged), &why), !reason);
    if (reason && !strstr(why.chars, reason))
        fail_msg("refused with: %s", why.chars);
    text_free(&saved);
    text_free(&forged);
    text_free(&why);
}

TEST(the_true_save_loads) {
    expect("(mind ", "(mind ", NULL);
}

TEST(a_blank_mind_is_refused) {
    expect(":thoughts ", ":other ", "the mind of 'a-1' is blank");
    expect(":facts ", ":other ", "the mind of 'a-1' is blank");
}

TEST(a_mind_cannot_stand_in_for_a_missing_one) {
    expect("(mind :name a-1 ", "(mind :name a-2)\n  (mind :name a-2)\n(other ", "out of place");
    expect("(mind :name a-2 ", "(other ", "is missing");
}

TEST(a_conversation_must_fit_its_step) {
    expect(":type auction", ":type question", "does not fit");
    expect(":values ", ":other ", "does not fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_save_loads),
        cmocka_unit_test(a_blank_mind_is_refused),
        cmocka_unit_test(a_mind_cannot_stand_in_for_a_missing_one),
        cmocka_unit_test(a_conversation_must_fit_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
