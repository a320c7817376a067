/* search.c: takes a problem through the stages of planning, a step at a time. */
#include "runtime/pddl/astar.h"
#include "runtime/pddl/greedy.h"
#include "runtime/pddl/trimming.h"

/* The fast mode first gives the optimal search this much work, on a task of up to this many moves.
 * A detour shows most in a short plan. */
enum { TRIAL_WORK = 40000, TRIAL_MOVES = 400 };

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
    uint64_t end_of_trial;
    trimming trimmer;
    number_vec moves;
    pddl_plan plan;
};

static void conclude(pddl_search *self) {
    pddl_step *steps = effort_new(&self->spent, pddl_step, self->moves.count);
    double units = 0;
    for (uint32_t at = 0; at < self->moves.count; at++) {
        uint32_t move = self->moves.items[at];
        steps[at] = self->ground.steps.items[self->job.origins.items[move]];
        units += (double)self->job.costs.items[move];
    }
    self->plan = (pddl_plan){steps, self->moves.count, units / COST_UNITS, NULL};
    if (self->problem->variable_count)
        self->plan.witnesses = steps[--self->plan.count].objects;
    self->status = PDDL_SOLVED;
}

static void trim(pddl_search *self) {
    if (trimming_step(&self->trimmer, &self->moves))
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
    if (status != PDDL_SOLVED) {
        self->status = status;
        return;
    }
    self->trimmer = trimming_make(&self->job, &self->moves);
    self->step = trim;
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

pddl_status pddl_search_run(pddl_search *search, uint64_t work) {
    uint64_t before = search->spent.work;
    while (search->status == PDDL_SEARCHING && search->spent.work - before < work) {
        if (search->spent.bytes > search->spent.max_bytes)
            search->status = PDDL_TOO_LARGE;
        else
            search->step(search);
    }
    return search->status;
}

uint64_t pddl_search_work(const pddl_search *search) {
    return search->spent.work;
}

pddl_plan pddl_search_plan(const pddl_search *search) {
    return search->plan;
}

void pddl_search_free(pddl_search *search) {
    if (!search)
        return;
    greedy_free(search->fast);
    astar_free(search->optimal);
    task_free(&search->job);
    grounding_free(&search->ground);
    vec_free(&search->moves);
    arena_free(&search->spent.store);
    free(search);
}
