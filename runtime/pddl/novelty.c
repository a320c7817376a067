#include "runtime/pddl/novelty.h"

enum { MOST_PAIRED_FACTS = 3000, SHARE_OF_MEMORY = 8 };

void novelty_init(novelty *self, const task *job, uint32_t groups) {
    *self = (novelty){.job = job,
                      .groups = effort_new(job->spent, novelty_group, groups),
                      .true_facts = effort_new(job->spent, uint32_t, job->fact_count),
                      .spare_bytes = job->spent->max_bytes / SHARE_OF_MEMORY};
}

static bool merge(uint64_t *seen, const uint64_t *state, uint32_t words) {
    uint64_t unseen = 0;
    for (uint32_t word = 0; word < words; word++) {
        unseen |= state[word] & ~seen[word];
        seen[word] |= state[word];
    }
    return unseen;
}

static void open_group(novelty *self, novelty_group *group) {
    const task *job = self->job;
    size_t size = (size_t)job->fact_count * job->words * sizeof(uint64_t);
    group->facts = effort_new(job->spent, uint64_t, job->words);
    if (job->fact_count > MOST_PAIRED_FACTS || size > self->spare_bytes)
        return;
    self->spare_bytes -= size;
    group->pairs = effort_alloc(job->spent, size);
}

novelty_level novelty_note(novelty *self, uint32_t group, const uint64_t *state) {
    uint32_t words = self->job->words;
    novelty_group *seen = &self->groups[group];
    if (!seen->facts)
        open_group(self, seen);
    bool has_new_pair = false;
    uint32_t count = seen->pairs ? bits_list(state, words, self->true_facts) : 0;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t fact = self->true_facts[at];
        has_new_pair |= merge(seen->pairs + (size_t)fact * words, state, fact / 64 + 1);
    }
    self->job->spent->work += words + count + (uint64_t)count * words / 4;
    if (merge(seen->facts, state, words))
        return NEW_FACT;
    return has_new_pair ? NEW_PAIR : NOTHING_NEW;
}
