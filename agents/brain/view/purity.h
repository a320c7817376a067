/* purity.h: whether conditions can be tried without anyone being able to tell. */
#ifndef WITS_AGENTS_BRAIN_VIEW_PURITY_H
#define WITS_AGENTS_BRAIN_VIEW_PURITY_H

#include "agents/brain/language/program.h"

/* The name of a function with a lasting effect that the conditions or the cost may call, or NULL.
 * A random draw is one; printing is not, since a trial is silent. `cost` may be NULL. */
const char *side_effect_of(const program *loaded, const conditions *tried, const expr *cost);

#endif
