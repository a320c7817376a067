#include "runtime/pddl/greedy.h"

#include <string.h>

#include "runtime/base/heap.h"
#include "runtime/pddl/landmarks.h"
#include "runtime/pddl/lookahead.h"
#include "runtime/pddl/novelty.h"
#include "runtime/pddl/states.h"
#include "runtime/pddl/stubborn.h"

/* The first two hold only helpful moves: those that begin the relaxed plan. */
enum { HELPFUL_BY_FF, HELPFUL_BY_LANDMARKS, BY_FF, BY_LANDMARKS, BY_NOVELTY, QUEUE_COUNT };

enum {
    TURNS_FOR_PROGRESS = 1000,
    BOLD_LEAD = 100,
    PRUNING_TRIALS = 30,
    HEAD_START = 2000000, /* the work that the careful seeker has alone, as its plans are shorter */
};

/* A state's moves, helpful ones first. They wait together, and each is tried once. */
typedef struct {
    heap_entry places[QUEUE_COUNT];
    state_visit *from;
    uint64_t *passed; /* landmarks */
    uint32_t next, helpful, count;
    uint32_t moves[];
} fringe;

/* One search, which is complete by itself. */
typedef struct {
    state_table states;
    novelty seen;
    heap queues[QUEUE_COUNT];
    int64_t turns[QUEUE_COUNT];
    uint32_t least_ff, least_landmarks;
    uint64_t work;
} seeker;

/* Two seekers share the work, since each is lost where the other is quick. The careful one goes a
 * move at a time, and tries only one order of moves that do not disturb each other. The bold one
 * leaps ahead from each state. */
struct greedy {
    const task *job;
    relaxation relaxed;
    landmarks marks;
    bool has_landmarks;
    seeker *careful, *bold; /* NULL until it begins */
    stubborn_set pruner;
    lookahead ahead;
    const fringe *springboard; /* where the moves of `ahead` begin, until they are tried */
    number_vec moves;
};

greedy *greedy_start(const task *job) {
    greedy *self = effort_new(job->spent, greedy, 1);
    self->job = job;
    self->pruner = stubborn_make(job, PRUNING_TRIALS);
    relaxation_init(&self->relaxed, job);
    landmarks_init(&self->marks, job);
    return self;
}

static void seeker_free(seeker *self) {
    if (!self)
        return;
    states_free(&self->states);
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        vec_free(&self->queues[queue]);
}

void greedy_free(greedy *self) {
    if (!self)
        return;
    relaxation_free(&self->relaxed);
    landmarks_free(&self->marks);
    seeker_free(self->careful);
    seeker_free(self->bold);
    lookahead_free(&self->ahead);
    vec_free(&self->moves);
}

/* Helpful moves that have only just become possible go first, so that a job once begun is ended. */
static void order_moves(const greedy *self, const uint64_t *earlier, fringe *made) {
    uint32_t fresh = 0;
    vec_each (move, &self->moves) {
        if (!bits_has(self->relaxed.planned, *move))
            continue;
        made->moves[made->count++] = *move;
        if (earlier && !task_allows(self->job, earlier, *move)) {
            made->moves[made->count - 1] = made->moves[fresh];
            made->moves[fresh++] = *move;
        }
    }
    made->helpful = made->count;
    vec_each (move, &self->moves)
        if (!bits_has(self->relaxed.planned, *move))
            made->moves[made->count++] = *move;
}

static fringe *make_fringe(greedy *self, const seeker *own, state_visit *visit,
                           const fringe *parent) {
    const task *job = self->job;
    const uint64_t *state = states_bits(&own->states, visit);
    task_list_moves(job, state, &self->moves);
    if (own == self->careful)
        stubborn_prune(&self->pruner, state, &self->moves);
    fringe *made = effort_alloc(job->spent, sizeof *made + self->moves.count * sizeof(uint32_t));
    made->from = visit;
    order_moves(self, parent ? states_bits(&own->states, parent->from) : NULL, made);
    uint32_t words = landmarks_words(&self->marks);
    made->passed = effort_new(job->spent, uint64_t, words);
    if (!parent)
        return made;
    memcpy(made->passed, parent->passed, words * sizeof *made->passed);
    for (const state_visit *leapt = visit->parent; leapt != parent->from; leapt = leapt->parent)
        landmarks_pass(&self->marks, leapt->move, made->passed);
    return made;
}

static uint32_t moves_for(const fringe *waiting, int queue) {
    return queue < BY_FF ? waiting->helpful : waiting->count;
}

/* Progress gives the helpful queues extra turns. Leaps make it cheaply, and often into a blind
 * alley, so the bold seeker cannot save its turns up. */
static void note_progress(seeker *self, bool is_bold, uint32_t ff, uint32_t left) {
    if (ff >= self->least_ff && left >= self->least_landmarks)
        return;
    self->least_ff = ff < self->least_ff ? ff : self->least_ff;
    self->least_landmarks = left < self->least_landmarks ? left : self->least_landmarks;
    for (int queue = 0; queue < BY_FF; queue++)
        self->turns[queue] =
            is_bold ? self->turns[BY_FF] - BOLD_LEAD : self->turns[queue] - TURNS_FOR_PROGRESS;
}

static void judge(greedy *self, seeker *own, state_visit *visit, const fringe *parent) {
    const uint64_t *state = states_bits(&own->states, visit);
    uint32_t ff = relaxation_plan(&self->relaxed, state);
    if (ff == PDDL_NONE)
        return;
    fringe *made = make_fringe(self, own, visit, parent);
    uint32_t left = landmarks_count(&self->marks, state, made->passed);
    int64_t staleness = novelty_note(&own->seen, left, state);
    const int64_t keys[QUEUE_COUNT] = {ff, left, ff, left, staleness << 32 | left};
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (moves_for(made, queue))
            heap_set(&own->queues[queue], &made->places[queue], keys[queue],
                     own->states.known.count);
    self->job->spent->work += 10 * QUEUE_COUNT;
    self->job->spent->bytes += QUEUE_COUNT * sizeof(heap_entry *);
    note_progress(own, own == self->bold, ff, left);
    if (own != self->bold)
        return;
    lookahead_run(&self->ahead, &self->relaxed, state);
    if (self->ahead.moves.count > 1)
        self->springboard = made;
}

static pddl_status arrive(greedy *self, seeker *own, state_visit *visit, const fringe *parent,
                          number_vec *plan) {
    if (task_allows(self->job, states_bits(&own->states, visit), self->job->finish)) {
        states_trace(visit, plan);
        return PDDL_SOLVED;
    }
    judge(self, own, visit, parent);
    return PDDL_SEARCHING;
}

static pddl_status begin(greedy *self, seeker **own, number_vec *plan) {
    seeker *made = *own = effort_new(self->job->spent, seeker, 1);
    bool is_new;
    made->states = states_make(self->job, sizeof(state_visit));
    made->least_ff = made->least_landmarks = UINT32_MAX;
    novelty_init(&made->seen, self->job, rows_count(&self->marks.facts) + 1);
    if (made == self->bold)
        lookahead_init(&self->ahead, self->job);
    return arrive(self, made, states_reach(&made->states, NULL, 0, &is_new), NULL, plan);
}

static pddl_status leap(greedy *self, number_vec *plan) {
    const fringe *parent = self->springboard;
    bool is_new;
    self->springboard = NULL;
    state_visit *visit =
        states_leap(&self->bold->states, parent->from, &self->ahead.moves, &is_new);
    return is_new ? arrive(self, self->bold, visit, parent, plan) : PDDL_SEARCHING;
}

static int choose_queue(const seeker *self) {
    int best = QUEUE_COUNT;
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (self->queues[queue].count &&
            (best == QUEUE_COUNT || self->turns[queue] < self->turns[best]))
            best = queue;
    return best;
}

static pddl_status try_best_move(greedy *self, seeker *own, number_vec *plan) {
    int chosen = choose_queue(own);
    if (chosen == QUEUE_COUNT)
        return PDDL_UNSOLVABLE;
    own->turns[chosen]++;
    fringe *best = container_of(heap_first(&own->queues[chosen]) - chosen, fringe, places);
    uint32_t move = best->moves[best->next++];
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        if (best->next == moves_for(best, queue))
            heap_remove(&own->queues[queue], &best->places[queue]);
    bool is_new;
    state_visit *visit = states_reach(&own->states, best->from, move, &is_new);
    return is_new ? arrive(self, own, visit, best, plan) : PDDL_SEARCHING;
}

static seeker **whose_turn(greedy *self) {
    uint64_t careful = self->careful ? self->careful->work : 0;
    uint64_t bold = self->bold ? self->bold->work : 0;
    return careful < HEAD_START + bold ? &self->careful : &self->bold;
}

pddl_status greedy_step(greedy *self, number_vec *plan) {
    if (!self->has_landmarks) {
        self->has_landmarks = landmarks_step(&self->marks, &self->relaxed);
        return PDDL_SEARCHING;
    }
    uint64_t before = self->job->spent->work;
    seeker **own = whose_turn(self);
    pddl_status status = !*own ? begin(self, own, plan)
                         : *own == self->bold && self->springboard
                             ? leap(self, plan)
                             : try_best_move(self, *own, plan);
    (*own)->work += self->job->spent->work - before;
    return status;
}
