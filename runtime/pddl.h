/* pddl.h: a classical planner. A domain is read once; each problem is read or built; a search runs
 * in slices. Types, predicates, functions, actions and objects are named by their index. */
#ifndef WITS_RUNTIME_PDDL_H
#define WITS_RUNTIME_PDDL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/mistakes.h"

#define PDDL_NONE UINT32_MAX
#define PDDL_MAX_COST 1e9 /* costs lie from 0 to this, and count to a thousandth */

enum {
    PDDL_OBJECT = 0,      /* the type of everything */
    PDDL_MAX_ARITY = 255, /* of a predicate, function or action */
    PDDL_MAX_TYPES = 4096,
};

/* Domains. All names are in lower case. Nothing changes one once it is read, so threads share it.
 */

typedef struct {
    const char *name; /* "(either a b)" for such a union */
    source_place place;
} pddl_type;

/* A constant, or an action's parameter, whose name lacks the '?'. */
typedef struct {
    const char *name;
    source_place place;
    uint32_t type;
} pddl_typed_name;

/* A predicate or a function. */
typedef struct {
    const char *name;
    source_place place;
    uint32_t arity;
    const pddl_typed_name *parameters;
    bool is_static; /* no action changes it */
} pddl_symbol;

typedef struct {
    bool is_parameter;
    uint32_t index; /* of the action's parameter, or of a constant, which is also its object */
} pddl_argument;

typedef enum {
    PDDL_FACT,     /* `symbol` is a predicate */
    PDDL_EQUAL,    /* two arguments. Only in preconditions */
    PDDL_HAS_TYPE, /* `symbol` is a type that is used as a predicate. Only in preconditions */
    PDDL_VALUE,    /* `symbol` is a function. Only in costs */
} pddl_literal_kind;

typedef struct {
    pddl_literal_kind kind;
    bool negated;
    uint32_t symbol, arity;
    const pddl_argument *arguments;
    source_place place;
} pddl_literal;

typedef struct {
    const char *name;
    source_place place;
    uint32_t arity, precondition_count, effect_count, cost_term_count;
    const pddl_typed_name *parameters;
    const pddl_literal *preconditions;
    /* Deletions come first. Apply them in order, so that adding a fact wins over deleting it. */
    const pddl_literal *effects;
    /* It costs `fixed_cost` plus the terms' values, and cannot be done where one has no value. */
    const pddl_literal *cost_terms;
    double fixed_cost;
} pddl_action;

typedef struct {
    const char *name;
    source_place place;
    uint32_t type_count, constant_count, predicate_count, function_count, action_count;
    const pddl_type *types;
    const pddl_typed_name *constants;
    const pddl_symbol *predicates;
    const pddl_symbol *functions; /* without total-cost */
    const pddl_action *actions;
    bool has_costs; /* if not, each action costs 1 */
} pddl_domain;

typedef enum {
    PDDL_TYPES,
    PDDL_CONSTANTS,
    PDDL_PREDICATES,
    PDDL_FUNCTIONS,
    PDDL_ACTIONS,
    PDDL_TABLE_COUNT
} pddl_table;

/* NULL if it adds an error to `found`. Copies what it keeps, the file's name too. */
pddl_domain *pddl_domain_read(const char *source, size_t length, const char *file, mistakes *found);
void pddl_domain_free(pddl_domain *domain);
/* The index of a name in lower case, or PDDL_NONE. */
uint32_t pddl_domain_find(const pddl_domain *domain, pddl_table table, const char *name);
/* Whether everything of type `narrow` is of type `wide`. */
bool pddl_is_subtype(const pddl_domain *domain, uint32_t narrow, uint32_t wide);

/* Writes the literal's `arity` objects, given those of its action's parameters. */
static inline void pddl_instantiate(const pddl_literal *literal, const uint32_t *parameters,
                                    uint32_t *objects) {
    for (uint32_t at = 0; at < literal->arity; at++) {
        pddl_argument argument = literal->arguments[at];
        objects[at] = argument.is_parameter ? parameters[argument.index] : argument.index;
    }
}

/* Problems. One borrows its domain, whose constants are its first objects. The same calls in the
 * same order give the same plan. Repeated facts and goals are harmless. */

typedef struct pddl_problem pddl_problem;

pddl_problem *pddl_problem_create(const pddl_domain *domain);
/* NULL if it adds an error to `found`. */
pddl_problem *pddl_problem_read(const pddl_domain *domain, const char *source, size_t length,
                                const char *file, mistakes *found);
void pddl_problem_free(pddl_problem *problem);

/* Finds the object with exactly this name or adds it, and gives it `type` besides any that it has.
 * Copies the name. A null name always makes a new object, called "". */
uint32_t pddl_problem_object(pddl_problem *problem, const char *name, uint32_t type);
void pddl_problem_give_type(pddl_problem *problem, uint32_t object, uint32_t type);
/* PDDL_NONE if there is none. */
uint32_t pddl_problem_find_object(const pddl_problem *problem, const char *name);
const char *pddl_problem_object_name(const pddl_problem *problem, uint32_t object);
bool pddl_problem_has_type(const pddl_problem *problem, uint32_t object, uint32_t type);

/* `objects` has as many items as the symbol's arity. Their types are not checked. */
void pddl_problem_add_fact(pddl_problem *problem, uint32_t predicate, const uint32_t *objects);
void pddl_problem_add_goal(pddl_problem *problem, uint32_t predicate, const uint32_t *objects,
                           bool negated);
/* Stands for some object, in goals only. PDDL_NONE once there are PDDL_MAX_ARITY. */
uint32_t pddl_problem_goal_variable(pddl_problem *problem);
/* False, and nothing is set, unless the value lies from 0 to PDDL_MAX_COST. The last one holds. */
bool pddl_problem_set_value(pddl_problem *problem, uint32_t function, const uint32_t *objects,
                            double value);
/* Keeps this one ground action out of every plan, as when it has just failed. */
void pddl_problem_forbid(pddl_problem *problem, uint32_t action, const uint32_t *objects);

/* Searches. One borrows its problem, which must not change meanwhile. */

typedef enum {
    PDDL_FAST,       /* a good plan, soon; a cheapest one if the problem is tiny */
    PDDL_OPTIMAL,    /* a cheapest plan */
    PDDL_APPLICABLE, /* no plan: the steps are all that can be done at first. Goals are ignored */
} pddl_mode;

typedef enum {
    PDDL_SEARCHING,
    PDDL_SOLVED,
    PDDL_UNSOLVABLE, /* proved */
    PDDL_TOO_LARGE,  /* it would pass its limit of memory, or was given up */
} pddl_status;

typedef struct {
    uint32_t action;
    const uint32_t *objects; /* one for each parameter */
} pddl_step;

typedef struct {
    const pddl_step *steps;
    uint32_t count; /* 0 if the goal holds already */
    double cost;
    const uint32_t *witnesses; /* the object that each of the goal's variables ends as */
} pddl_plan;

typedef struct pddl_search pddl_search;

/* Does none of the work yet. */
pddl_search *pddl_search_start(const pddl_problem *problem, pddl_mode mode, size_t max_bytes);
/* Goes on for about `work` units, each a nanosecond or two; UINT64_MAX runs to the end. A slice
 * overruns by at most a few passes over the ground actions, or by the growth of one table.
 * Slicing never changes the result. */
pddl_status pddl_search_run(pddl_search *search, uint64_t work);
/* Ends it now. PDDL_SOLVED if it has a plan, and was only bettering it. */
pddl_status pddl_search_give_up(pddl_search *search);
/* The units spent so far. */
uint64_t pddl_search_work(const pddl_search *search);
size_t pddl_search_bytes(const pddl_search *search);
/* After PDDL_SOLVED. It lasts as long as the search. */
pddl_plan pddl_search_plan(const pddl_search *search);
/* Like freeing a problem, this does not need the domain any more. */
void pddl_search_free(pddl_search *search);

#endif
