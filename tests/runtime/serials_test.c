#include "runtime/base/serials.h"

#include <stdbool.h>

#include "runtime/random.h"
#include "tests/runtime/testing.h"

enum { NUMBERS = 20000 };

static void mark_released(void *value) {
    *(bool *)value = false;
}

/* Most end soon, and some outlive many turns of the table. */
static void finds_what_is_there_and_nothing_else(void **state) {
    static bool is_there[NUMBERS];
    random_stream luck = random_start(1, "serials");
    serials table = {0};
    uint32_t count = 0;
    (void)state;
    assert_null(serials_find(&table, 0));
    for (uint64_t newest = 0; newest < NUMBERS; newest++) {
        serials_add(&table, newest, &is_there[newest]);
        is_there[newest] = true;
        count++;
        for (int tries = 0; tries < 4; tries++) {
            uint64_t number = newest - random_below(&luck, tries && newest > 8 ? 8 : newest + 1);
            assert_ptr_equal(serials_find(&table, number),
                             is_there[number] ? &is_there[number] : NULL);
            if (!is_there[number])
                continue;
            serials_remove(&table, number, &is_there[number]);
            is_there[number] = false;
            count--;
        }
        assert_int_equal(table.count, count);
    }
    assert_true(table.stragglers.count > 0);
    serials_free(&table, mark_released);
    for (size_t number = 0; number < NUMBERS; number++)
        assert_false(is_there[number]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_what_is_there_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
