/* spares.h: blocks that come and go often, for one thread. They are cut side by side from an arena,
 * and one that is given back serves the next of about its size. All zeroes is an empty store. */
#ifndef WITS_RUNTIME_BASE_SPARES_H
#define WITS_RUNTIME_BASE_SPARES_H

#include <stdbool.h>
#include <stdlib.h>

#include "runtime/base/arena.h"
#include "runtime/base/poison.h"
#include "runtime/base/prefetch.h"

/* Larger ones come from malloc. Under AddressSanitizer all do, so that it sees their misuse. */
enum {
    SPARE_GRAIN = 32,
    SPARE_SIZES = 32,
    LARGEST_SPARE = POISON_GAP ? 0 : SPARE_GRAIN * SPARE_SIZES
};

typedef struct {
    void *first[SPARE_SIZES]; /* each begins with a link to the next */
    arena store;
} spares;

static inline bool spares_have(const spares *all, size_t size) {
    return size <= LARGEST_SPARE && all->first[(size - 1) / SPARE_GRAIN];
}

/* A new block is zeroed; any other is as it was returned, but for its first word. */
static inline void *spares_take(spares *all, size_t size) {
    if (size > LARGEST_SPARE)
        return memory_zeroed(1, size);
    size_t grains = (size - 1) / SPARE_GRAIN;
    void *taken = all->first[grains];
    if (!taken)
        return arena_alloc(&all->store, (grains + 1) * SPARE_GRAIN);
    all->first[grains] = *(void **)taken;
    prefetch_line(all->first[grains]);
    return taken;
}

/* With the size that it was taken for. */
static inline void spares_return(spares *all, void *block, size_t size) {
    if (size > LARGEST_SPARE) {
        free(block);
        return;
    }
    void **first = &all->first[(size - 1) / SPARE_GRAIN];
    *(void **)block = *first;
    *first = block;
}

/* Once all have been returned. */
static inline void spares_free(spares *all) {
    arena_free(&all->store);
    *all = (spares){0};
}

#endif
