/* novelty.h: whether a state shows a fact, or a pair of facts, that none of its group has shown. */
#ifndef WITS_RUNTIME_PDDL_NOVELTY_H
#define WITS_RUNTIME_PDDL_NOVELTY_H

#include "runtime/pddl/task.h"

typedef enum { NEW_FACT, NEW_PAIR, NOTHING_NEW } novelty_level;

typedef struct {
    uint64_t *facts;
    uint64_t *pairs; /* a row of bits for each fact, or NULL where that would be too large */
} novelty_group;

typedef struct {
    const task *job;
    novelty_group *groups;
    uint32_t *true_facts;
    size_t spare_bytes;
} novelty;

void novelty_init(novelty *self, const task *job, uint32_t groups);
novelty_level novelty_note(novelty *self, uint32_t group, const uint64_t *state);

#endif
