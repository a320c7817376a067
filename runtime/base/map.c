#include "runtime/base/map.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/base/memory.h"

enum { LEAST_CAPACITY = 4 };

static uint64_t load_word(const unsigned char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Fewer than eight bytes as one word, without a loop. The loads may overlap. */
static uint64_t load_short(const unsigned char *bytes, size_t length) {
    if (length >= sizeof(uint32_t)) {
        uint32_t first;
        uint32_t last;
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + length - sizeof last, sizeof last);
        return (uint64_t)first << 32 | last;
    }
    if (!length)
        return 0;
    return (uint64_t)bytes[0] << 16 | (uint64_t)bytes[length / 2] << 8 | bytes[length - 1];
}

uint64_t hash_bytes(const void *bytes, size_t length) {
    const unsigned char *at = bytes;
    uint64_t hash = hash_mix(0, length);
    if (length < sizeof hash)
        return hash_mix(hash_mix(hash, load_short(at, length)), 0);
    const unsigned char *last = at + length - sizeof hash;
    for (; at < last; at += sizeof hash)
        hash = hash_mix(hash, load_word(at));
    return hash_mix(hash_mix(hash, load_word(last)), 0);
}

uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}

static void place(map *table, map_entry entry) {
    size_t mask = table->capacity - 1;
    size_t at = entry.hash & mask;
    while (table->entries[at].value)
        at = (at + 1) & mask;
    table->entries[at] = entry;
}

static void grow(map *table) {
    map old = *table;
    if (old.capacity > UINT32_MAX / 2)
        abort();
    table->capacity = old.capacity ? old.capacity * 2 : LEAST_CAPACITY;
    table->entries = memory_zeroed(table->capacity, sizeof(map_entry));
    for (uint32_t at = 0; at < old.capacity; at++)
        if (old.entries[at].value)
            place(table, old.entries[at]);
    free(old.entries);
}

void map_add(map *table, uint64_t hash, void *value) {
    if (table->count >= table->capacity / 2)
        grow(table);
    place(table, (map_entry){hash, value});
    table->count++;
}

/* Moves later entries back over the hole, so that no probe stops short of them. */
static void close_hole(map *table, size_t hole) {
    size_t mask = table->capacity - 1;
    for (size_t at = (hole + 1) & mask; table->entries[at].value; at = (at + 1) & mask) {
        size_t from_home = (at - table->entries[at].hash) & mask;
        if (from_home >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole] = (map_entry){0};
}

void map_remove(map *table, uint64_t hash, const void *value) {
    if (!table->count)
        return;
    size_t mask = table->capacity - 1;
    for (size_t at = hash & mask; table->entries[at].value; at = (at + 1) & mask) {
        if (table->entries[at].value == value && table->entries[at].hash == hash) {
            close_hole(table, at);
            table->count--;
            return;
        }
    }
}

void map_free(map *table) {
    free(table->entries);
    *table = (map){0};
}

static const char *name_of(const void *value) {
    return *(const char *const *)value;
}

void map_add_named(map *table, void *value) {
    map_add(table, hash_string(name_of(value)), value);
}

void map_remove_named(map *table, const void *value) {
    map_remove(table, hash_string(name_of(value)), value);
}

void *map_find_named(const map *table, const char *name) {
    void *value;
    map_each_match (value, table, hash_string(name))
        if (strcmp(name_of(value), name) == 0)
            break;
    return value;
}

int compare_named(const void *left, const void *right) {
    return strcmp(name_of(*(const void *const *)left), name_of(*(const void *const *)right));
}

bool map_add_name(map *table, const char *name, arena *store) {
    if (map_find_named(table, name))
        return false;
    const char **kept = arena_new(store, const char *, 1);
    *kept = arena_copy_string(store, name);
    map_add_named(table, (void *)kept);
    return true;
}
