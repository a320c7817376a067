/* slots.h: what a template's slot allows, and what it holds if it is given nothing. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_SLOTS_H
#define WITS_AGENTS_BRAIN_CLIPS_SLOTS_H

#include "agents/brain/clips/datum.h"

bool slot_allows(engine *self, const struct templateSlot *slot, datum value);
/* Unbound if it has none. The caller owns a multifield. */
datum slot_default(engine *self, struct deftemplate *template, struct templateSlot *slot);

#endif
