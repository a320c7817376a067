#include <string.h>

#include "runtime/node/state.h"
#include "runtime/node_saving.h"
#include "runtime/system.h"

node_def node_def_default(void) {
    return (node_def){.seed = 1, .quotas = quotas_default()};
}

static uint32_t count_cores(void) {
#if UV_VERSION_HEX >= 0x012c00
    return uv_available_parallelism();
#else
    uv_cpu_info_t *cores;
    int count;
    if (uv_cpu_info(&cores, &count) != 0)
        return 1;
    uv_free_cpu_info(cores, count);
    return count > 0 ? (uint32_t)count : 1;
#endif
}

node *node_create(const node_def *def) {
    node *self = memory_new(node);
    if (!loop_open(self)) {
        free(self);
        return NULL;
    }
    self->def = *def;
    if (!def->workers)
        self->def.workers = count_cores();
    if (!def->quotas.node_memory)
        self->def.quotas.node_memory = (uint32_t)(obtainable_memory() / 4 * 3 >> 20);
    self->own.node = self;
    self->clock.pace = (pace){def->fast ? PACE_FAST : 1, GAME_NEVER};
    clock_restart(&self->clock);
    atomic_init(&self->is_stopping, false);
    atomic_init(&self->is_stopped_by_agent, false);
    crew_start(&self->crew);
    return self;
}

/* All end first, so that no mail goes back to a sender. */
static void release_everyone(node *self) {
    node_outdate_save(self);
    vec_each (pool, &self->pools)
        vec_each (member, &(*pool)->places)
            if (*member)
                agent_end(*member);
    vec_each (pool, &self->pools)
        pool_release_ended(self, *pool);
}

void node_clear(node *self, uint64_t seed) {
    node_settle(self);
    node_counters so_far = node_count(self);
    memcpy(self->past_events, so_far.events, sizeof self->past_events);
    release_everyone(self);
    while (self->pools.count)
        pool_free(vec_pop(&self->pools));
    bitset_drain(&self->ready, &self->batch);
    bitset_drain(&self->touched, &self->batch);
    self->batch.count = self->alarms.count = self->awaiting_relief.count = 0;
    self->clock.rounds_now = 0;
    self->clock.is_restless = false;
    self->def.seed = seed;
    atomic_store(&self->is_stopped_by_agent, false);
    node_set_time(self, 0);
}

void node_destroy(node *self) {
    if (!self)
        return;
    release_everyone(self);
    crew_stop(&self->crew);
    worker_free(&self->own);
    loop_close(self);
    hooks_free(self);
    vec_free(&self->awaiting_relief);
    vec_each (pool, &self->pools)
        pool_free(*pool);
    vec_free(&self->pools);
    roster_free(&self->roster);
    changes_free(&self->changes);
    bitset_free(&self->ready);
    bitset_free(&self->touched);
    vec_free(&self->batch);
    vec_free(&self->alarms);
    vec_free(&self->subscriptions);
    free(self);
}

const node_def *node_settings(const node *self) {
    return &self->def;
}

node_counters node_count(const node *self) {
    node_counters totals = {
        .rounds = self->rounds, .parallel_rounds = self->parallel_rounds, .turns = self->turns};
    memcpy(totals.events, self->past_events, sizeof totals.events);
    vec_each (pool, &self->pools)
        for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
            totals.events[kind] += (*pool)->tally.counts[kind];
    return totals;
}
