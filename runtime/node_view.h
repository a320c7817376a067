/* node_view.h: what a tool that watches a node needs besides node.h. Call between rounds. */
#ifndef WITS_RUNTIME_NODE_VIEW_H
#define WITS_RUNTIME_NODE_VIEW_H

#include "runtime/node.h"
#include "runtime/question.h"

/* With this in its mask, a listener also gets every event of the pools that are followed. */
#define EVENT_OF_FOLLOWED ((event_mask)1 << 31)

/* From now on, only the pools of the agents with these names are followed. */
void node_follow(node *self, const char *const *names, uint32_t count);
/* Withdraws every listener that has this context. Not from a listener. */
void node_unlisten(node *self, const void *context);
/* A node that sleeps lets its clock stand. This moves it on, but not past an alarm. */
void node_wake_clock(node *self);
/* As in node_count, at no cost. */
uint64_t node_rounds(const node *self);
/* Answers (load): its agents and counters, how far it lags, and the longest queues of mail. */
void node_describe_load(const node *self, record_writer *out);

#endif
