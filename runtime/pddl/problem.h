/* problem.h: all that a problem holds. */
#ifndef WITS_RUNTIME_PDDL_PROBLEM_H
#define WITS_RUNTIME_PDDL_PROBLEM_H

#include "runtime/base/bitset.h"
#include "runtime/pddl.h"
#include "runtime/pddl/bits.h"
#include "runtime/pddl/shards.h"

#define FIRST_GOAL_VARIABLE 0x80000000U

struct pddl_problem {
    const pddl_domain *domain;
    arena store;
    map names;
    VEC(const char *) objects;
    uint32_t type_words;
    VEC(uint64_t) types; /* a row of bits for each object */
    number_vec facts;    /* each a predicate and its objects */
    number_vec goals;    /* each whether it is negated, a predicate and its objects */
    shards valued;       /* atoms, whose numbers index `values` */
    VEC(double) values;
    shards forbidden; /* atoms */
    uint32_t variable_count;
    bool ignores_costs;
    bool is_impossible; /* the goal asks for a false equality or type */
};

static inline bool problem_has_type(const pddl_problem *self, uint32_t object, uint32_t type) {
    return bits_has(self->types.items + (size_t)object * self->type_words, type);
}

/* Whether a literal of kind PDDL_EQUAL or PDDL_HAS_TYPE holds of these objects. */
static inline bool problem_passes_test(const pddl_problem *self, const pddl_literal *test,
                                       const uint32_t *objects) {
    bool is_so = test->kind == PDDL_EQUAL ? objects[0] == objects[1]
                                          : problem_has_type(self, objects[0], test->symbol);
    return is_so != test->negated;
}

#endif
