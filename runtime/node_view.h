/* node_view.h: what a tool that watches a node needs besides node.h. Call between rounds. */
#ifndef WITS_RUNTIME_NODE_VIEW_H
#define WITS_RUNTIME_NODE_VIEW_H

#include "runtime/node.h"
#include "runtime/question.h"

/* Withdraws every listener that has this context. Not from a listener. */
void node_unlisten(node *self, const void *context);
/* As in node_count, at no cost. */
uint64_t node_rounds(const node *self);
/* Answers (load): its agents and counters, how far it lags, and the longest queues of mail. */
void node_describe_load(const node *self, record_writer *out);

#endif
