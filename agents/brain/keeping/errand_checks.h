/* errand_checks.h: what the handlers of each type of errand take for granted, and a damaged save
 * may not give. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_ERRAND_CHECKS_H
#define WITS_AGENTS_BRAIN_KEEPING_ERRAND_CHECKS_H

#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/remote.h"

/* Whether `open` could be an errand of its type, begun at that site. */
bool errand_is_sound(const errand *open, const remote_site *site);
/* Whether it is (any FRAME) or the like, as a question keeps. */
bool is_topic(const term *kept);

#endif
