/* arithmetic.h: a short cut for the commonest calls, such as (> ?hp 30) and (+ ?x (* 2 ?dx)), which
 * take CLIPS several times as long. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_ARITHMETIC_H
#define WITS_AGENTS_BRAIN_CLIPS_ARITHMETIC_H

#include "agents/brain/clips/datum.h"

void arithmetic_install(engine *self);
/* For a function that is defined after that. */
void arithmetic_exclude(struct FunctionDefinition *function);
/* Unbound, with nothing evaluated, unless it is made only of such calls, and of numbers that are
 * constants or local variables, and its result is plain. */
datum arithmetic_evaluate(engine *self, const expr *call);

#endif
