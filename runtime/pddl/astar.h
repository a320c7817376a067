/* astar.h: the optimal search: A* with landmark cuts and stubborn sets. A state waits under the
 * cuts that it inherits, and its own are found only when its turn comes. */
#ifndef WITS_RUNTIME_PDDL_ASTAR_H
#define WITS_RUNTIME_PDDL_ASTAR_H

#include "runtime/pddl/task.h"

typedef struct astar astar;

astar *astar_start(const task *job);
/* With PDDL_SOLVED, replaces `plan` by the moves. */
pddl_status astar_step(astar *self, number_vec *plan);
void astar_free(astar *self);

#endif
