#include "runtime/pddl/relaxation.h"

#include <string.h>

/* Sums of distances can double with each layer. */
enum { NEAR = 1 << 10, FARTHEST = 1 << 22 };

void relaxation_init(relaxation *self, const task *job) {
    uint32_t moves = job->finish + 1;
    *self = (relaxation){
        .job = job,
        .moves = effort_new(job->spent, relaxed_move, moves),
        .fresh = effort_new(job->spent, relaxed_move, moves),
        .distances = effort_new(job->spent, uint32_t, job->fact_count),
        .supporters = effort_new(job->spent, uint32_t, job->fact_count),
        .queue = effort_new(job->spent, uint32_t, job->fact_count),
        .waiting =
            effort_new(job->spent, waiting_fact, job->fact_count + job->adds.items.count + 1),
        .first_waiting = effort_new(job->spent, uint32_t, NEAR),
        .far_places = effort_new(job->spent, heap_entry, job->fact_count),
        .plan = effort_new(job->spent, uint32_t, job->fact_count),
        .planned = effort_new(job->spent, uint64_t, bits_words(moves)),
    };
    for (uint32_t move = 0; move < moves; move++)
        self->fresh[move] = (relaxed_move){row_size(&job->needs, move), 1};
}

void relaxation_free(relaxation *self) {
    vec_free(&self->far);
}

static void reset(relaxation *self) {
    const task *job = self->job;
    memcpy(self->moves, self->fresh, ((size_t)job->finish + 1) * sizeof *self->moves);
    memset(self->distances, 0xff, job->fact_count * sizeof *self->distances);
    job->spent->work += (job->finish + job->fact_count) / 8;
}

typedef struct {
    relaxation tables; /* a copy, which no store can be taken to change */
    heap *far;
    uint32_t waiting_count, greatest;
    uint64_t work;
} exploration;

static inline void reach(exploration *self, uint32_t fact, uint32_t distance) {
    const relaxation *tables = &self->tables;
    if (distance < NEAR) {
        tables->waiting[++self->waiting_count] =
            (waiting_fact){fact, tables->first_waiting[distance]};
        tables->first_waiting[distance] = self->waiting_count;
        self->greatest = distance > self->greatest ? distance : self->greatest;
    } else {
        heap_set(self->far, &tables->far_places[fact], distance, fact);
        self->work += 16;
    }
    tables->distances[fact] = distance;
}

static inline void spread(exploration *self, uint32_t fact) {
    const relaxation *tables = &self->tables;
    const rows *needers = &tables->job->needers, *adds = &tables->job->adds;
    uint32_t distance = tables->distances[fact];
    self->work += 3 + row_size(needers, fact);
    row_each (needer, needers, fact) {
        relaxed_move *move = &tables->moves[*needer];
        move->distance += distance;
        if (--move->missing)
            continue;
        bool is_in_range = move->distance > distance && move->distance < FARTHEST; /* it can wrap */
        uint32_t through = is_in_range ? move->distance : FARTHEST;
        self->work += 2;
        row_each (added, adds, *needer) {
            if (through >= tables->distances[*added])
                continue;
            tables->supporters[*added] = *needer;
            reach(self, *added, through);
        }
    }
}

/* Each fact keeps the supporter whose needs have the least sum of distances: the additive
 * heuristic. Facts are taken nearest first. */
static void explore(relaxation *self, const uint64_t *state, bool stops_at_goal) {
    exploration run = {.tables = *self, .far = &self->far};
    const uint32_t *goal = &self->distances[FACT_DONE];
    uint32_t count = bits_list(state, self->job->words, self->queue);
    for (uint32_t at = 0; at < count; at++)
        reach(&run, self->queue[at], 0);
    for (uint32_t distance = 0; distance <= run.greatest; distance++) {
        uint32_t at = self->first_waiting[distance];
        self->first_waiting[distance] = 0;
        for (; at && !(stops_at_goal && *goal != PDDL_NONE); at = self->waiting[at].next)
            if (self->distances[self->waiting[at].fact] == distance)
                spread(&run, self->waiting[at].fact);
    }
    while (self->far.count && !(stops_at_goal && *goal != PDDL_NONE)) {
        uint32_t fact = (uint32_t)(heap_first(&self->far) - self->far_places);
        heap_remove(&self->far, &self->far_places[fact]);
        if (self->distances[fact] >= NEAR)
            spread(&run, fact);
    }
    while (self->far.count)
        vec_pop(&self->far)->position = 0;
    self->job->spent->work += run.work + run.greatest;
}

uint32_t relaxation_plan(relaxation *self, const uint64_t *state) {
    const task *job = self->job;
    reset(self);
    explore(self, state, true);
    if (!relaxation_reaches(self, FACT_DONE))
        return PDDL_NONE;
    memset(self->planned, 0, bits_words(job->finish + 1) * sizeof *self->planned);
    uint32_t length = 0, count = 0;
    self->queue[count++] = FACT_DONE;
    while (count) {
        uint32_t move = self->supporters[self->queue[--count]];
        if (bits_has(self->planned, move))
            continue;
        bits_set(self->planned, move);
        self->plan[length++] = move;
        row_each (fact, &job->needs, move) {
            if (self->distances[*fact])
                self->queue[count++] = *fact;
            self->distances[*fact] = 0;
        }
    }
    job->spent->work += 4 * (uint64_t)length;
    self->plan_count = length;
    return length - 1;
}

void relaxation_explore_without(relaxation *self, const uint32_t *facts, uint32_t count) {
    reset(self);
    for (uint32_t at = 0; at < count; at++)
        row_each (move, &self->job->adders, facts[at])
            self->moves[*move].missing = UINT32_MAX;
    explore(self, self->job->initial, false);
}
