/* pathfinder.h: routes round a terrain's obstacles. */
#ifndef WITS_BRIDGE_SANDBOX_PATHFINDER_H
#define WITS_BRIDGE_SANDBOX_PATHFINDER_H

#include "bridge/sandbox/dstar.h"
#include "bridge/sandbox/landmarks.h"
#include "runtime/base/heap.h"

/* A route is at most this many percent longer than the shortest through the cells' centres. */
enum { PATHFINDER_SLACK_PERCENT = 20 };
/* A search has lost its way if it visits more cells than this for each one on its path. */
enum { PATHFINDER_FAIR_VISITS = 32 };

/* The points to walk to in straight lines, the last first. Release with vec_free. */
typedef VEC(vector3) route;

/* Working memory, for one terrain. All zeroes is a fresh one. */
typedef struct {
    uint32_t *visit_of_cell;
    VEC(struct path_visit *) blocks;
    uint32_t visit_count;
    heap open;
    route corners;
    size_t wasted_visits;          /* by searches that lost their way */
    landmark_distances *landmarks; /* NULL until the waste is as great as their cost */
} pathfinder;

/* Replaces `out`. False, at once, if there is no way. Both points must be within the terrain. */
bool pathfinder_find(pathfinder *self, const terrain *land, vector3 from, vector3 to, route *out);
/* The same by a shortest path, with what `*kept` has learnt. That may be NULL or for another goal,
 * and is then replaced; the caller destroys it. */
bool pathfinder_repair(pathfinder *self, dstar **kept, const terrain *land, vector3 from,
                       vector3 to, route *out);
/* Call when the terrain has changed. */
void pathfinder_forget_survey(pathfinder *self);
void pathfinder_free(pathfinder *self);

#endif
