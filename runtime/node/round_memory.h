/* round_memory.h: one thread's memory for what lives until the end of the next round: mail, events
 * and deferred actions. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_NODE_ROUND_MEMORY_H
#define WITS_RUNTIME_NODE_ROUND_MEMORY_H

#include <stddef.h>

#include "runtime/base/memory.h"
#include "runtime/base/poison.h"

typedef struct {
    char *at;
    size_t left;
    struct round_chunk *fresh, *aging, *spare;
    size_t spare_count;
} round_memory;

/* For round_memory_take alone. */
RARELY_CALLED void round_memory_extend(round_memory *memory, size_t size);

/* Not zeroed. Aligned to 8. */
static inline void *round_memory_take(round_memory *memory, size_t size) {
    size_t span = (size + POISON_GAP + 7) & ~(size_t)7;
    if (span > memory->left)
        round_memory_extend(memory, span);
    void *taken = memory->at;
    memory->at += span;
    memory->left -= span;
    unpoison(taken, size);
    return taken;
}

/* Copies a string. NULL counts as "". */
const char *round_memory_string(round_memory *memory, const char *string);
/* All that has been taken so far is released by the next round_memory_end_round. */
void round_memory_begin_round(round_memory *memory);
void round_memory_end_round(round_memory *memory);
void round_memory_free(round_memory *memory);

#endif
