/* following.h: keeps a subscription to a group with those whom the group names from time to time.
 * A group's party has those names as its value, and the errand's `count` is how many parties the
 * step itself named. */
#ifndef WITS_AGENTS_BRAIN_TALK_FOLLOWING_H
#define WITS_AGENTS_BRAIN_TALK_FOLLOWING_H

#include "agents/brain/talk/errands.h"

/* Asks the newcomers, and calls off those whom no group names any more. `names` is NULL for none.
 * It may move the errand's parties. */
void following_update(mind *self, errand *open, party *group, const term *names);

#endif
