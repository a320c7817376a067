#include "app/reporting/repeats.h"

#include <stdio.h>

#include "tests/app/expect.h"

static void expect_text(text *out, const char *wanted) {
    assert_string_equal(text_string(out), wanted);
    text_free(out);
}

TEST(a_chorus_is_shown_once_and_then_counted) {
    repeats said = {.level = MISTAKE_NOTE};
    text out = {0};
    for (int i = 0; i < 20000; i++) {
        char npc[16];
        (void)snprintf(npc, sizeof npc, "n-%d", i / 2 + 1);
        repeats_add(&said, (source_place){"a.clp", 2, 3}, npc, "no way", &out);
    }
    repeats_add(&said, (source_place){"b.clp", 2, 3}, "m", "no way", &out);
    repeats_add(&said, (source_place){0}, "m", "lost", &out);
    expect_text(&out, "a.clp:2:3: note: [n-1] no way\nb.clp:2:3: note: [m] no way\n"
                      "note: [m] lost\n");
    repeats_write_folded(&said, &out);
    expect_text(&out, "a.clp:2:3: note: [n-1, n-2, n-3, ...] no way (20000 times in all)\n");
    repeats_free(&said);
}

TEST(one_place_keeps_few_wordings) {
    repeats said = {.level = MISTAKE_ERROR};
    text out = {0};
    for (int i = 0; i < 1000; i++) {
        char remark[16];
        (void)snprintf(remark, sizeof remark, "%d", i);
        repeats_add(&said, (source_place){"f", 1, 1}, "n", remark, &out);
    }
    expect_text(&out, "f:1:1: [n] 0\nf:1:1: [n] 1\nf:1:1: [n] 2\nf:1:1: [n] 3\nf:1:1: [n] 4\n");
    repeats_write_folded(&said, &out);
    expect_text(&out, "f:1:1: [n] and 995 more from here, in other words\n");
    assert_int_equal(repeats_write_all(&said, 2, &out), 2);
    expect_text(&out, "f:1:1: [n] 0\nf:1:1: [n] 1\n");
    assert_int_equal(repeats_write_all(&said, 9, &out), said.total);
    text_free(&out);
    repeats_free(&said);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chorus_is_shown_once_and_then_counted),
        cmocka_unit_test(one_place_keeps_few_wordings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
