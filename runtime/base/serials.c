#include "runtime/base/serials.h"

#include <stdlib.h>

#include "runtime/base/memory.h"

enum { LEAST_CAPACITY = 16 };

/* No two numbers have the same, so a match needs no further check. */
static uint64_t hash_of(uint64_t number) {
    return hash_mix(0, number);
}

static map_entry *place_of(const serials *table, uint64_t number) {
    return &table->recent[number & (table->capacity - 1)];
}

static RARELY_CALLED void grow(serials *table) {
    serials old = *table;
    if (old.capacity > UINT32_MAX / 2)
        abort();
    table->capacity = old.capacity ? old.capacity * 2 : LEAST_CAPACITY;
    table->recent = memory_zeroed(table->capacity, sizeof(map_entry));
    for (uint32_t at = 0; at < old.capacity; at++)
        if (old.recent[at].value)
            *place_of(table, old.recent[at].hash) = old.recent[at];
    free(old.recent);
}

void serials_add(serials *table, uint64_t number, void *value) {
    if (table->count++ >= table->capacity / 2)
        grow(table);
    map_entry *place = place_of(table, number), earlier = *place;
    *place = (map_entry){number, value};
    if (earlier.value)
        map_add(&table->stragglers, hash_of(earlier.hash), earlier.value);
}

static OUT_OF_LINE void *find_straggler(const serials *table, uint64_t number) {
    return map_probe_next(&(map_probe){&table->stragglers, hash_of(number), 0});
}

void *serials_find(const serials *table, uint64_t number) {
    if (!table->count)
        return NULL;
    const map_entry *place = place_of(table, number);
    return place->value && place->hash == number ? place->value : find_straggler(table, number);
}

void serials_remove(serials *table, uint64_t number, const void *value) {
    map_entry *place = place_of(table, number);
    table->count--;
    if (place->value == value)
        place->value = NULL;
    else
        map_remove(&table->stragglers, hash_of(number), value);
}

void serials_free(serials *table, void (*release)(void *value)) {
    void *value;
    for (uint32_t at = 0; at < table->capacity; at++)
        if (table->recent[at].value)
            release(table->recent[at].value);
    map_each (value, &table->stragglers)
        release(value);
    map_free(&table->stragglers);
    free(table->recent);
    *table = (serials){0};
}
