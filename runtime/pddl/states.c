#include "runtime/pddl/states.h"

#include <string.h>

state_table states_make(const task *job, size_t record_size) {
    return (state_table){.job = job,
                         .record_size = record_size,
                         .scratch = effort_new(job->spent, uint64_t, job->words)};
}

void *states_reach(state_table *self, state_visit *parent, uint32_t move, bool *is_new) {
    const task *job = self->job;
    size_t size = job->words * sizeof(uint64_t);
    memcpy(self->scratch, parent ? states_bits(self, parent) : job->initial, size);
    if (parent)
        task_apply(job, self->scratch, move);
    job->spent->work += 24 + job->words;
    uint64_t hash = hash_bytes(self->scratch, size);
    state_visit *visit;
    map_each_match (visit, &self->seen, hash)
        if (memcmp(states_bits(self, visit), self->scratch, size) == 0)
            break;
    *is_new = !visit;
    if (visit)
        return visit;
    visit = effort_alloc(job->spent, self->record_size + size);
    *visit = (state_visit){parent, move};
    memcpy((char *)visit + self->record_size, self->scratch, size);
    map_add(&self->seen, hash, visit);
    job->spent->bytes += MAP_BYTES_EACH;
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
    map_free(&self->seen);
}
