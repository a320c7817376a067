/* landmarks.h: small sets of facts of which every plan makes one true, found by chaining back from
 * the goal. How many are still to come is a heuristic. */
#ifndef WITS_RUNTIME_PDDL_LANDMARKS_H
#define WITS_RUNTIME_PDDL_LANDMARKS_H

#include "runtime/pddl/relaxation.h"

typedef struct {
    const task *job;
    rows facts; /* of each landmark. The goals come first */
    /* For each landmark, those that hold just before it first does; and the inverse. */
    rows before, after;
    uint32_t *landmark_of; /* for each fact, or PDDL_NONE */
    number_vec achievers;
} landmarks;

void landmarks_init(landmarks *self, const task *job);
/* True when all are found. */
bool landmarks_step(landmarks *self, relaxation *relaxed);
/* Adds those that hold in the state to `passed`, a row of bits, and counts those still to come. */
uint32_t landmarks_count(const landmarks *self, const uint64_t *state, uint64_t *passed);
/* Adds those that the move brings about. */
void landmarks_pass(const landmarks *self, uint32_t move, uint64_t *passed);
void landmarks_free(landmarks *self);

static inline uint32_t landmarks_words(const landmarks *self) {
    return bits_words(rows_count(&self->facts));
}

#endif
