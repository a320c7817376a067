/* steps.h: runs the steps of an intention. */
#ifndef WITS_AGENTS_BRAIN_MIND_STEPS_H
#define WITS_AGENTS_BRAIN_MIND_STEPS_H

#include "agents/brain/mind/strands.h"

enum { STEPS_BEFORE_YIELDING = 1000 };

/* Runs the first runnable intention until it waits, ends or must yield. Returns its steps taken. */
uint32_t run_next_intention(mind *self);

/* If the engine has halted, deals with that and fails the strand's step. */
bool step_has_failed(mind *self, strand *running);

/* What ends a wait, and a wait-until. */
void step_end_wait(mind *self, timer *due);
extern const struct watch_type wait_until_watch;

#endif
