/* shortlist.h: narrows many plans or triggers down to those that may apply. A list lasts until the
 * next is drawn from the same constant_index. */
#ifndef WITS_AGENTS_BRAIN_MIND_SHORTLIST_H
#define WITS_AGENTS_BRAIN_MIND_SHORTLIST_H

#include "agents/brain/language/constant_index.h"
#include "agents/brain/mind/strands.h"

/* Lists the untried plans that the frame's arguments allow, and the beliefs of `believer`, unless
 * that is NULL. */
void shortlist_plans(const frame *owner, mind *believer);
/* Lists the triggers whose pattern the fact may match. */
void shortlist_triggers(const relation *type, const fact *added);
uint32_t shortlist_search(const constant_index *index, uint32_t from);

/* The first on the list from that one on, or else their count. With no index, all are on it. */
static inline uint32_t shortlist_next(const constant_index *index, uint32_t from) {
    return index ? shortlist_search(index, from) : from;
}

#endif
