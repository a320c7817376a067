/* resuming.h: what a node's save holds of the platform, and how the node comes back from one. */
#ifndef WITS_RUNTIME_PLATFORM_RESUMING_H
#define WITS_RUNTIME_PLATFORM_RESUMING_H

#include "runtime/platform.h"
#include "runtime/record.h"

/* Before a save with ties: hands the link all that there is to send. */
void platform_settle(platform *self);
/* Brains in transit are always saved. The ties are the channels and all that the node knows of the
 * others; they are of use only if the link's guard lets nothing leave that the save lacks. */
void platform_save(platform *self, bool with_ties, record_writer *out);
/* Amendments, as runtime/node_saving.h says. */
void platform_save_changes(platform *self, bool with_ties, record_writer *out);
/* After a save: sends what the guard had held back. */
void platform_send_saved(platform *self);
/* Rises whenever a brain leaves or arrives. */
uint64_t platform_count_moves(const platform *self);
/* After a last save with ties. The node hears and says no more, not even goodbye, so the others
 * wait for it to come back. */
void platform_suspend(platform *self);

/* Straight after platform_open. Ties are passed over if the nodes are no longer placed alike. */
void platform_restore(platform *self, bool with_ties, record_reader *in, const record_set *saved);
/* For a summit. The first takes the place of node_clear. The third follows it, with a save that was
 * made in a summit, with ties, and that the second has found to fit. */
void platform_clear(platform *self, uint64_t seed);
bool platform_fits(const platform *self, record_reader *in, const record_set *saved);
void platform_load(platform *self, record_reader *in, const record_set *saved);
/* If it has, the others need not count this node as lost. */
bool platform_has_kept_ties(const platform *self);
/* Whether that agent is as the save left it: it is here, or on a node to which ties were kept. */
bool platform_has_kept_tie(const platform *self, agent_id who);
/* For a node that has kept its ties, this takes the place of platform_gather. Call it later: once
 * the agents are restored, and before the loop has run. */
bool platform_regather(platform *self);

#endif
