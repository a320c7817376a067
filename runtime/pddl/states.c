#include "runtime/pddl/states.h"

#include <string.h>

state_table states_make(const task *job, size_t record_size) {
    state_table made = {.job = job,
                        .record_size = record_size,
                        .scratch = effort_new(job->spent, uint64_t, job->words)};
    shards_shatter(&made.known);
    return made;
}

/* Of the state in `scratch`. */
static state_visit *find_or_add(state_table *self, state_visit way, bool *is_new) {
    const task *job = self->job;
    size_t size = job->words * sizeof(uint64_t);
    job->spent->work += 24 + job->words;
    uint64_t hash = hash_bytes(self->scratch, size);
    state_visit *visit;
    map_each_match (visit, shards_for(&self->known, hash), hash)
        if (memcmp(states_bits(self, visit), self->scratch, size) == 0)
            break;
    *is_new = !visit;
    if (visit)
        return visit;
    visit = effort_alloc(job->spent, self->record_size + size);
    *visit = way;
    memcpy((char *)visit + self->record_size, self->scratch, size);
    uint64_t before = self->known.work;
    shards_add(&self->known, hash, visit);
    job->spent->work += self->known.work - before;
    job->spent->bytes += MAP_BYTES_EACH;
    return visit;
}

void *states_reach(state_table *self, state_visit *parent, uint32_t move, bool *is_new) {
    const task *job = self->job;
    memcpy(self->scratch, parent ? states_bits(self, parent) : job->initial,
           job->words * sizeof(uint64_t));
    if (parent)
        task_apply(job, self->scratch, move);
    return find_or_add(self, (state_visit){parent, move}, is_new);
}

void *states_leap(state_table *self, state_visit *from, const number_vec *moves, bool *is_new) {
    const task *job = self->job;
    memcpy(self->scratch, states_bits(self, from), job->words * sizeof(uint64_t));
    vec_each (move, moves)
        task_apply(job, self->scratch, *move);
    state_visit *visit = find_or_add(self, (state_visit){from, vec_last(moves)}, is_new);
    if (!*is_new)
        return visit;
    state_visit *between = effort_new(job->spent, state_visit, moves->count - 1);
    for (uint32_t at = 0; at + 1 < moves->count; at++) {
        between[at] = (state_visit){visit->parent, moves->items[at]};
        visit->parent = &between[at];
    }
    return visit;
}

void states_trace(const state_visit *last, number_vec *out) {
    uint32_t count = 0;
    for (const state_visit *visit = last; visit->parent; visit = visit->parent)
        count++;
    vec_reserve(out, count);
    out->count = count;
    for (const state_visit *visit = last; count; visit = visit->parent)
        out->items[--count] = visit->move;
}

void states_free(state_table *self) {
    shards_free(&self->known);
}
