/* space.h: the agent that keeps every tuple space. It speaks runtime/linda.h. */
#ifndef WITS_AGENTS_SPACE_SPACE_H
#define WITS_AGENTS_SPACE_SPACE_H

#include "runtime/node.h"
#include "runtime/record.h"

struct platform;

/* Adds it to the node, in a pool of its own. The node frees it. Between rounds, once to a node. */
void space_create(node *home);

/* For the node of a platform that has the space. */
void space_join(node *home, struct platform *others);

/* The node must have the space. */
void space_save(const node *home, record_writer *out);
/* Into a new one, once all agents exist. `changes` are the journal of a save of version 1. */
void space_restore(node *home, record_reader *in, const record_set *saved,
                   const record_set *changes);

/* Amendments, as runtime/node_saving.h says. */
void space_save_changes(const node *home, record_writer *out);
/* Whether a tuple has come or gone, or a region or a bag, since the save that is kept up. */
bool space_needs_save(const node *home);

/* Answers (spaces :match TEXT :most N) and its part of (scene), as runtime/question.h says, if the
 * node has the space. */
void space_answer(const node *home, const term *question, record_writer *out);

#endif
