/* snapshot.h: a copy of a planning problem, which stays as it was however long its search takes,
 * and can be saved. It is a row of entries: each a tag, and then its arguments. A large one is
 * taken in slices, so each belief in it is as it was at some time meanwhile. */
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

/* All zeroes is one that has not been begun. */
typedef struct {
    datum_vec items; /* held */
    /* How far a pass over the beliefs has got: */
    uint32_t passed;     /* items */
    uint32_t source;     /* counts the types, predicates and functions, and then the goal */
    uint64_t next_index; /* the facts of that source from this index on are still to come */
    fact *bookmark;      /* held: the first of those, unless it has changed since. May be NULL */
    bool marks_lore;
} belief_snapshot;

typedef enum { SNAPSHOT_UNDER_WAY, SNAPSHOT_WHOLE, SNAPSHOT_OUTDATED } snapshot_status;

/* Each does a slice of a pass, if any is left. `inputs` are those of the site's goal. An error
 * leaves the engine halted. */
snapshot_status belief_snapshot_take(belief_snapshot *self, mind *owner, const planning_site *site,
                                     const expr *inputs);
/* After belief_snapshot_rewind: compares it with the beliefs as they are now. */
snapshot_status belief_snapshot_check(belief_snapshot *self, mind *owner, const planning_site *site,
                                      const expr *inputs);
void belief_snapshot_rewind(belief_snapshot *self);
/* Lets go of its values. `items` is then the caller's to free. */
void belief_snapshot_release(belief_snapshot *self, engine *host);

#endif
