#include "runtime/pddl/stubborn.h"

#include <string.h>

enum { NEEDERS = 1, ADDERS = 2, DELETERS = 4 };

stubborn_set stubborn_make(const task *job, uint32_t trials) {
    return (stubborn_set){.job = job,
                          .trials = trials,
                          .is_member = effort_new(job->spent, bool, job->finish + 1),
                          .taken = effort_new(job->spent, uint8_t, job->fact_count),
                          .members = effort_new(job->spent, uint32_t, job->finish + 1)};
}

static void admit(stubborn_set *self, uint32_t fact, const rows *lists, uint8_t which) {
    if (self->taken[fact] & which)
        return;
    self->taken[fact] |= which;
    self->job->spent->work += row_size(lists, fact);
    row_each (move, lists, fact) {
        if (!self->is_member[*move])
            self->members[self->count++] = *move;
        self->is_member[*move] = true;
    }
}

/* A false fact that the move needs, or PDDL_NONE. Best is one whose adders are members already. */
static uint32_t choose_obstacle(const stubborn_set *self, const uint64_t *state, uint32_t move) {
    uint32_t chosen = PDDL_NONE;
    row_each (fact, &self->job->needs, move) {
        if (bits_has(state, *fact))
            continue;
        if (self->taken[*fact] & ADDERS)
            return *fact;
        if (chosen == PDDL_NONE)
            chosen = *fact;
    }
    return chosen;
}

static void close_over(stubborn_set *self, const uint64_t *state, uint32_t move) {
    const task *job = self->job;
    uint32_t obstacle = choose_obstacle(self, state, move);
    job->spent->work += 2 + row_size(&job->needs, move);
    if (obstacle != PDDL_NONE) {
        admit(self, obstacle, &job->adders, ADDERS);
        return;
    }
    row_each (fact, &job->deletes, move) {
        admit(self, *fact, &job->needers, NEEDERS);
        admit(self, *fact, &job->adders, ADDERS);
    }
    row_each (fact, &job->adds, move)
        admit(self, *fact, &job->deleters, DELETERS);
}

void stubborn_prune(stubborn_set *self, const uint64_t *state, number_vec *moves) {
    const task *job = self->job;
    if (self->calls++ >= self->trials && self->kept * 10 > self->offered * 9)
        return;
    memset(self->is_member, 0, (size_t)job->finish + 1);
    memset(self->taken, 0, job->fact_count);
    self->count = 0;
    self->is_member[job->finish] = true;
    close_over(self, state, job->finish);
    for (uint32_t at = 0; at < self->count; at++)
        close_over(self, state, self->members[at]);
    uint32_t kept = 0;
    vec_each (move, moves)
        if (self->is_member[*move])
            moves->items[kept++] = *move;
    self->offered += moves->count;
    self->kept += moves->count = kept;
}
