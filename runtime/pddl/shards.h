/* shards.h: a map that breaks into many once it is large, since one would take too long to grow.
 * All zeroes is an empty one. */
#ifndef WITS_RUNTIME_PDDL_SHARDS_H
#define WITS_RUNTIME_PDDL_SHARDS_H

#include "runtime/base/map.h"

enum { SHARD_BITS = 8 };

typedef struct {
    map whole;
    map *parts; /* by the top bits of a hash; NULL while it is whole */
    uint32_t count;
    uint64_t work; /* that growing has taken, in the units of a search */
} shards;

/* Where to look for a hash. */
static inline const map *shards_for(const shards *self, uint64_t hash) {
    return self->parts ? &self->parts[hash >> (64 - SHARD_BITS)] : &self->whole;
}

/* Breaks a whole one now, so that no later step has to. */
void shards_shatter(shards *self);
void shards_add(shards *self, uint64_t hash, void *value);
void shards_free(shards *self);

#endif
