/* deeds.h: an action of a domain with its objects, and how it stands with an NPC's beliefs. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_DEEDS_H
#define WITS_AGENTS_BRAIN_PLANNING_DEEDS_H

#include "agents/brain/mind/mind.h"
#include "agents/brain/planning/domain.h"

typedef VEC(datum) datum_vec;

/* In a list of deeds, which is a multifield, each is its action's number and then its objects. */
typedef struct {
    const domain *domain;
    uint32_t number;
    const pddl_action *action; /* NULL past the end of the list */
    const datum *objects;
    size_t start, end; /* in the list */
} deed;

/* `list` may be unbound, and may come from a damaged save. */
deed deed_at(const domain *within, datum list, size_t start);
/* Declares `each`. */
#define deeds_each(each, within, list)                        \
    for (deed each = deed_at(within, list, 0); (each).action; \
         (each) = deed_at(within, list, (each).end))

bool deeds_are_equal(const deed *one, const deed *other);
uint32_t deeds_count(datum list, const deed *wanted);
void deeds_add(datum_vec *list, const deed *added);

/* Each is NULL if there is none. An error leaves the engine halted. */
const pddl_literal *deed_unmet_precondition(mind *self, const deed *next);
/* Of the effects that something else should have brought about. Facts from the index `first_fact`
 * on were asserted while it was done. */
const pddl_literal *deed_unmet_effect(mind *self, const deed *done, int64_t first_fact);
/* Believes all the other effects. */
void deed_assume_effects(mind *self, const deed *done);

/* Each returns text as describe_term does. */
const char *describe_deed(mind *self, const deed *described);
const char *describe_literal(mind *self, const deed *owner, const pddl_literal *literal);

#endif
