#include "runtime/pddl/thrift.h"

#include "runtime/pddl/lookahead.h"
#include "runtime/pddl/states.h"

enum {
    GREED = 3,          /* how much more the rest of a plan counts than the part so far */
    LEAST_WEIGHT = 16,  /* in the relaxation, of the cheapest move that is not free */
    MOST_WEIGHT = 65536 /* of a move that costs as much as the bound */
};

typedef struct {
    state_visit visit;
    heap_entry place;
    int64_t cost;
} waypoint;

struct thrift {
    const task *job;
    int64_t bound;
    int64_t least_cost; /* that is not 0 */
    state_table states;
    heap open;
    relaxation relaxed;
    lookahead ahead;
    number_vec moves;
    const waypoint *arrival;
};

/* A free move counts for a little, or nothing would lead across a stretch of them. */
static int64_t burden_of(const thrift *self, uint32_t move) {
    int64_t cost = self->job->costs.items[move];
    return cost ? cost : self->least_cost / 4;
}

static void weigh_moves(thrift *self) {
    const task *job = self->job;
    self->least_cost = self->bound;
    vec_each (cost, &job->costs)
        if (*cost && *cost < self->least_cost)
            self->least_cost = *cost;
    int64_t fine = self->least_cost / LEAST_WEIGHT, coarse = self->bound / MOST_WEIGHT;
    int64_t unit = 1 + (fine > coarse ? fine : coarse);
    for (uint32_t move = 0; move < job->finish; move++) {
        int64_t weight = 1 + burden_of(self, move) / unit;
        relaxation_weigh(&self->relaxed, move,
                         (uint32_t)(weight < MOST_WEIGHT ? weight : MOST_WEIGHT));
    }
    job->spent->work += 4 * (uint64_t)job->finish;
}

thrift *thrift_start(const task *job, int64_t bound) {
    thrift *self = effort_new(job->spent, thrift, 1);
    self->job = job;
    self->bound = bound;
    self->states = states_make(job, sizeof(waypoint));
    relaxation_init(&self->relaxed, job);
    lookahead_init(&self->ahead, job);
    weigh_moves(self);
    bool is_new;
    waypoint *first = states_reach(&self->states, NULL, 0, &is_new);
    heap_set(&self->open, &first->place, 0, 0);
    return self;
}

void thrift_free(thrift *self) {
    if (!self)
        return;
    states_free(&self->states);
    vec_free(&self->open);
    relaxation_free(&self->relaxed);
    lookahead_free(&self->ahead);
    vec_free(&self->moves);
}

/* NULL if the move leads past the bound. */
static waypoint *follow(thrift *self, waypoint *from, uint32_t move, int64_t estimate) {
    const task *job = self->job;
    int64_t cost = from->cost + job->costs.items[move];
    if (cost >= self->bound)
        return NULL;
    bool is_new;
    waypoint *to = states_reach(&self->states, &from->visit, move, &is_new);
    if (!is_new && cost >= to->cost)
        return to;
    to->visit = (state_visit){&from->visit, move};
    to->cost = cost;
    heap_set(&self->open, &to->place, cost + GREED * estimate, (uint64_t)estimate);
    job->spent->work += 24;
    job->spent->bytes += is_new * sizeof(heap_entry *);
    if (task_allows(job, states_bits(&self->states, &to->visit), job->finish)) {
        self->bound = cost;
        self->arrival = to;
    }
    return to;
}

/* A move of the relaxed plan is taken to bring the goal nearer, and any other to lead away. */
static void expand(thrift *self, waypoint *from, int64_t estimate) {
    const uint64_t *state = states_bits(&self->states, &from->visit);
    task_list_moves(self->job, state, &self->moves);
    vec_each (move, &self->moves) {
        int64_t burden = burden_of(self, *move);
        follow(self, from, *move,
               estimate + (bits_has(self->relaxed.planned, *move) ? -burden : burden));
    }
    lookahead_run(&self->ahead, &self->relaxed, state);
    for (uint32_t at = 0; from && at < self->ahead.moves.count; at++) {
        uint32_t move = self->ahead.moves.items[at];
        estimate -= burden_of(self, move);
        from = follow(self, from, move, estimate);
    }
}

static void judge(thrift *self, waypoint *point) {
    if (relaxation_plan(&self->relaxed, states_bits(&self->states, &point->visit)) == PDDL_NONE)
        return;
    int64_t cost = point->cost, estimate = 0;
    for (uint32_t at = 0; at < self->relaxed.plan_count; at++) {
        cost += self->job->costs.items[self->relaxed.plan[at]];
        estimate += burden_of(self, self->relaxed.plan[at]);
    }
    if (cost < self->bound)
        expand(self, point, estimate);
}

pddl_status thrift_step(thrift *self, number_vec *plan) {
    if (!self->open.count)
        return PDDL_UNSOLVABLE;
    waypoint *best = container_of(heap_first(&self->open), waypoint, place);
    heap_remove(&self->open, &best->place);
    judge(self, best);
    if (!self->arrival)
        return PDDL_SEARCHING;
    states_trace(&self->arrival->visit, plan);
    return PDDL_SOLVED;
}
