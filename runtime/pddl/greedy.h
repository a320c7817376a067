/* greedy.h: the fast search. It is greedy and lazy: a state is judged only when its turn comes, and
 * waits under its parent's values. Queues take turns, ordered by the FF heuristic, by landmarks and
 * by novelty, so that a plateau of one seldom stops the rest. It drops no state but dead ends. */
#ifndef WITS_RUNTIME_PDDL_GREEDY_H
#define WITS_RUNTIME_PDDL_GREEDY_H

#include "runtime/pddl/task.h"

typedef struct greedy greedy;

greedy *greedy_start(const task *job);
/* With PDDL_SOLVED, replaces `plan` by the moves. */
pddl_status greedy_step(greedy *self, number_vec *plan);
void greedy_free(greedy *self);

#endif
