#include "runtime/pddl/shards.h"

#include <stdlib.h>

enum { MOST_IN_WHOLE = 4096, SHARD_COUNT = 1 << SHARD_BITS };
enum { GROWTH_WORK = 16 }; /* for each place that a map gains */

static void file_value(shards *self, uint64_t hash, void *value) {
    map *part = (map *)shards_for(self, hash);
    uint32_t capacity = part->capacity;
    map_add(part, hash, value);
    self->work += GROWTH_WORK * (uint64_t)(part->capacity - capacity);
}

void shards_shatter(shards *self) {
    self->parts = memory_zeroed(SHARD_COUNT, sizeof *self->parts);
    for (uint32_t at = 0; at < self->whole.capacity; at++)
        if (self->whole.entries[at].value)
            file_value(self, self->whole.entries[at].hash, self->whole.entries[at].value);
    map_free(&self->whole);
}

void shards_add(shards *self, uint64_t hash, void *value) {
    if (self->count++ == MOST_IN_WHOLE && !self->parts)
        shards_shatter(self);
    file_value(self, hash, value);
}

void shards_free(shards *self) {
    for (uint32_t at = 0; self->parts && at < SHARD_COUNT; at++)
        map_free(&self->parts[at]);
    free(self->parts);
    map_free(&self->whole);
}
