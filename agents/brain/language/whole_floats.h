/* whole_floats.h: an engine's JSON cannot tell 1.0 from 1. So where a kind's patterns want a whole
 * float in a slot that also allows integers, a percept's number is read as that float. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_WHOLE_FLOATS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_WHOLE_FLOATS_H

#include "agents/brain/language/loader.h"

void whole_floats_note(loader *load, const relation *belief, const form *pattern);
/* Once every pattern has been noted. Warns where one wants 1.0 and another 1. */
void whole_floats_settle(loader *load);

/* For a slot that `has_whole_floats`. */
bool whole_float_is_wanted(const program *loaded, const slot_type *slot, int64_t number);

#endif
