/* constant_index.h: files the plans of a goal, or the triggers of a relation, by a constant that
 * each needs. A plan's is in its `for`, or else in its first pattern. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_CONSTANT_INDEX_H
#define WITS_AGENTS_BRAIN_LANGUAGE_CONSTANT_INDEX_H

#include "agents/brain/language/program.h"
#include "runtime/base/bitset.h"

/* A field of a relation's facts or, with no relation, the goal's argument numbered `slot`. */
typedef struct {
    const relation *relation;
    uint32_t slot;
    int32_t position;
    number_vec filed; /* places among the plans or the triggers */
    map by_value;     /* number_vecs of those, by datum_hash */
} constant_column;

typedef struct constant_index {
    uint32_t count, words; /* of plans or triggers; that hold a bit for each */
    VEC(constant_column) columns;
    uint64_t *unfiled;   /* those that need no constant */
    uint64_t *shortlist; /* scratch */
    double least_cost;   /* of the plans; -INFINITY if some cost is computed */
} constant_index;

/* Each gives NULL where they are few. */
constant_index *constant_index_of_plans(const goal_type *type);
constant_index *constant_index_of_triggers(const relation *type);
/* Ignores NULL. */
void constant_index_free(constant_index *self);

#endif
