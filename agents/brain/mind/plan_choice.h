/* plan_choice.h: picks a plan for a goal, from every solution of every plan not yet tried. */
#ifndef WITS_AGENTS_BRAIN_MIND_PLAN_CHOICE_H
#define WITS_AGENTS_BRAIN_MIND_PLAN_CHOICE_H

#include "agents/brain/mind/strands.h"

/* Sets the frame's plan, variables and first step. False if no plan applies. A plan whose
 * conditions raise an error counts as tried, and sets the frame's reason. */
bool choose_plan(mind *self, frame *owner);

/* Whether the goal's plan of that index has been chosen, or ruled out by an error. */
static inline bool frame_has_tried(const frame *owner, uint32_t index) {
    return owner->tried[index / 64] >> (index % 64) & 1;
}

/* Whether an untried plan's `for` matches the frame's goal. */
bool has_plan_left(const frame *owner);

static inline void frame_mark_tried(frame *owner, uint32_t index) {
    owner->tried[index / 64] |= (uint64_t)1 << (index % 64);
}

#endif
