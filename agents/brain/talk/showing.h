/* showing.h: a mind's level of detail, and the beliefs that its engine is shown at that level. */
#ifndef WITS_AGENTS_BRAIN_TALK_SHOWING_H
#define WITS_AGENTS_BRAIN_TALK_SHOWING_H

#include "agents/brain/mind/mind.h"

/* `order` is the body's (detail :level N). */
void showing_set_level(mind *self, const term *order);
/* Sends those that have changed. */
void showing_report(mind *self);

#endif
