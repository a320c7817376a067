/* Under AddressSanitizer every block comes from malloc. */
/* Presets: release */
#include <string.h>

#include "runtime/base/spares.h"
#include "runtime/random.h"
#include "tests/runtime/testing.h"

TEST(blocks_in_use_never_overlap) {
    enum { BLOCKS = 200, ROUNDS = 5000, LARGEST = 1500 };
    random_stream dice = random_start(1, "spares");
    spares all = {0};
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int round = 0; round < ROUNDS + BLOCKS; round++) {
        size_t at = round < ROUNDS ? random_below(&dice, BLOCKS) : (size_t)(round - ROUNDS);
        for (size_t byte = 0; byte < sizes[at]; byte++)
            assert_int_equal(blocks[at][byte], at);
        if (blocks[at])
            spares_return(&all, blocks[at], sizes[at]);
        if (round >= ROUNDS)
            continue;
        sizes[at] = 1 + random_below(&dice, LARGEST);
        bool is_new = !spares_have(&all, sizes[at]);
        blocks[at] = spares_take(&all, sizes[at]);
        for (size_t byte = 0; is_new && byte < sizes[at]; byte++)
            assert_int_equal(blocks[at][byte], 0);
        memset(blocks[at], (int)at, sizes[at]);
    }
    spares_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_in_use_never_overlap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
