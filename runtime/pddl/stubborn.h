/* stubborn.h: strong stubborn sets. Where moves do not disturb each other, one order of them is
 * enough, and a cheapest plan is still among those that are left. */
#ifndef WITS_RUNTIME_PDDL_STUBBORN_H
#define WITS_RUNTIME_PDDL_STUBBORN_H

#include "runtime/pddl/task.h"

typedef struct {
    const task *job;
    bool *is_member; /* for each move */
    uint8_t *taken;  /* for each fact, which of its lists of moves are members */
    uint32_t *members, count, trials;
    uint64_t calls, offered, kept;
} stubborn_set;

/* It gives up on a task where, after `trials` states, it has saved less than a tenth. */
stubborn_set stubborn_make(const task *job, uint32_t trials);
/* Drops needless ones from the moves that a state allows. The goal must not hold there. */
void stubborn_prune(stubborn_set *self, const uint64_t *state, number_vec *moves);

#endif
