/* grounding.h: the ground actions that could be reached if no action deleted anything.
 *
 * A claim is that an atom is true, or that it is false: twice its number, plus 1 if false.
 *
 * A goal with variables becomes one more action, the arrival, numbered after the domain's. It needs
 * the goal and is free, and the goal is then to have done it. */
#ifndef WITS_RUNTIME_PDDL_GROUNDING_H
#define WITS_RUNTIME_PDDL_GROUNDING_H

#include "runtime/pddl/join.h"
#include "runtime/pddl/rows.h"

enum { COST_UNITS = 1000 }; /* in a cost of 1 */

typedef struct {
    uint32_t action, precondition;
} join_trigger;

typedef struct {
    /* For each ground action: */
    VEC(pddl_step) steps;
    VEC(int64_t) costs;
    rows needs, makes; /* claims, without repeats or any that cannot change. Empty if not deep */

    number_vec goals; /* claims */
    VEC(ground_atom *) atoms;
    uint32_t initial_count; /* the atoms of a lower rank are true at first */

    const pddl_problem *problem;
    effort *spent;
    bool is_deep;
    pddl_action arrival;
    uint32_t action_count; /* with the arrival, if there is one */
    shards known;
    VEC(ground_atom *) reached;
    number_vec marks; /* for each claim, the last list that held it */
    uint32_t mark;
    join matcher;
    VEC(join_trigger) triggers;
    rows triggered; /* for each predicate */
    uint32_t facts_read, goals_read, actions_begun, next_trigger, last_trigger;
} grounding;

/* If not deep, it finds only the actions that can be done at first. It must not move afterwards. */
void grounding_init(grounding *self, const pddl_problem *problem, bool is_deep, effort *spent);
/* True when it has finished. */
bool grounding_step(grounding *self);
void grounding_free(grounding *self);

static inline bool grounding_holds_at_first(const grounding *self, uint32_t claim) {
    return (self->atoms.items[claim / 2]->value < self->initial_count) != (claim & 1);
}

#endif
