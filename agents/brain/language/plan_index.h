/* plan_index.h: files the plans of a goal that has many by a constant that each needs: in its
 * `for`, or else in its first pattern. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_PLAN_INDEX_H
#define WITS_AGENTS_BRAIN_LANGUAGE_PLAN_INDEX_H

#include "agents/brain/language/program.h"

/* Places among the goal's plans. */
typedef VEC(uint32_t) plan_numbers;

/* A field of a relation's facts or, with no relation, the goal's argument numbered `slot`. */
typedef struct {
    const relation *relation;
    uint32_t slot;
    int32_t position;
    plan_numbers plans;
    map by_value; /* plan_numbers, by datum_hash */
} plan_column;

typedef struct plan_index {
    VEC(plan_column) columns;
    uint64_t *unfiled;   /* a bit for each plan that needs no constant */
    uint64_t *shortlist; /* as many bits of scratch */
    double least_cost;   /* -INFINITY if some cost is computed */
} plan_index;

/* Does nothing for a goal with few plans. */
void plan_index_build(goal_type *type);
void plan_index_free(goal_type *type);

static inline uint32_t plan_bit_words(const goal_type *type) {
    return type->plans.count / 64 + 1;
}

#endif
