#include "runtime/pddl/trimming.h"

#include <string.h>

/* The work grows as the square of the plan, so it may take this and as much as the search did. */
enum { LEAST_WORK = 1 << 22 };

trimming trimming_make(const task *job, const number_vec *plan) {
    trimming made = {.job = job,
                     .state = effort_new(job->spent, uint64_t, job->words),
                     .trial = effort_new(job->spent, uint64_t, job->words),
                     .kept = effort_new(job->spent, uint32_t, plan->count)};
    memcpy(made.state, job->initial, job->words * sizeof *made.state);
    made.last_work = 2 * job->spent->work + LEAST_WORK;
    return made;
}

bool trimming_step(trimming *self, number_vec *plan) {
    const task *job = self->job;
    if (self->next == plan->count || job->spent->work > self->last_work)
        return true;
    memcpy(self->trial, self->state, job->words * sizeof *self->trial);
    uint32_t kept = 0;
    for (uint32_t at = self->next + 1; at < plan->count; at++) {
        if (!task_allows(job, self->trial, plan->items[at]))
            continue;
        task_apply(job, self->trial, plan->items[at]);
        self->kept[kept++] = plan->items[at];
    }
    job->spent->work += job->words + 2 * (uint64_t)(plan->count - self->next + kept);
    if (task_allows(job, self->trial, job->finish)) {
        memcpy(plan->items + self->next, self->kept, kept * sizeof *self->kept);
        plan->count = self->next + kept;
    } else {
        task_apply(job, self->state, plan->items[self->next++]);
    }
    return false;
}
