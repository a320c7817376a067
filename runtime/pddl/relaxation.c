#include "runtime/pddl/relaxation.h"

#include <string.h>

/* Sums of distances can double with each layer. */
enum { FARTHEST = 1 << 22 };

void relaxation_init(relaxation *self, const task *job) {
    uint32_t moves = job->finish + 1;
    *self = (relaxation){
        .job = job,
        .moves = effort_new(job->spent, relaxed_move, moves),
        .fresh = effort_new(job->spent, relaxed_move, moves),
        .distances = effort_new(job->spent, uint32_t, job->fact_count),
        .supporters = effort_new(job->spent, uint32_t, job->fact_count),
        .queue = effort_new(job->spent, uint32_t, job->fact_count),
        .planned = effort_new(job->spent, uint64_t, bits_words(moves)),
    };
    for (uint32_t move = 0; move < moves; move++)
        self->fresh[move] = (relaxed_move){row_size(&job->needs, move), 1};
}

static void reset(relaxation *self) {
    const task *job = self->job;
    memcpy(self->moves, self->fresh, ((size_t)job->finish + 1) * sizeof *self->moves);
    memset(self->distances, 0xff, job->fact_count * sizeof *self->distances);
    job->spent->work += (job->finish + job->fact_count) / 8;
}

/* Facts are taken breadth first, with no priority queue. Each keeps the supporter whose needs have
 * the least sum of distances, which comes near to the additive heuristic at far less cost. */
static void explore(relaxation *self, const uint64_t *state, bool stops_at_goal) {
    const task *job = self->job;
    const rows needers = job->needers, adds = job->adds;
    relaxed_move *moves = self->moves;
    uint32_t *queue = self->queue, *distances = self->distances, *supporters = self->supporters;
    uint32_t count = bits_list(state, job->words, queue);
    for (uint32_t at = 0; at < count; at++)
        distances[queue[at]] = 0;
    uint64_t work = 0;
    for (uint32_t at = 0; at < count && !(stops_at_goal && queue[at] == FACT_DONE); at++) {
        uint32_t fact = queue[at], distance = distances[fact];
        work += 2 + row_size(&needers, fact);
        row_each (needer, &needers, fact) {
            relaxed_move *move = &moves[*needer];
            move->distance += distance;
            if (--move->missing)
                continue;
            uint32_t through = move->distance < FARTHEST ? move->distance : FARTHEST;
            work += 2;
            row_each (added, &adds, *needer) {
                if (through >= distances[*added])
                    continue;
                if (distances[*added] == PDDL_NONE)
                    queue[count++] = *added;
                distances[*added] = through;
                supporters[*added] = *needer;
            }
        }
    }
    job->spent->work += work;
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
        length++;
        row_each (fact, &job->needs, move) {
            if (self->distances[*fact])
                self->queue[count++] = *fact;
            self->distances[*fact] = 0;
        }
    }
    job->spent->work += 4 * (uint64_t)length;
    return length - 1;
}

void relaxation_explore_without(relaxation *self, const uint32_t *facts, uint32_t count) {
    reset(self);
    for (uint32_t at = 0; at < count; at++)
        row_each (move, &self->job->adders, facts[at])
            self->moves[*move].missing = UINT32_MAX;
    explore(self, self->job->initial, false);
}
