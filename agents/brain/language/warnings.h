/* warnings.h: what is allowed, but seen across the whole rulebook is most likely a slip. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_WARNINGS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_WARNINGS_H

#include "agents/brain/language/loader.h"

#define warn_at(load, place, ...) mistakes_add((load)->found, MISTAKE_WARNING, place, __VA_ARGS__)

void warn_of_likely_slips(loader *load);

/* Stricter than for a name that is surely wrong: lock and unlock, walk and talk, or step-1 and
 * step-2 are meant to differ. */
bool is_likely_slip(const suggestion *nearest);
/* Whether no rule asserts the belief, and no other NPC can give it. */
bool is_only_perceived(const loader *load, const relation *belief);

#endif
