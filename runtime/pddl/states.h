/* states.h: the states that a search has met, each once, with the way to it. */
#ifndef WITS_RUNTIME_PDDL_STATES_H
#define WITS_RUNTIME_PDDL_STATES_H

#include "runtime/pddl/shards.h"
#include "runtime/pddl/task.h"

/* The first member of a search's own record, after which the state lies. */
typedef struct state_visit {
    struct state_visit *parent;
    uint32_t move;
} state_visit;

typedef struct {
    const task *job;
    size_t record_size;
    shards known;
    uint64_t *scratch;
} state_table;

state_table states_make(const task *job, size_t record_size);
/* The record of the state after `move`, or of the first state if `parent` is NULL. A new one is
 * zeroed but for its visit. */
void *states_reach(state_table *self, state_visit *parent, uint32_t move, bool *is_new);
/* The same after several moves. The states between do not count as met. */
void *states_leap(state_table *self, state_visit *from, const number_vec *moves, bool *is_new);
/* Replaces `out` by the moves that lead there. */
void states_trace(const state_visit *last, number_vec *out);
void states_free(state_table *self);

static inline const uint64_t *states_bits(const state_table *self, const state_visit *visit) {
    return (const uint64_t *)((const char *)visit + self->record_size);
}

#endif
