/* task.h: a problem as plain STRIPS, cut down to what can matter to its goal. A fact is a claim
 * that some move needs, so no precondition is negative. A state is a row of bits, one a fact. */
#ifndef WITS_RUNTIME_PDDL_TASK_H
#define WITS_RUNTIME_PDDL_TASK_H

#include "runtime/pddl/bits.h"
#include "runtime/pddl/grounding.h"

enum {
    FACT_ALWAYS, /* needed by the moves that need nothing else */
    FACT_DONE,   /* added by `finish` alone */
};

typedef struct {
    uint32_t fact_count, words;
    /* The moves are numbered below this. As a move itself, it needs the goal, and is never made. */
    uint32_t finish;
    rows needs, adds, deletes;      /* facts, for each move */
    rows needers, adders, deleters; /* moves, for each fact */
    rows watchers;                  /* each move, under one of the facts that it needs */
    VEC(int64_t) costs;
    number_vec origins; /* each move's ground action */
    number_vec claims;  /* of each fact */
    uint64_t *initial;

    const grounding *ground;
    effort *spent;
    uint32_t stage, next;
    rows makers;       /* ground actions, for each claim */
    uint32_t *fact_of; /* each claim's, or 0 */
    bool *matters;     /* for each ground action */
} task;

void task_init(task *self, const grounding *ground, effort *spent);
/* True when it is built. */
bool task_step(task *self);
void task_free(task *self);

static inline bool task_allows(const task *self, const uint64_t *state, uint32_t move) {
    row_each (fact, &self->needs, move)
        if (!bits_has(state, *fact))
            return false;
    return true;
}

static inline void task_apply(const task *self, uint64_t *state, uint32_t move) {
    row_each (fact, &self->deletes, move)
        bits_clear(state, *fact);
    row_each (fact, &self->adds, move)
        bits_set(state, *fact);
}

/* Replaces `out` by the moves that the state allows. */
void task_list_moves(const task *self, const uint64_t *state, number_vec *out);

#endif
