/* urgency.h: finds the best of many queued goals whose deadlines raise their scores, without
 * scoring them all. They play a knockout tournament, and a bout is played again only when its
 * players change or its loser may have caught up. For a rational mind. */
#ifndef WITS_AGENTS_BRAIN_MIND_URGENCY_H
#define WITS_AGENTS_BRAIN_MIND_URGENCY_H

#include "agents/brain/mind/goals.h"

/* Nothing but time may change its rank until it leaves. */
void urgency_enter(mind *self, goal *entrant);
/* The mind's `urgency` goes with the last to leave. */
void urgency_leave(mind *self, goal *entrant);
/* Each needs the mind to have `urgency`. */
goal *urgency_winner(mind *self);
goal *urgency_last(const mind *self);

#endif
