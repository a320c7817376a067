#include "runtime/pddl/cuts.h"

#include <string.h>

/* Its bytes are all alike, for memset. */
#define UNREACHED 0x7f7f7f7f7f7f7f7f

enum { ZONE_NONE, ZONE_START, ZONE_GOAL };

void cutter_init(cutter *self, const task *job) {
    uint32_t moves = job->finish + 1;
    *self = (cutter){
        .job = job,
        .costs = effort_new(job->spent, int64_t, moves),
        .missing = effort_new(job->spent, uint32_t, moves),
        .all_needs = effort_new(job->spent, uint32_t, moves),
        .dearest = effort_new(job->spent, uint32_t, moves),
        .distances = effort_new(job->spent, int64_t, job->fact_count),
        .places = effort_new(job->spent, heap_entry, job->fact_count),
        .zones = effort_new(job->spent, uint8_t, job->fact_count),
        .queue = effort_new(job->spent, uint32_t, job->fact_count),
    };
    for (uint32_t move = 0; move < moves; move++)
        self->all_needs[move] = row_size(&job->needs, move);
}

void cutter_free(cutter *self) {
    vec_free(&self->found);
    vec_free(&self->later);
    vec_free(&self->crossing);
}

/* Most moves are free by now, and what they add has no need of the heap. */
static void offer(cutter *self, uint32_t move) {
    int64_t distance = self->distances[self->dearest[move]] + self->costs[move];
    row_each (fact, &self->job->adds, move) {
        if (distance >= self->distances[*fact])
            continue;
        self->distances[*fact] = distance;
        if (distance != self->level) {
            heap_set(&self->later, &self->places[*fact], distance, *fact);
            continue;
        }
        if (self->places[*fact].position)
            heap_remove(&self->later, &self->places[*fact]);
        self->queue[self->queued++] = *fact;
    }
}

/* Whether there is a fact in the queue at `next`, after filling it from the heap. */
static bool has_next(cutter *self, uint32_t next) {
    if (next < self->queued)
        return true;
    heap_entry *first = heap_first(&self->later);
    if (!first)
        return false;
    self->level = first->key;
    self->queue[self->queued++] = (uint32_t)(first - self->places);
    heap_remove(&self->later, first);
    self->job->spent->work += 8;
    return true;
}

static void measure(cutter *self) {
    const task *job = self->job;
    memcpy(self->missing, self->all_needs, ((size_t)job->finish + 1) * sizeof *self->missing);
    memset(self->distances, UNREACHED & 0xff, job->fact_count * sizeof *self->distances);
    self->level = 0;
    self->queued = bits_list(self->state, job->words, self->queue);
    for (uint32_t at = 0; at < self->queued; at++)
        self->distances[self->queue[at]] = 0;
    for (uint32_t next = 0; has_next(self, next); next++) {
        uint32_t fact = self->queue[next];
        row_each (move, &job->needers, fact) {
            if (--self->missing[*move])
                continue;
            self->dearest[*move] = fact;
            offer(self, *move);
        }
    }
    job->spent->work += job->needs.items.count + job->adds.items.count + job->fact_count;
}

static void offer_again(cutter *self, uint32_t move) {
    row_each (fact, &self->job->needs, move)
        if (self->distances[*fact] > self->distances[self->dearest[move]])
            self->dearest[move] = *fact;
    offer(self, move);
    self->job->spent->work += 4;
}

static bool rests_on(const cutter *self, uint32_t move, uint32_t fact) {
    return self->dearest[move] == fact && !self->missing[move];
}

static void measure_again(cutter *self, const move_cut *cheaper) {
    self->level = -1;
    self->queued = 0;
    for (uint32_t at = 0; at < cheaper->count; at++)
        offer_again(self, cheaper->moves[at]);
    for (uint32_t next = 0; has_next(self, next); next++) {
        uint32_t fact = self->queue[next];
        self->job->spent->work += row_size(&self->job->needers, fact);
        row_each (move, &self->job->needers, fact)
            if (rests_on(self, *move, fact))
                offer_again(self, *move);
    }
}

static void take(cutter *self, const move_cut *cut) {
    for (uint32_t at = 0; at < cut->count; at++)
        self->costs[cut->moves[at]] -= cut->share;
    self->total += cut->share;
    vec_push(&self->found, cut);
    self->job->spent->work += 2 + cut->count;
}

static bool cut_has(const move_cut *cut, uint32_t move) {
    for (uint32_t at = 0; at < cut->count; at++)
        if (cut->moves[at] == move)
            return true;
    return false;
}

bool cutter_begin(cutter *self, const uint64_t *state, const move_cut *const *inherited,
                  uint32_t count, uint32_t move) {
    self->state = state;
    self->found.count = 0;
    self->total = 0;
    memcpy(self->costs, self->job->costs.items, self->job->costs.count * sizeof *self->costs);
    for (uint32_t at = 0; at < count; at++)
        if (!cut_has(inherited[at], move))
            take(self, inherited[at]);
    measure(self);
    return self->distances[FACT_DONE] != UNREACHED;
}

/* The facts from which the goal is free. */
static void mark_goal_zone(cutter *self) {
    uint32_t count = 0;
    memset(self->zones, ZONE_NONE, self->job->fact_count);
    self->zones[FACT_DONE] = ZONE_GOAL;
    self->queue[count++] = FACT_DONE;
    while (count) {
        uint32_t fact = self->queue[--count];
        row_each (move, &self->job->adders, fact) {
            if (self->costs[*move] || self->missing[*move] || self->zones[self->dearest[*move]])
                continue;
            self->zones[self->dearest[*move]] = ZONE_GOAL;
            self->queue[count++] = self->dearest[*move];
        }
    }
}

static bool enters_goal_zone(const cutter *self, uint32_t move) {
    row_each (fact, &self->job->adds, move)
        if (self->zones[*fact] == ZONE_GOAL)
            return true;
    return false;
}

static void find_crossing(cutter *self) {
    const task *job = self->job;
    uint32_t count = bits_list(self->state, job->words, self->queue);
    for (uint32_t at = 0; at < count; at++)
        self->zones[self->queue[at]] = ZONE_START;
    self->crossing.count = 0;
    while (count) {
        uint32_t fact = self->queue[--count];
        row_each (move, &job->needers, fact) {
            if (!rests_on(self, *move, fact))
                continue;
            if (enters_goal_zone(self, *move)) {
                vec_push(&self->crossing, *move);
                continue;
            }
            row_each (added, &job->adds, *move) {
                if (!self->zones[*added])
                    self->queue[count++] = *added;
                self->zones[*added] = ZONE_START;
            }
        }
    }
    job->spent->work += job->needs.items.count + job->adds.items.count;
}

bool cutter_step(cutter *self) {
    if (!self->distances[FACT_DONE])
        return true;
    mark_goal_zone(self);
    find_crossing(self);
    move_cut *cut =
        effort_alloc(self->job->spent, sizeof *cut + self->crossing.count * sizeof(uint32_t));
    cut->share = INT64_MAX;
    vec_each (move, &self->crossing) {
        cut->moves[cut->count++] = *move;
        if (self->costs[*move] < cut->share)
            cut->share = self->costs[*move];
    }
    take(self, cut);
    measure_again(self, cut);
    return false;
}
