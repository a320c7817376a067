/* effort.h: the work and the memory that a search has used. Each part of a search goes in short
 * steps, and only between steps is either looked at. */
#ifndef WITS_RUNTIME_PDDL_EFFORT_H
#define WITS_RUNTIME_PDDL_EFFORT_H

#include "runtime/pddl.h"

/* What a value costs in a map that has just grown, while the old table is still there. */
enum { MAP_BYTES_EACH = 4 * sizeof(map_entry) };

typedef struct {
    uint64_t work;
    size_t bytes, max_bytes;
    arena store;
} effort;

/* Zeroed, and kept until the search is freed. */
static inline void *effort_alloc(effort *spent, size_t size) {
    spent->bytes += (size + 15) & ~(size_t)15;
    spent->work += 4 + size / 32;
    return arena_alloc(&spent->store, size);
}

#define effort_new(spent, type, count) ((type *)effort_alloc(spent, sizeof(type) * (size_t)(count)))

#endif
