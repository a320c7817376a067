/* lore.h: the deffacts that the minds of a workshop have in common, which are kept once. A mind's
 * shelf points to them until it changes that relation or takes the address of one of its facts, and
 * then gets copies. Until then they are missing from its list of all facts. */
#ifndef WITS_AGENTS_BRAIN_MIND_LORE_H
#define WITS_AGENTS_BRAIN_MIND_LORE_H

#include "agents/brain/mind/mind.h"

/* Constant facts of one relation, asserted one after another. */
typedef struct lore {
    shelf facts;
    const expr *first, *next; /* the call that asserts the first; that after the last, or NULL */
} lore;

/* At birth: deals with that call in a deffacts and with its like after it, if they can be shared.
 * Returns the first call that is left, which may be the same. */
const expr *lore_inherit(mind *self, const expr *call);
/* For a relation whose shelf `is_lore`. */
RARELY_CALLED void lore_copy(mind *self, const relation *type);
/* Before facts are looked for by their indices. */
void lore_copy_all(mind *self);
/* Visits each of the mind's facts in the order of their indices, lore or not. */
void lore_each_fact(mind *self, void (*visit)(void *context, const fact *held), void *context);
void lore_free(workshop *shop);

static inline void lore_make_own(mind *self, const relation *type) {
    if (type->number < self->shelves.count && self->shelves.items[type->number].is_lore)
        lore_copy(self, type);
}

#endif
