/* snapshot.h: a planning problem as one multifield, so that it stays as it was however long its
 * search takes, and can be saved. It is a row of entries: each a tag, and then its arguments. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_SNAPSHOT_H
#define WITS_AGENTS_BRAIN_PLANNING_SNAPSHOT_H

#include "agents/brain/planning/deeds.h"
#include "agents/brain/planning/site.h"

/* A tag is the number of a type, predicate or function, times ENTRY_KIND_COUNT, plus one of these.
 * Wishes come last. Each argument of one is two items: NO_VARIABLE and a value, or else its
 * variable and nil. */
typedef enum {
    ENTRY_TYPE,
    ENTRY_FACT,
    ENTRY_VALUE,
    ENTRY_WISH,
    ENTRY_NEGATED_WISH,
    ENTRY_KIND_COUNT
} entry_kind;

/* `inputs` are those of the site's goal. The result is not held. An error leaves the engine halted.
 */
datum snapshot_take(mind *self, const planning_site *site, const expr *inputs);

#endif
