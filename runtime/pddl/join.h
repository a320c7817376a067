/* join.h: finds the objects for which an action's preconditions are among the facts so far.
 *
 * An atom's value is its rank: the order in which it was reached. A join sees the atoms that have
 * been filed, which happens in that order. It takes next whichever precondition has the fewest
 * candidates, so the order in which an author wrote them does not matter. */
#ifndef WITS_RUNTIME_PDDL_JOIN_H
#define WITS_RUNTIME_PDDL_JOIN_H

#include "runtime/pddl/atoms.h"
#include "runtime/pddl/effort.h"
#include "runtime/pddl/problem.h"

typedef struct {
    uint32_t first, count; /* a link, or 0 */
} atom_chain;

typedef struct {
    const ground_atom *atom;
    uint32_t next;
} atom_link;

typedef struct {
    uint32_t settled, bound; /* preconditions once it has chosen; parameters before */
    uint32_t precondition;   /* PDDL_NONE: it tries each object of the type of `parameter` */
    uint32_t parameter, next;
} join_choice;

typedef struct {
    const pddl_problem *problem;
    const shards *atoms;
    effort *spent;
    bool is_exact; /* if not, a fact that can change is never held against an action */

    uint32_t filed;
    /* For each predicate that has atoms: all of them, then those with each object at each place. */
    atom_chain **chains;
    VEC(atom_link) links;
    number_vec *members; /* of each type, made when first wanted */
    uint32_t type_count;

    const pddl_action *action;
    uint32_t trigger;            /* the precondition that the newest atom fills, or PDDL_NONE */
    uint32_t *objects;           /* of each parameter, or PDDL_NONE */
    const ground_atom **matched; /* by each positive fact among the preconditions */
    uint32_t *order;             /* of the preconditions, with the settled ones first */
    uint32_t *trail, bound;
    uint32_t *instance; /* room for the objects of one literal */
    join_choice *choices;
    uint32_t depth;
} join;

/* It can match the domain's actions, and `extra`. */
void join_init(join *self, const pddl_problem *problem, const pddl_action *extra,
               const shards *atoms, effort *spent);
void join_file(join *self, const ground_atom *atom);
/* These three return whether `objects` and `matched` now hold a result. */
bool join_begin(join *self, const pddl_action *action);
/* Finds only what needs the newest atom at that precondition, and at no earlier one. */
bool join_begin_with(join *self, const pddl_action *action, uint32_t precondition,
                     const ground_atom *newest);
/* Only while `depth` is not 0. */
bool join_step(join *self);
void join_free(join *self);

#endif
