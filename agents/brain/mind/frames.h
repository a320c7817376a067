/* frames.h: pursues a goal: chooses a plan for it, and another when that one fails. */
#ifndef WITS_AGENTS_BRAIN_MIND_FRAMES_H
#define WITS_AGENTS_BRAIN_MIND_FRAMES_H

#include "agents/brain/mind/strands.h"

/* Gives a chosen goal its first plan. False if none applies: it is then blocked, or judged. */
bool intention_begin(mind *self, goal *chosen);
/* Before its first step: chooses again if other intentions have changed beliefs since. False if no
 * plan applies any more, and the goal has lost its turn. */
bool intention_start(mind *self, goal *chosen);
/* Each returns the strand to run next, or NULL. */
strand *frame_achieve(mind *self, strand *caller);
/* The plan's steps, or those of its finally, have come to that end. */
strand *frame_end_plan(mind *self, frame *owner, outcome result);

/* With no plan, and no place in an intention yet. */
frame *frame_new(mind *self, const goal_type *type);
/* Only for a frame that nothing runs under any more. */
void frame_free(mind *self, frame *freed);

#endif
