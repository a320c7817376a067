/* tremors.h: works out which matches of a trigger a change inside its groups or queries can affect.
 * In (when (job ?j) (not (done ?j))), a fact (done 7) matters only where ?j is 7. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_TREMORS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_TREMORS_H

#include "agents/brain/language/program.h"

/* Gives relations their tremors, and each tracked trigger what it must be searched afresh for. */
void tremors_find(program *loaded);

#endif
