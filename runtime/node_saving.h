/* node_saving.h: what a node keeps of itself: its clock, the order of its agents' turns, their
 * alarms and their mail. Each kind of agent saves the rest. Call between rounds. */
#ifndef WITS_RUNTIME_NODE_SAVING_H
#define WITS_RUNTIME_NODE_SAVING_H

#include "runtime/node.h"
#include "runtime/record.h"

/* Settles the node first. Stand-ins are left out. */
void node_save(node *self, record_writer *out);

/* Releases every agent and pool, and puts the clock back to 0. Listeners and hooks stay. */
void node_clear(node *self, uint64_t seed);

/* In this order: the first before any agent is restored, the second once all exist, in pools that
 * were added in the saved order, and the third last. */
void node_restore_clock(node *self, record_reader *in, const record_set *saved);
void node_restore_order(node *self, record_reader *in, const record_set *saved);
typedef bool mail_filter(void *context, const acl_message *message);
void node_restore_mail(node *self, record_reader *in, const record_set *saved, mail_filter *keeps,
                       void *context);

/* NULL if there is none of that name, or only a stand-in. */
agent *node_resident(const node *self, const char *name);
bool node_is_resident(const node *self, agent_id id);

#endif
