/* relay_saving.h: the relays, with the actions that they have passed on and seen no answer to. */
#ifndef WITS_AGENTS_BODY_RELAY_SAVING_H
#define WITS_AGENTS_BODY_RELAY_SAVING_H

#include "agents/body/bodies.h"

void relays_save(const bodies *all, record_writer *out);
void relays_restore(bodies *all, record_reader *in, const record_set *saved);

#endif
