/* settings.h: notes the calls by which a program changes an engine of its own, such as `build` and
 * `set-strategy`, so that they can be made again in another. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_SETTINGS_H
#define WITS_AGENTS_BRAIN_KEEPING_SETTINGS_H

#include "agents/brain/keeping/packing.h"

void settings_install(engine *host);
/* Makes a call that the workshop's `settings` once held. */
void settings_repeat(unpacker *self, const term *call);

#endif
