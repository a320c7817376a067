/* lookahead.h: carries out as much of a relaxed plan as can really be done. Where that plan is a
 * good guide, one judgement then takes a search many moves on. */
#ifndef WITS_RUNTIME_PDDL_LOOKAHEAD_H
#define WITS_RUNTIME_PDDL_LOOKAHEAD_H

#include "runtime/pddl/relaxation.h"

typedef struct {
    const task *job;
    uint64_t *state;
    uint64_t *pending; /* each move under its distance, so that they sort by it */
    uint32_t pending_count;
    uint32_t *wanted_soon,
        *wanted_now; /* for each fact: how many pending, or ready, moves need it */
    number_vec ready;
    number_vec moves; /* the result */
} lookahead;

void lookahead_init(lookahead *self, const task *job);
/* `relaxed` holds the plan for `state`. */
void lookahead_run(lookahead *self, const relaxation *relaxed, const uint64_t *state);
void lookahead_free(lookahead *self);

#endif
