/* bitset.h: a set of small numbers that gives them back in order, at a cost that follows how many
 * it holds and not how many it could. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_BASE_BITSET_H
#define WITS_RUNTIME_BASE_BITSET_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/vec.h"

enum { BITSET_LEVELS = 3, BITSET_WORD_BITS = 64 };

typedef struct {
    /* Level 0 has a bit for each number; the others, a bit for each word below that is not 0. */
    uint64_t *levels[BITSET_LEVELS];
    uint32_t count, words; /* numbers held; words in level 0 */
} bitset;

typedef VEC(uint32_t) number_vec;

/* Makes room for the numbers below `limit`. Only those may be added or removed. */
void bitset_reserve(bitset *set, uint32_t limit);

static inline void bitset_add(bitset *set, uint32_t number) {
#pragma GCC unroll 3
    for (int level = 0; level < BITSET_LEVELS; level++, number /= BITSET_WORD_BITS) {
        uint64_t *word = &set->levels[level][number / BITSET_WORD_BITS];
        uint64_t before = *word;
        *word |= (uint64_t)1 << (number % BITSET_WORD_BITS);
        if (level == 0)
            set->count += *word != before;
        if (before)
            return;
    }
}

static inline bool bitset_has(const bitset *set, uint32_t number) {
    return set->levels[0][number / BITSET_WORD_BITS] >> (number % BITSET_WORD_BITS) & 1;
}

/* Ignores a number that is not there. */
void bitset_remove(bitset *set, uint32_t number);
/* Empties the set, and replaces what `out` holds by its numbers, least first. */
void bitset_drain(bitset *set, number_vec *out);
void bitset_free(bitset *set);

#endif
