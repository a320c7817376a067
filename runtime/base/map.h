/* map.h: a hash table of pointers. All zeroes is an empty one. It stores hashes, not keys: look
 * through the values with a hash and compare. It owns no value. */
#ifndef WITS_RUNTIME_BASE_MAP_H
#define WITS_RUNTIME_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

#include "runtime/base/arena.h"

typedef struct {
    uint64_t hash;
    void *value; /* NULL: a free place */
} map_entry;

typedef struct {
    map_entry *entries; /* linear probing from hash & (capacity - 1) */
    uint32_t count, capacity;
} map;

uint64_t hash_bytes(const void *bytes, size_t length);
uint64_t hash_string(const char *string);

/* Folds a word into a hash. hash_mix(0, word) hashes the word alone, and no two alike. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word ^ (word >> 32)) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ (hash >> 29);
}

/* Values may share a hash. */
void map_add(map *table, uint64_t hash, void *value);
/* Ignores a value that is not there. */
void map_remove(map *table, uint64_t hash, const void *value);
void map_free(map *table);

typedef struct {
    const map *table;
    uint64_t hash;
    uint32_t steps;
} map_probe;

/* The next value with the probe's hash, or NULL. */
static inline void *map_probe_next(map_probe *probe) {
    const map *table = probe->table;
    while (table->count) {
        const map_entry *entry =
            &table->entries[(probe->hash + probe->steps++) & (table->capacity - 1)];
        if (!entry->value || entry->hash == probe->hash)
            return entry->value;
    }
    return NULL;
}

/* Sets the caller's variable `item` to each value with that hash. After a break it keeps the
 * value; otherwise it ends as NULL. The body must not change the table and then go on. */
#define map_each_match(item, table, hash) \
    for (map_probe item##_probe = {(table), (hash), 0}; ((item) = map_probe_next(&item##_probe));)
/* The same over every value, in an order that nothing may depend on. */
#define map_each(item, table)                                                \
    for (uint32_t item##_at = 0; item##_at < (table)->capacity; item##_at++) \
        if (((item) = (table)->entries[item##_at].value))

/* For values whose struct begins with `const char *name`. */
void map_add_named(map *table, void *value);
void map_remove_named(map *table, const void *value);
void *map_find_named(const map *table, const char *name);
/* For qsort, over pointers to such values. */
int compare_named(const void *left, const void *right);
/* For a set of bare names, which it copies. False, and nothing done, if the name is there. */
bool map_add_name(map *table, const char *name, arena *store);

#endif
