/* kinds.h: the `npcs:` section of a scenario. */
#ifndef WITS_APP_SCENARIO_KINDS_H
#define WITS_APP_SCENARIO_KINDS_H

#include "app/scenario/accounts.h"

/* All zeroes is an empty one. */
typedef struct {
    VEC(kind_def) all; /* in file order */
    map by_name;
    account_list accounts;
} kind_table;

/* Keeps what is usable of a kind with mistakes, so that its rule files can still be checked. The
 * kinds point into `npcs` and `store`. */
void kinds_read(kind_table *self, const setting *npcs, uint32_t most_npcs, arena *store,
                mistakes *found);
/* The kind that a setting names. Otherwise NULL, and a mistake. */
const kind_def *kinds_resolve(const kind_table *self, const setting *name, mistakes *found);
void kinds_free(kind_table *self);

#endif
