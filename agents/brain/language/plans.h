/* plans.h: a plan, compiled to steps, so that a running one is only a step and its variables. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_PLANS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_PLANS_H

#include "agents/brain/language/conditions.h"

typedef enum {
    STEP_EVALUATE,
    STEP_JUMP,
    STEP_JUMP_UNLESS,
    STEP_COUNT_START, /* variables: the count, then its end */
    STEP_COUNT_NEXT,
    STEP_EACH_START, /* variables: the item, its index, then the list */
    STEP_EACH_NEXT,
    STEP_GUARD_START, /* variable: the passes made by a loop that never waits */
    STEP_GUARD_PASS,
    STEP_FORK, /* a jump to each branch follows it */
    STEP_BRANCH_END,
    STEP_RETURN,
    STEP_END,
    STEP_FAIL,
    STEP_ACHIEVE,
    STEP_WAIT,
    STEP_WAIT_UNTIL,
    STEP_REMOTE,
    STEP_PLANNING,
} step_op;

/* Conditions that stand in a step. They have variables of their own: first the inputs, which the
 * step's arguments give, then those that it binds. */
typedef struct inquiry {
    conditions conditions;
    uint32_t input_count, output_count, variable_count;
    const uint32_t *outputs; /* their variables here */
    const char *const *output_names;
    const uint32_t *output_destinations; /* in a plan, the outputs' variables there */
} inquiry;

typedef struct step {
    step_op op;
    union {
        bool is_last;      /* ACHIEVE: the plan ends with it */
        bool is_limit;     /* WAIT: it is a time limit, which loses a tie */
        bool is_race;      /* FORK */
        bool is_outermost; /* GUARD_START */
        uint8_t stage;     /* PLANNING: its place among the steps of its site */
    };
    int32_t result;        /* the variable that gets its value, if any */
    uint32_t variable;     /* the first of a loop's own */
    uint32_t depth;        /* how many forks it is inside */
    uint32_t branch_count; /* FORK */
    const expr *arguments;
    const struct step *target;
    const struct step *handler; /* where a failure goes, within the same branch */
    union {
        const struct goal_type *goal;
        const struct remote_site *remote;
        const inquiry *inquiry;
        const struct planning_site *planning;
    };
    source_place place;
} step;

/* An argument of a plan's `for`, or of a query's head: a variable, a constant or neither. */
typedef struct {
    int32_t variable;
    datum constant;
} parameter;

typedef struct plan {
    const char *name;
    uint32_t number; /* among all the program's plans */
    uint32_t variable_count;
    uint32_t matched_count; /* the first so many variables come from `for` and the conditions */
    const char *const *variable_names; /* "" for the compiler's own, and for a loop's */
    const parameter *parameters;
    conditions conditions;
    const expr *cost; /* NULL if it is a constant */
    double fixed_cost;
    const step *steps, *finally;
    const form *source;
    source_place place;
} plan;

struct scope;

struct list_form;

/* Compiles the conditions in the items of `call` from `from` on, and adds the variables that are
 * their inputs to `inputs`. The caller binds the outputs. */
inquiry *inquiry_compile(struct scope *names, const form *call, uint32_t from,
                         struct list_form *inputs);
/* For a step of a plan. */
void inquiry_bind_outputs(struct scope *names, inquiry *asked);
/* Compiles the items of `definition` from `from` on into the plan's steps. */
void steps_compile(struct scope *names, const form *definition, uint32_t from, plan *compiled);
/* Whether that is the name of a step that may wait, and so can stand only in a plan. */
bool step_may_wait(const struct scope *names, const char *name);
void offer_waiting_steps(suggestion *nearest);

#endif
