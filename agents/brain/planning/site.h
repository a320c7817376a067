/* site.h: one plan-for or improvise in a plan. It compiles to a loop around ordinary `do`,
 * `achieve` and `wait` steps, and keeps its progress in the plan's variables. So it is cancelled,
 * suspended and saved as they are. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_SITE_H
#define WITS_AGENTS_BRAIN_PLANNING_SITE_H

#include "agents/brain/language/emitter.h"
#include "agents/brain/planning/domain.h"

/* The steps of a site, in order. A pause is a wait, and a jump back to the stage before it. */
enum {
    COURSE_BEGIN,
    COURSE_CHOOSE, /* searches if need be, and goes to the next action */
    COURSE_CHOOSE_PAUSE,
    COURSE_CHECK = COURSE_CHOOSE_PAUSE + 2, /* the action has succeeded */
    COURSE_CHECK_PAUSE,
    COURSE_RECOVER = COURSE_CHECK_PAUSE + 2, /* it has failed */
    COURSE_ACTIONS,                          /* each action of the domain, then a jump to CHECK */
};

/* The variables of a site, in order. Saves hold them. */
typedef enum {
    KEPT_PLAN,        /* a list of deeds; unbound while there is none */
    KEPT_NEXT,        /* where in it the next deed, or the one under way, begins */
    KEPT_FAILURES,    /* a list of deeds, each as often as it has failed */
    KEPT_REASON,      /* of the last of them */
    KEPT_CAUGHT,      /* what failure-reason gave before the step */
    KEPT_IS_CHECKING, /* whether the beliefs from which no plan was found have changed */
    KEPT_SLICES,      /* of the search, since its snapshot was whole */
    KEPT_IS_RETRYING, /* there is no way round the deeds that have failed */
    KEPT_SHORTEST,    /* one more than the fewest actions that a plan has had */
    KEPT_SETBACKS,    /* since that plan was found */
    KEPT_FIRST_FACT,  /* the index of the first one asserted since the deed began */
    KEPT_HAS_WAITED,  /* for its effects to be reported */
    KEPT_PAUSE,
    KEPT_ARGUMENTS, /* and onward: those of the `do` or `achieve` */
} kept_variable;

/* As the variable of a negated wish's argument: whichever object stands there. */
enum { ANY_OBJECT = -2 };

/* One literal of a goal. A variable that has no value stands for some object. */
typedef struct wish {
    uint32_t predicate;
    bool negated;
    const parameter *arguments;
    const struct wish *next;
} wish;

/* The wishes must hold for each solution of the range, which outside a forall is empty. */
typedef struct wish_group {
    conditions range;
    const wish *wishes;
    const struct wish_group *next;
} wish_group;

typedef struct planning_site {
    const domain *domain;
    pddl_mode mode;
    uint32_t tries;
    const inquiry *goal; /* NULL for improvise */
    const wish_group *groups;
    const form *source;
    uint32_t goal_end; /* among its items */
} planning_site;

#define PLAN_FOR_USAGE "(plan-for CONDITION... [:optimal] [:tries N] [:domain NAME])"
#define IMPROVISE_USAGE "(improvise [:domain NAME])"

step_compiler emit_plan_for, emit_improvise;

/* wishes.c: reports any condition that a planner cannot aim for. */
const wish_group *wishes_compile(loader *load, const domain *within, const inquiry *goal);

#endif
