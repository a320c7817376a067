/* saving.h: a whole simulation, to and from a snapshot. Call between rounds. A call that fails
 * appends the reason, and what to do about it, to `why`. */
#ifndef WITS_APP_SAVING_SAVING_H
#define WITS_APP_SAVING_SAVING_H

#include "app/simulation.h"
#include "runtime/snapshot.h"

/* Fills the empty `out`. It changes nothing that an NPC could notice. Ties are those of
 * runtime/platform/resuming.h. */
void simulation_save(simulation *self, bool with_ties, snapshot *out);
/* The same, for the one save that is kept up. The second gives what its parts must be extended by
 * to hold the present; or false, and nothing, if it is time for the first again. */
void simulation_save_base(simulation *self, snapshot *out);
bool simulation_save_changes(simulation *self, snapshot *out);

typedef struct resumption resumption;

/* NULL if the save does not fit that simulation. It changes nothing. */
resumption *resumption_check(simulation *into, const snapshot *saved, text *why);
/* Once the simulation has no NPCs, and before it joins a platform. After a failure it is fit only
 * to be cleared or destroyed. */
bool resumption_set_clock(resumption *self, text *why);
/* Straight after platform_open or, on a running platform, simulation_clear. A fault shows in
 * resumption_finish. */
void resumption_restore_platform(resumption *self);
/* Takes the place of simulation_populate, and fails as the above does. */
bool resumption_finish(resumption *self, text *why);
/* NULL is ignored. */
void resumption_free(resumption *self);

#endif
