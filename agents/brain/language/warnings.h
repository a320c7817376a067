/* warnings.h: what is allowed, but seen across the whole rulebook is most likely a slip. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_WARNINGS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_WARNINGS_H

#include "agents/brain/language/loader.h"

void warn_of_likely_slips(loader *load);

#endif
