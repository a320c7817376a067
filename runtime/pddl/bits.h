/* bits.h: plain rows of bits, of which states are made. */
#ifndef WITS_RUNTIME_PDDL_BITS_H
#define WITS_RUNTIME_PDDL_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t bits_words(uint32_t count) {
    return (count + 63) / 64;
}

static inline bool bits_has(const uint64_t *bits, uint32_t at) {
    return bits[at / 64] >> (at % 64) & 1;
}

static inline void bits_set(uint64_t *bits, uint32_t at) {
    bits[at / 64] |= (uint64_t)1 << (at % 64);
}

static inline void bits_clear(uint64_t *bits, uint32_t at) {
    bits[at / 64] &= ~((uint64_t)1 << (at % 64));
}

/* Writes the numbers of the bits that are set, and returns how many there are. */
static inline uint32_t bits_list(const uint64_t *bits, uint32_t words, uint32_t *out) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t rest = bits[word]; rest; rest &= rest - 1)
            out[count++] = word * 64 + (uint32_t)__builtin_ctzll(rest);
    return count;
}

#endif
