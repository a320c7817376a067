/* actions.h: a defaction, compiled. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_ACTIONS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_ACTIONS_H

#include "agents/brain/language/program.h"

/* FACT or (not FACT), among an action's needs or effects. */
typedef struct action_literal {
    const relation *relation;
    bool is_negated;
    const expr **slots; /* NULL for one that is not given */
    const struct action_literal *next;
} action_literal;

/* The options that are worked out afresh for each `do`. */
typedef struct action_model {
    conditions needs;
    uint32_t variable_count;      /* the parameters, then those that the needs bind */
    const action_literal *checks; /* the needs that are plain enough for an engine */
    const action_literal *effects;
    const expr *duration, *moves, *claims; /* the last two are chains. Any may be NULL */
    bool is_assumed; /* its effects are, even on beliefs that the engine has reported before */
} action_model;

#endif
