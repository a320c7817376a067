/* holdings.h: holds an NPC to the limit `memory` from turn to turn. Weighing it is slow, and so
 * waits until its engine has grown, or it has been sent, a good part of that limit. Also stops
 * those that hoard most when the node is short of memory. */
#ifndef WITS_AGENTS_BRAIN_MIND_HOLDINGS_H
#define WITS_AGENTS_BRAIN_MIND_HOLDINGS_H

#include "agents/brain/mind/mind.h"

/* A list of numbers takes this many times the room in an engine that it does in a message. */
enum { HOLDINGS_PER_MESSAGE_BYTE = 3 };

void holdings_begin(mind *self);
/* After a runaway has been cleared: lets other engines have the room that it took. */
void holdings_give_back(mind *self);
RARELY_CALLED void holdings_audit(mind *self);
RARELY_CALLED void holdings_gauge(mind *self);
RARELY_CALLED bool holdings_admit_slowly(mind *self, const term *content);

/* At the end of a turn. Dooms an NPC that keeps too much. */
static inline void holdings_check(mind *self) {
    if (engine_bytes(self->engine) > self->audit_at)
        holdings_audit(self);
    if (engine_bytes(self->engine) > self->shop->gauge_at)
        holdings_gauge(self);
}

/* For what it may keep outside its engine. */
static inline void holdings_count(mind *self, size_t bytes) {
    self->audit_at -= (int64_t)bytes;
    self->shop->gauge_at -= (int64_t)bytes;
}

/* As spares_take. The minds of a workshop share its spares, so only a new block counts. */
static inline void *holdings_take(mind *self, spares *from, size_t size) {
    if (!spares_have(from, size))
        holdings_count(self, size);
    return spares_take(from, size);
}

/* Whether it has room for what another agent sends. That ends well short of the limit, so that no
 * sender can have it stopped. */
static inline bool holdings_admit(mind *self, const term *content) {
    return !content || (self->room -= (int64_t)content->size * HOLDINGS_PER_MESSAGE_BYTE) >= 0 ||
           holdings_admit_slowly(self, content);
}

#endif
