/* shared_slots.h: a game's own saves on a platform, where every node writes a part. */
#ifndef WITS_APP_SAVING_SHARED_SLOTS_H
#define WITS_APP_SAVING_SHARED_SLOTS_H

#include "app/simulation.h"

/* On every node, before it begins. */
void shared_slots_open(simulation *kept);
/* Sets every node to it, and later gives the outcome to bridge_conclude_keeping. `path` is this
 * node's file, or NULL for a reset. False, with `why`, if it cannot begin. */
bool shared_slots_keep(simulation *kept, keeping_verb verb, const char *name, const char *path,
                       text *why);

#endif
