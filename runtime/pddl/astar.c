#include "runtime/pddl/astar.h"

#include <string.h>

#include "runtime/pddl/cuts.h"
#include "runtime/pddl/states.h"
#include "runtime/pddl/stubborn.h"

enum { DEAD_END = -1, PRUNING_TRIALS = 500 };

typedef struct {
    state_visit visit;
    heap_entry place;
    int64_t cost, estimate; /* so far; of the rest, or DEAD_END */
    const move_cut **cuts;  /* NULL until it is judged */
    uint32_t cut_count;
} waypoint;

struct astar {
    const task *job;
    state_table states;
    heap open;
    cutter cuts;
    waypoint *judged; /* whose cuts are being found, or NULL */
    stubborn_set pruner;
    number_vec moves;
    int64_t *shares; /* for each move, of the cuts that hold it. Zero between steps */
};

/* Among equals, the nearest to the goal goes first, and then the newest. */
static void enqueue(astar *self, waypoint *point) {
    uint64_t near = point->estimate < UINT32_MAX ? (uint64_t)point->estimate : UINT32_MAX;
    heap_set(&self->open, &point->place, point->cost + point->estimate,
             near << 32 | (UINT32_MAX - self->states.known.count));
    self->job->spent->work += 16;
}

astar *astar_start(const task *job) {
    astar *self = effort_new(job->spent, astar, 1);
    self->job = job;
    self->states = states_make(job, sizeof(waypoint));
    self->pruner = stubborn_make(job, PRUNING_TRIALS);
    self->shares = effort_new(job->spent, int64_t, job->finish + 1);
    cutter_init(&self->cuts, job);
    bool is_new;
    enqueue(self, states_reach(&self->states, NULL, 0, &is_new));
    return self;
}

void astar_free(astar *self) {
    if (!self)
        return;
    states_free(&self->states);
    vec_free(&self->open);
    cutter_free(&self->cuts);
    vec_free(&self->moves);
}

static void begin_judging(astar *self, waypoint *point) {
    const waypoint *parent = (const waypoint *)point->visit.parent;
    if (cutter_begin(&self->cuts, states_bits(&self->states, &point->visit),
                     parent ? parent->cuts : NULL, parent ? parent->cut_count : 0,
                     point->visit.move)) {
        self->judged = point;
        return;
    }
    point->estimate = DEAD_END;
    heap_remove(&self->open, &point->place);
}

static void end_judging(astar *self) {
    waypoint *point = self->judged;
    self->judged = NULL;
    point->cuts = effort_new(self->job->spent, const move_cut *, self->cuts.found.count);
    vec_each (cut, &self->cuts.found)
        point->cuts[point->cut_count++] = *cut;
    if (self->cuts.total <= point->estimate)
        return;
    point->estimate = self->cuts.total;
    enqueue(self, point);
}

/* Adds each cut's share, times `sign`, to its moves. Returns the sum of the shares. */
static int64_t spread_shares(astar *self, const waypoint *point, int sign) {
    int64_t total = 0;
    for (uint32_t at = 0; at < point->cut_count; at++) {
        const move_cut *cut = point->cuts[at];
        for (uint32_t member = 0; member < cut->count; member++)
            self->shares[cut->moves[member]] += sign * cut->share;
        total += cut->share;
        self->job->spent->work += 1 + cut->count / 2;
    }
    return total;
}

static void follow(astar *self, waypoint *from, uint32_t move, int64_t inherited) {
    bool is_new;
    waypoint *to = states_reach(&self->states, &from->visit, move, &is_new);
    if (to->estimate == DEAD_END)
        return;
    int64_t cost = from->cost + self->job->costs.items[move];
    int64_t estimate = from->cost + from->estimate - cost;
    if (estimate < inherited)
        estimate = inherited;
    bool is_cheaper = is_new || cost < to->cost;
    bool is_farther = estimate > to->estimate;
    if (is_farther)
        to->estimate = estimate;
    if (is_cheaper) {
        to->visit = (state_visit){&from->visit, move};
        to->cost = cost;
    }
    if (is_cheaper || (is_farther && to->place.position))
        enqueue(self, to);
    self->job->spent->bytes += is_new * sizeof(heap_entry *);
}

static void expand(astar *self, waypoint *point) {
    const uint64_t *state = states_bits(&self->states, &point->visit);
    heap_remove(&self->open, &point->place);
    task_list_moves(self->job, state, &self->moves);
    stubborn_prune(&self->pruner, state, &self->moves);
    int64_t total = spread_shares(self, point, 1);
    vec_each (move, &self->moves)
        follow(self, point, *move, total - self->shares[*move]);
    spread_shares(self, point, -1);
}

pddl_status astar_step(astar *self, number_vec *plan) {
    if (self->judged) {
        if (cutter_step(&self->cuts))
            end_judging(self);
        return PDDL_SEARCHING;
    }
    if (!self->open.count)
        return PDDL_UNSOLVABLE;
    waypoint *best = container_of(heap_first(&self->open), waypoint, place);
    if (task_allows(self->job, states_bits(&self->states, &best->visit), self->job->finish)) {
        states_trace(&best->visit, plan);
        return PDDL_SOLVED;
    }
    if (best->cuts)
        expand(self, best);
    else
        begin_judging(self, best);
    return PDDL_SEARCHING;
}
