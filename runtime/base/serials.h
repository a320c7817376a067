/* serials.h: pointers that are found by serial numbers, which are given out in order and mostly end
 * in order. All zeroes is an empty one. It owns no value. */
#ifndef WITS_RUNTIME_BASE_SERIALS_H
#define WITS_RUNTIME_BASE_SERIALS_H

#include "runtime/base/map.h"

typedef struct {
    map_entry *recent; /* by the low bits of their numbers, which stand for the hashes */
    uint32_t count, capacity;
    map stragglers; /* those whose place a later number has taken */
} serials;

/* The number must be new to the table. */
void serials_add(serials *table, uint64_t number, void *value);
/* NULL if it is not there. */
void *serials_find(const serials *table, uint64_t number);
/* Only one that is there. */
void serials_remove(serials *table, uint64_t number, const void *value);
/* `release` is called on each value that is left. */
void serials_free(serials *table, void (*release)(void *value));

#endif
