/* relaxation.h: what could be done if no move deleted anything. It gives the FF heuristic. */
#ifndef WITS_RUNTIME_PDDL_RELAXATION_H
#define WITS_RUNTIME_PDDL_RELAXATION_H

#include "runtime/base/heap.h"
#include "runtime/pddl/task.h"

typedef struct {
    uint32_t missing, distance;
} relaxed_move;

/* A fact that waits with others of its distance. */
typedef struct {
    uint32_t fact, next; /* 0 ends the list */
} waiting_fact;

typedef struct {
    const task *job;
    relaxed_move *moves, *fresh;
    uint32_t *distances, *supporters; /* for each fact */
    uint32_t *queue;
    waiting_fact *waiting;
    uint32_t *first_waiting; /* for each distance that is near. All 0 between explorations */
    heap_entry *far_places;  /* for each fact */
    heap far;
    uint64_t *planned;          /* bits: the moves of the latest relaxed plan */
    uint32_t *plan, plan_count; /* the same, as a list */
} relaxation;

void relaxation_init(relaxation *self, const task *job);
void relaxation_free(relaxation *self);
/* The move counts for that much, from 1 to a million, where it would count for 1. */
static inline void relaxation_weigh(relaxation *self, uint32_t move, uint32_t weight) {
    self->fresh[move].distance = weight;
}
/* The length of a relaxed plan, or PDDL_NONE if there is none. */
uint32_t relaxation_plan(relaxation *self, const uint64_t *state);
/* Explores from the first state, with no move that adds one of the facts. */
void relaxation_explore_without(relaxation *self, const uint32_t *facts, uint32_t count);

static inline bool relaxation_reaches(const relaxation *self, uint32_t fact) {
    return self->distances[fact] != PDDL_NONE;
}

#endif
