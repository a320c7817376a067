/* spelling.h: PDDL ignores case and CLIPS does not, so a domain's names take the spelling that the
 * rule files give them. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_SPELLING_H
#define WITS_AGENTS_BRAIN_PLANNING_SPELLING_H

#include "agents/brain/language/rulebook.h"

/* All zeroes is an empty one. */
typedef struct {
    map by_lower_case;
    arena store;
} spellings;

void spellings_gather(spellings *self, const rulebook *book);
/* The name itself if the rule files write it so, or not at all. It lasts as long as they do. */
const char *spelling_of(const spellings *self, const char *lower_case);
void spellings_free(spellings *self);

/* Whether `written` is that name, in any case. */
bool is_spelling_of(const char *written, const char *lower_case);

#endif
