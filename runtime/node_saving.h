/* node_saving.h: what a node keeps of itself: its clock, the order of its agents' turns, their
 * alarms and their mail. Each kind of agent saves the rest. Call between rounds. */
#ifndef WITS_RUNTIME_NODE_SAVING_H
#define WITS_RUNTIME_NODE_SAVING_H

#include "runtime/node.h"
#include "runtime/record.h"

/* Settles the node first. Stand-ins are left out. */
void node_save(node *self, record_writer *out);

/* A save can be kept up by adding amendments to it. Call the first just before the whole save, and
 * the next two around each set of amendments. If the second is false, only a whole save will do. */
void node_begin_changes(node *self);
bool node_collect_changes(node *self);
void node_spend_changes(node *self);
/* After any of those saves, for each writer. */
void node_note_mentions(node *self, record_writer *from);

/* An agent counts as changed if it was added, took a turn, asked for one, set its alarm, deferred
 * an action, or mentions one that has ended. The first of these is for any other change. The second
 * is for a rare one that may bear on anybody. */
void agent_touch(agent *self);
void node_outdate_save(node *self);

/* These are for the writing of amendments. */
typedef VEC(agent *) agent_vec;
const agent_vec *node_changed_agents(const node *self);
bool agent_is_new(const agent *self);
/* Whether any of its agents has changed, sent mail or ended. */
bool pool_has_changed(const agent_pool *pool);
bool pool_has_stale_mentions(const agent_pool *pool);
/* Voids the records of that name whose key is an agent that has ended. */
void node_forget_departed(const node *self, const char *record, record_writer *out);
void node_save_changes(node *self, record_writer *out);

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
