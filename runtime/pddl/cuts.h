/* cuts.h: the landmark-cut heuristic. A cut is a set of moves of which every plan from a state
 * makes one, with a share of their cost. The shares add up to no more than any plan costs.
 *
 * A cut stays one after any move outside it. So a state inherits most of its parent's, and few are
 * left to find. */
#ifndef WITS_RUNTIME_PDDL_CUTS_H
#define WITS_RUNTIME_PDDL_CUTS_H

#include "runtime/base/heap.h"
#include "runtime/pddl/task.h"

typedef struct {
    int64_t share;
    uint32_t count;
    uint32_t moves[];
} move_cut;

typedef struct {
    VEC(const move_cut *) found;
    int64_t total; /* of their shares */

    const task *job;
    const uint64_t *state;
    /* For each move: */
    int64_t *costs;                /* less the shares */
    uint32_t *missing, *all_needs; /* counts of facts */
    uint32_t *dearest;             /* of its needs, once none is missing */
    /* For each fact: */
    int64_t *distances; /* the cost of its dearest chain of needs */
    heap_entry *places;
    uint8_t *zones;
    heap later;
    uint32_t *queue, queued;
    int64_t level; /* the distance of the queued facts */
    number_vec crossing;
} cutter;

void cutter_init(cutter *self, const task *job);
/* Takes over those of the parent's cuts that lack `move`. False if the state is a dead end. */
bool cutter_begin(cutter *self, const uint64_t *state, const move_cut *const *inherited,
                  uint32_t count, uint32_t move);
/* Finds one more, or returns true. */
bool cutter_step(cutter *self);
void cutter_free(cutter *self);

#endif
