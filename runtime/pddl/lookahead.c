#include "runtime/pddl/lookahead.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORK = 200000 }; /* of one run, which is one step of a search */

void lookahead_init(lookahead *self, const task *job) {
    *self = (lookahead){.job = job,
                        .state = effort_new(job->spent, uint64_t, job->words),
                        .pending = effort_new(job->spent, uint64_t, job->fact_count),
                        .wanted_soon = effort_new(job->spent, uint32_t, job->fact_count),
                        .wanted_now = effort_new(job->spent, uint32_t, job->fact_count)};
}

void lookahead_free(lookahead *self) {
    vec_free(&self->ready);
    vec_free(&self->moves);
}

static int compare_pending(const void *one, const void *other) {
    uint64_t left = *(const uint64_t *)one, right = *(const uint64_t *)other;
    return COMPARE(left, right);
}

static void count_needs(const task *job, uint32_t move, uint32_t *counts, int by) {
    row_each (fact, &job->needs, move)
        counts[*fact] += (uint32_t)by;
    job->spent->work += row_size(&job->needs, move);
}

static void take_plan(lookahead *self, const relaxation *relaxed) {
    const task *job = self->job;
    memset(self->wanted_soon, 0, job->fact_count * sizeof *self->wanted_soon);
    self->pending_count = 0;
    for (uint32_t at = 0; at < relaxed->plan_count; at++) {
        uint32_t move = relaxed->plan[at];
        count_needs(job, move, self->wanted_soon, 1);
        if (move != job->finish)
            self->pending[self->pending_count++] =
                (uint64_t)relaxed->moves[move].distance << 32 | move;
    }
    qsort(self->pending, self->pending_count, sizeof *self->pending, compare_pending);
    job->spent->work += job->fact_count / 8 + 40 * (uint64_t)self->pending_count;
}

static bool is_useful(const lookahead *self, uint32_t move) {
    row_each (fact, &self->job->adds, move)
        if (self->wanted_soon[*fact] && !bits_has(self->state, *fact))
            return true;
    return false;
}

/* Whether it takes away what another ready move needs. */
static bool hinders(const lookahead *self, uint32_t move) {
    bool is_in_way = false;
    count_needs(self->job, move, self->wanted_now, -1);
    row_each (fact, &self->job->deletes, move)
        is_in_way |= self->wanted_now[*fact] != 0;
    count_needs(self->job, move, self->wanted_now, 1);
    return is_in_way;
}

static void make(lookahead *self, uint32_t at) {
    uint32_t move = (uint32_t)self->pending[at];
    count_needs(self->job, move, self->wanted_soon, -1);
    self->pending_count--;
    memmove(self->pending + at, self->pending + at + 1,
            (self->pending_count - at) * sizeof *self->pending);
    task_apply(self->job, self->state, move);
    vec_push(&self->moves, move);
}

static bool make_ready_move(lookahead *self) {
    const task *job = self->job;
    self->ready.count = 0;
    for (uint32_t at = 0; at < self->pending_count; at++) {
        uint32_t move = (uint32_t)self->pending[at];
        if (!task_allows(job, self->state, move) || !is_useful(self, move))
            continue;
        vec_push(&self->ready, at);
        count_needs(job, move, self->wanted_now, 1);
    }
    job->spent->work += 4 * (uint64_t)self->pending_count;
    if (!self->ready.count)
        return false;
    uint32_t chosen = self->ready.items[0];
    vec_each (at, &self->ready) {
        if (!hinders(self, (uint32_t)self->pending[*at])) {
            chosen = *at;
            break;
        }
    }
    vec_each (at, &self->ready)
        count_needs(job, (uint32_t)self->pending[*at], self->wanted_now, -1);
    make(self, chosen);
    return true;
}

void lookahead_run(lookahead *self, const relaxation *relaxed, const uint64_t *state) {
    const task *job = self->job;
    uint64_t end = job->spent->work + MOST_WORK;
    memcpy(self->state, state, job->words * sizeof *state);
    self->moves.count = 0;
    take_plan(self, relaxed);
    while (job->spent->work < end && make_ready_move(self))
        continue;
}
