/* names.h: finds the index of a name. The names are borrowed. */
#ifndef WITS_RUNTIME_PDDL_NAMES_H
#define WITS_RUNTIME_PDDL_NAMES_H

#include "runtime/pddl.h"

typedef struct {
    const char *name;
    uint32_t index;
} pddl_name;

static inline void pddl_names_add(map *names, const char *name, uint32_t index, arena *store) {
    map_add_named(names, arena_copy(store, &(pddl_name){name, index}, sizeof(pddl_name)));
}

static inline uint32_t pddl_names_find(const map *names, const char *name) {
    const pddl_name *known = map_find_named(names, name);
    return known ? known->index : PDDL_NONE;
}

#endif
