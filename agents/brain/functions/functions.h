/* functions.h: the functions that rule files call, as tables that each end in an empty entry. */
#ifndef WITS_AGENTS_BRAIN_FUNCTIONS_FUNCTIONS_H
#define WITS_AGENTS_BRAIN_FUNCTIONS_FUNCTIONS_H

#include "agents/brain/mind/mind.h"

/* For program_load. */
void functions_define(program *loading);

/* Stock functions, replaced so that they act on one NPC. */
extern const native fact_functions[], concealing_functions[], stock_functions[];
/* Wits's own, which an author's function of the same name hides. */
extern const native npc_functions[], society_functions[];
/* What steps are rewritten into. */
extern const native step_functions[];

/* These serve under a stock name too. */
native_function npc_now, npc_despawn;

/* The fact that an argument gives by address or index. NULL, with an error, if there is none. */
fact *evaluate_fact(engine *host, const expr *argument, const char *what);
/* As eval, for what a user has typed, which may also hold the steps that do not wait. */
datum evaluate_typed(engine *host, const char *source);
/* Holds the text that `build` takes to the limits of a rule file, and lets `undeftemplate` work. */
void building_guard(engine *host);

#endif
