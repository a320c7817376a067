/* thrift.h: looks for a cheaper plan than one that is known. It is a weighted A*, lazy and with
 * leaps, under the cost of a relaxed plan. That can be too high, so it may miss one. */
#ifndef WITS_RUNTIME_PDDL_THRIFT_H
#define WITS_RUNTIME_PDDL_THRIFT_H

#include "runtime/pddl/task.h"

typedef struct thrift thrift;

/* `bound` is the cost to beat. */
thrift *thrift_start(const task *job, int64_t bound);
/* With PDDL_SOLVED, replaces `plan` by the moves. PDDL_UNSOLVABLE proves nothing. */
pddl_status thrift_step(thrift *self, number_vec *plan);
void thrift_free(thrift *self);

#endif
