/* shortlist.h: narrows a goal's many plans down to those that may apply, by its plan_index. */
#ifndef WITS_AGENTS_BRAIN_MIND_SHORTLIST_H
#define WITS_AGENTS_BRAIN_MIND_SHORTLIST_H

#include "agents/brain/mind/strands.h"

/* Lists the untried plans that the frame's arguments allow, and the beliefs of `believer`, unless
 * that is NULL. The list lasts until the next is drawn for that type of goal. */
void shortlist_draw(const frame *owner, mind *believer);
/* The first plan on it from that one on, or else the count of plans. */
uint32_t shortlist_next(const goal_type *type, uint32_t from);

#endif
