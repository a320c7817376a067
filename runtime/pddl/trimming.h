/* trimming.h: drops each move of a plan that the goal can do without, with those that rest on it.
 */
#ifndef WITS_RUNTIME_PDDL_TRIMMING_H
#define WITS_RUNTIME_PDDL_TRIMMING_H

#include "runtime/pddl/task.h"

typedef struct {
    const task *job;
    uint32_t next;
    uint64_t *state, *trial; /* before the next move; without it */
    uint32_t *kept;
    uint64_t last_work;
} trimming;

trimming trimming_make(const task *job, const number_vec *plan);
/* True when it has finished. */
bool trimming_step(trimming *self, number_vec *plan);

#endif
