/* direct.h: the stock library's `flock` as a C programmer would write it, on a uniform grid. */
#ifndef WITS_BENCH_FLOCKS_DIRECT_H
#define WITS_BENCH_FLOCKS_DIRECT_H

#include "runtime/spatial.h"

#define FLOCK_RANGE 15.0
#define FLOCK_SECONDS 0.1
#define FLOCK_NEIGHBOURS 10.0

typedef struct {
    vector3 at, heading;
    uint32_t index;
} boid;

/* All zeroes is one that has not begun. */
typedef struct {
    boid *boids, *sorted;
    VEC(uint32_t) cell_starts;
    uint64_t pairs; /* of neighbours, in all rounds */
} direct_flock;

/* Moves them. */
void direct_flock_step(direct_flock *self, vector3 *positions, uint32_t count, vector3 direction);
void direct_flock_free(direct_flock *self);

#endif
