/* causes.h: the match that a goal was adopted for, and those that came while it was held. */
#ifndef WITS_AGENTS_BRAIN_MIND_CAUSES_H
#define WITS_AGENTS_BRAIN_MIND_CAUSES_H

#include "agents/brain/mind/triggers.h"

static inline bool cause_stands(const goal *held) {
    return !held->cause || match_stands(held->cause);
}

/* A goal may rest for long, and so should not keep retracted facts in memory. */
void causes_lighten(goal *held);
/* Takes over the match. */
void causes_add_later(mind *self, goal *held, match *later);
/* Makes the oldest later match that still stands the goal's cause. False if none does. */
bool causes_take_later(mind *self, goal *held);
void causes_forget_later(mind *self, goal *held);

#endif
