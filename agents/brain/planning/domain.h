/* domain.h: a PDDL domain, tied to a program's beliefs, actions and goals. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_DOMAIN_H
#define WITS_AGENTS_BRAIN_PLANNING_DOMAIN_H

#include "agents/brain/language/scope.h"

/* The facts, or the query, that stand for a predicate, a function or a type. A function's value is
 * its last argument. */
typedef struct {
    const char *name; /* as the rule files spell it; NULL if nothing stands for it */
    uint32_t arity;
    const relation *relation; /* NULL for a query */
    const uint32_t *slots;    /* by argument; NULL unless it has named slots */
    conditions matches;       /* over one variable for each argument */
    const expr *assertion;    /* over the same; NULL unless an effect may add it */
    bool is_percept;          /* of an ontology */
} domain_belief;

/* The body action or the subgoal that carries out an action. */
typedef struct {
    const char *name; /* NULL after a mistake */
    const goal_type *goal;
    const action_type *action;
    uint32_t argument_count;
    const uint32_t *arguments; /* which of the PDDL action's parameters each is */
} domain_action;

/* Each array follows the order of `pddl`. */
typedef struct domain {
    const pddl_domain *pddl;
    domain_belief *predicates, *functions, *types;
    domain_action *actions;
    const form **constant_forms;
    datum *constants;
    uint64_t print; /* changes with whatever a plan in progress relies on */
} domain;

/* Needs the templates, the queries, and the names of the goals and actions. */
void domains_load(loader *load);
/* options.c: the defaction with the needs and effects that a domain gives it, if one does. */
const construct *domains_complete_action(loader *load, const construct *item,
                                         const action_type *type);
/* Once every assertion has been seen. */
void domains_warn(loader *load);

/* The fact or pattern with those arguments. */
const form *domain_belief_form(const domain_belief *self, const form *where,
                               const form *const *arguments, arena *store);

#endif
