/* timers.h: a mind's timers, of which only the first is known to the node. */
#ifndef WITS_AGENTS_BRAIN_MIND_TIMERS_H
#define WITS_AGENTS_BRAIN_MIND_TIMERS_H

#include "agents/brain/mind/mind.h"

typedef void timer_handler(mind *self, timer *due);

/* Timers of one instant ring in the order in which they were set. */
void timer_set(mind *self, timer *alarm, game_time due, timer_handler *ring);
/* A time limit, which rings only once everything else of its instant has happened. */
void timer_set_limit(mind *self, timer *alarm, game_time due, timer_handler *ring);
/* Either, for one that is restored. A limit's order has this bit. */
#define TIMER_LIMIT_BIT ((uint64_t)1 << 63)
void timer_set_in_order(mind *self, timer *alarm, game_time due, timer_handler *ring,
                        uint64_t order);
/* Rings the first timer if it is due, unless it is a limit of this instant. */
bool timers_ring_next(mind *self);
/* Rings the first timer if it is such a limit. Call when nothing else is left to do. */
bool timers_ring_limit(mind *self);
void timer_remove(mind *self, timer *alarm);

static inline void timer_clear(mind *self, timer *alarm) {
    if (alarm->entry.position)
        timer_remove(self, alarm);
}

#endif
