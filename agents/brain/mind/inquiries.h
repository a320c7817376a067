/* inquiries.h: the conditions in a step, as in holds and wait-until. */
#ifndef WITS_AGENTS_BRAIN_MIND_INQUIRIES_H
#define WITS_AGENTS_BRAIN_MIND_INQUIRIES_H

#include "agents/brain/mind/mind.h"

/* Evaluates the inputs and looks for a solution, whose variables are left in the workshop's
 * `outputs`. False on an error too. */
bool inquire(mind *self, const inquiry *asked, const expr *inputs);
/* Gives the plan's variables what the step binds, from the solution just found. */
void inquiry_store_outputs(mind *self, const inquiry *asked, datum *variables);

#endif
