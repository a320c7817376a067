#include "runtime/pddl/greedy.h"

#include <string.h>

#include "runtime/base/heap.h"
#include "runtime/pddl/landmarks.h"
#include "runtime/pddl/novelty.h"
#include "runtime/pddl/states.h"

/* The first two hold only helpful moves: those that begin the relaxed plan. */
enum { HELPFUL_BY_FF, HELPFUL_BY_LANDMARKS, BY_FF, BY_LANDMARKS, BY_NOVELTY, QUEUE_COUNT };

enum { TURNS_FOR_PROGRESS = 1000 };

/* A state's moves, helpful ones first. They wait together, and each is tried once. */
typedef struct {
    heap_entry places[QUEUE_COUNT];
    state_visit *from;
    uint64_t *passed; /* landmarks */
    uint32_t next, helpful, count;
    uint32_t moves[];
} fringe;

struct greedy {
    const task *job;
    relaxation relaxed;
    landmarks marks;
    novelty seen;
    state_table states;
    heap queues[QUEUE_COUNT];
    int64_t turns[QUEUE_COUNT];
    uint32_t least_ff, least_landmarks;
    number_vec moves;
    bool has_begun;
};

greedy *greedy_start(const task *job) {
    greedy *self = effort_new(job->spent, greedy, 1);
    self->job = job;
    self->states = states_make(job, sizeof(state_visit));
    self->least_ff = self->least_landmarks = UINT32_MAX;
    relaxation_init(&self->relaxed, job);
    landmarks_init(&self->marks, job);
    return self;
}

void greedy_free(greedy *self) {
    if (!self)
        return;
    landmarks_free(&self->marks);
    states_free(&self->states);
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        vec_free(&self->queues[queue]);
    vec_free(&self->moves);
}

static fringe *make_fringe(greedy *self, state_visit *visit, const fringe *parent) {
    const task *job = self->job;
    task_list_moves(job, states_bits(&self->states, visit), &self->moves);
    fringe *made = effort_alloc(job->spent, sizeof *made + self->moves.count * sizeof(uint32_t));
    made->from = visit;
    vec_each (move, &self->moves)
        if (bits_has(self->relaxed.planned, *move))
            made->moves[made->count++] = *move;
    made->helpful = made->count;
    vec_each (move, &self->moves)
        if (!bits_has(self->relaxed.planned, *move))
            made->moves[made->count++] = *move;
    uint32_t words = landmarks_words(&self->marks);
    made->passed = effort_new(job->spent, uint64_t, words);
    if (parent)
        memcpy(made->passed, parent->passed, words * sizeof *made->passed);
    return made;
}

static uint32_t moves_for(const fringe *waiting, int queue) {
    return queue < BY_FF ? waiting->helpful : waiting->count;
}

static void note_progress(greedy *self, uint32_t ff, uint32_t left) {
    if (ff >= self->least_ff && left >= self->least_landmarks)
        return;
    self->least_ff = ff < self->least_ff ? ff : self->least_ff;
    self->least_landmarks = left < self->least_landmarks ? left : self->least_landmarks;
    self->turns[HELPFUL_BY_FF] -= TURNS_FOR_PROGRESS;
    self->turns[HELPFUL_BY_LANDMARKS] -= TURNS_FOR_PROGRESS;
}

static void judge(greedy *self, state_visit *visit, const fringe *parent) {
    const uint64_t *state = states_bits(&self->states, visit);
    uint32_t ff = relaxation_plan(&self->relaxed, state);
    if (ff == PDDL_NONE)
        return;
    fringe *made = make_fringe(self, visit, parent);
    uint32_t left = landmarks_count(&self->marks, state, made->passed);
    int64_t staleness = novelty_note(&self->seen, left, state);
    const int64_t keys[QUEUE_COUNT] = {ff, left, ff, left, staleness << 32 | left};
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (moves_for(made, queue))
            heap_set(&self->queues[queue], &made->places[queue], keys[queue],
                     self->states.seen.count);
    self->job->spent->work += 10 * QUEUE_COUNT;
    self->job->spent->bytes += QUEUE_COUNT * sizeof(heap_entry *);
    note_progress(self, ff, left);
}

static pddl_status try_move(greedy *self, const fringe *parent, uint32_t move, number_vec *plan) {
    bool is_new;
    state_visit *visit = states_reach(&self->states, parent ? parent->from : NULL, move, &is_new);
    if (!is_new)
        return PDDL_SEARCHING;
    if (task_allows(self->job, states_bits(&self->states, visit), self->job->finish)) {
        states_trace(visit, plan);
        return PDDL_SOLVED;
    }
    judge(self, visit, parent);
    return PDDL_SEARCHING;
}

static int choose_queue(const greedy *self) {
    int best = QUEUE_COUNT;
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (self->queues[queue].count &&
            (best == QUEUE_COUNT || self->turns[queue] < self->turns[best]))
            best = queue;
    return best;
}

static pddl_status prepare(greedy *self, number_vec *plan) {
    if (!landmarks_step(&self->marks, &self->relaxed))
        return PDDL_SEARCHING;
    self->has_begun = true;
    novelty_init(&self->seen, self->job, rows_count(&self->marks.facts) + 1);
    return try_move(self, NULL, 0, plan);
}

pddl_status greedy_step(greedy *self, number_vec *plan) {
    if (!self->has_begun)
        return prepare(self, plan);
    int chosen = choose_queue(self);
    if (chosen == QUEUE_COUNT)
        return PDDL_UNSOLVABLE;
    self->turns[chosen]++;
    fringe *best = container_of(heap_first(&self->queues[chosen]) - chosen, fringe, places);
    uint32_t move = best->moves[best->next++];
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (best->next == moves_for(best, queue))
            heap_remove(&self->queues[queue], &best->places[queue]);
    return try_move(self, best, move, plan);
}
