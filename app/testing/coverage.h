/* coverage.h: which plans the tests have reached. */
#ifndef WITS_APP_TESTING_COVERAGE_H
#define WITS_APP_TESTING_COVERAGE_H

#include "runtime/mistakes.h"

typedef struct {
    const char *key;  /* the same for every path to its file */
    const char *name; /* NULL if it has only been reached, as in a stereotype */
    source_place place;
    bool is_reached;
} covered_plan;

/* All zeroes is an empty one. It copies what it is given. */
typedef struct {
    VEC(covered_plan *) plans; /* those that have a name, in the order added */
    map by_key, real_paths;
    arena store;
} coverage;

void coverage_add(coverage *self, const char *name, source_place place);
void coverage_reach(coverage *self, source_place place);
void coverage_free(coverage *self);

#endif
