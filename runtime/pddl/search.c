/* search.c: takes a problem through the stages of planning, a step at a time. */
#include "runtime/pddl/astar.h"
#include "runtime/pddl/greedy.h"
#include "runtime/pddl/thrift.h"
#include "runtime/pddl/trimming.h"

/* The fast mode first gives the optimal search this much work, on a task of up to this many moves.
 * A detour shows most in a short plan. */
enum { TRIAL_WORK = 40000, TRIAL_MOVES = 400 };

/* Where there are costs, it then looks for cheaper plans: for as long again and a little more, but
 * past LONG_WORK only for a tenth as long. */
enum { THRIFT_WORK = 400000, LONG_WORK = 20000000 };

/* One step of a stage, which may name the next. */
typedef void stage(pddl_search *self);

struct pddl_search {
    const pddl_problem *problem;
    pddl_mode mode;
    pddl_status status;
    stage *step;
    effort spent;
    grounding ground;
    task job;
    greedy *fast;
    astar *optimal;
    thrift *saver;
    uint64_t end_of_trial, end_of_thrift;
    trimming trimmer;
    bool has_moves;
    number_vec moves; /* the best plan so far */
    pddl_plan plan;
};

/* A leap may have gone on past the arrival. */
static void conclude(pddl_search *self) {
    pddl_step *steps = effort_new(&self->spent, pddl_step, self->moves.count);
    double units = 0;
    self->plan = (pddl_plan){.steps = steps};
    vec_each (move, &self->moves) {
        pddl_step step = self->ground.steps.items[self->job.origins.items[*move]];
        if (step.action == self->problem->domain->action_count) {
            self->plan.witnesses = step.objects;
            break;
        }
        steps[self->plan.count++] = step;
        units += (double)self->job.costs.items[*move];
    }
    self->plan.cost = units / COST_UNITS;
    self->status = PDDL_SOLVED;
}

static stage trim;

static void take_moves(pddl_search *self) {
    self->has_moves = true;
    self->trimmer = trimming_make(&self->job, &self->moves);
    self->step = trim;
}

static void find_cheaper_plan(pddl_search *self) {
    pddl_status status = thrift_step(self->saver, &self->moves);
    if (status == PDDL_SOLVED)
        take_moves(self);
    else if (status == PDDL_UNSOLVABLE || self->spent.work >= self->end_of_thrift)
        conclude(self);
}

static uint64_t work_for_thrift(uint64_t so_far) {
    return THRIFT_WORK + (so_far < LONG_WORK ? so_far : LONG_WORK + (so_far - LONG_WORK) / 10);
}

static void begin_thrift(pddl_search *self) {
    int64_t cost = 0;
    vec_each (move, &self->moves)
        cost += self->job.costs.items[*move];
    if (!self->end_of_thrift)
        self->end_of_thrift = self->spent.work + work_for_thrift(self->spent.work);
    if (!cost || self->spent.work >= self->end_of_thrift) {
        conclude(self);
        return;
    }
    thrift_free(self->saver);
    self->saver = thrift_start(&self->job, cost);
    self->step = find_cheaper_plan;
}

static void trim(pddl_search *self) {
    if (!trimming_step(&self->trimmer, &self->moves))
        return;
    if (self->fast && self->problem->domain->has_costs && !self->problem->ignores_costs)
        self->step = begin_thrift;
    else
        conclude(self);
}

/* Even a cheapest plan may hold needless moves that are free. */
static void find_plan(pddl_search *self) {
    if (!self->fast && self->spent.work >= self->end_of_trial) {
        self->fast = greedy_start(&self->job);
        return;
    }
    pddl_status status = self->fast ? greedy_step(self->fast, &self->moves)
                                    : astar_step(self->optimal, &self->moves);
    if (status == PDDL_SOLVED)
        take_moves(self);
    else
        self->status = status;
}

static void begin_search(pddl_search *self) {
    if (self->mode == PDDL_OPTIMAL)
        self->end_of_trial = UINT64_MAX;
    else if (self->job.finish <= TRIAL_MOVES)
        self->end_of_trial = self->spent.work + TRIAL_WORK;
    if (self->end_of_trial)
        self->optimal = astar_start(&self->job);
    self->step = find_plan;
}

static void build_task(pddl_search *self) {
    if (task_step(&self->job))
        self->step = begin_search;
}

static void ground(pddl_search *self) {
    if (!grounding_step(&self->ground))
        return;
    if (self->mode == PDDL_APPLICABLE) {
        self->plan = (pddl_plan){self->ground.steps.items, self->ground.steps.count, 0, NULL};
        self->status = PDDL_SOLVED;
        return;
    }
    task_init(&self->job, &self->ground, &self->spent);
    self->step = build_task;
}

static void begin(pddl_search *self) {
    bool wants_plan = self->mode != PDDL_APPLICABLE;
    if (wants_plan && self->problem->is_impossible)
        self->status = PDDL_UNSOLVABLE;
    grounding_init(&self->ground, self->problem, wants_plan, &self->spent);
    self->step = ground;
}

pddl_search *pddl_search_start(const pddl_problem *problem, pddl_mode mode, size_t max_bytes) {
    pddl_search *self = memory_new(pddl_search);
    self->problem = problem;
    self->mode = mode;
    self->step = begin;
    self->spent.max_bytes = max_bytes;
    return self;
}

pddl_status pddl_search_give_up(pddl_search *search) {
    if (search->status == PDDL_SEARCHING && search->has_moves)
        conclude(search);
    else if (search->status == PDDL_SEARCHING)
        search->status = PDDL_TOO_LARGE;
    return search->status;
}

pddl_status pddl_search_run(pddl_search *search, uint64_t work) {
    uint64_t before = search->spent.work;
    while (search->status == PDDL_SEARCHING && search->spent.work - before < work) {
        if (search->spent.bytes > search->spent.max_bytes)
            pddl_search_give_up(search);
        else
            search->step(search);
    }
    return search->status;
}

uint64_t pddl_search_work(const pddl_search *search) {
    return search->spent.work;
}

size_t pddl_search_bytes(const pddl_search *search) {
    return search->spent.bytes;
}

pddl_plan pddl_search_plan(const pddl_search *search) {
    return search->plan;
}

void pddl_search_free(pddl_search *search) {
    if (!search)
        return;
    thrift_free(search->saver);
    greedy_free(search->fast);
    astar_free(search->optimal);
    task_free(&search->job);
    grounding_free(&search->ground);
    vec_free(&search->moves);
    arena_free(&search->spent.store);
    free(search);
}
