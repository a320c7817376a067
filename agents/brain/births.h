/* births.h: what an NPC that an engine has spawned is born with. */
#ifndef WITS_AGENTS_BRAIN_BIRTHS_H
#define WITS_AGENTS_BRAIN_BIRTHS_H

#include "agents/brain/mind/mind.h"

/* Asserts and frees its `first_beliefs`. */
void births_believe(mind *self);

#endif
