#include "runtime/node/state.h"

/* Takes the touched pools into the batch, keeping it in order. */
static void widen_batch(node *self) {
    vec_each (index, &self->batch)
        bitset_add(&self->touched, *index);
    bitset_drain(&self->touched, &self->batch);
}

/* Listeners, deferred actions and releases may each ask for more, of any pool. False if they did:
 * that must come first. */
static bool run_callbacks(node *self) {
    uint32_t count = self->batch.count;
    for (uint32_t at = 0; at < count; at++)
        if (batch_pool(self, at)->events.first)
            listeners_tell(self, batch_pool(self, at));
    for (uint32_t at = 0; at < count; at++)
        if (batch_pool(self, at)->deferred.first)
            pool_run_deferred(batch_pool(self, at));
    if (self->touched.count)
        return false;
    for (uint32_t at = 0; at < count; at++)
        if (batch_pool(self, at)->ended.count)
            pool_release_ended(self, batch_pool(self, at));
    return !self->touched.count;
}

static void settle_all_but_mail(node *self) {
    while (!run_callbacks(self))
        widen_batch(self);
    for (uint32_t at = 0; at < self->batch.count; at++)
        pool_report(self, batch_pool(self, at));
}

static void settle_batch(node *self) {
    settle_all_but_mail(self);
    for (uint32_t at = 0; at < self->batch.count; at++)
        mail_deliver(self, batch_pool(self, at));
}

void node_settle(node *self) {
    while (self->touched.count) {
        bitset_drain(&self->touched, &self->batch);
        settle_batch(self);
    }
}

static void begin_round(node *self) {
    roster_begin_round(&self->roster);
    round_memory_begin_round(&self->own.memory);
    vec_each (helper, &self->crew.helpers)
        round_memory_begin_round(&(*helper)->memory);
}

static void end_round(node *self) {
    roster_end_round(&self->roster);
    round_memory_end_round(&self->own.memory);
    vec_each (helper, &self->crew.helpers)
        round_memory_end_round(&(*helper)->memory);
}

void round_free_memory(node *self) {
    if (self->ready.count || self->touched.count || self->round.stage)
        return;
    begin_round(self);
    end_round(self);
}

void round_run(node *self) {
    begin_round(self);
    bitset_drain(&self->ready, &self->batch);
    crew_run_batch(self);
    self->rounds++;
    settle_batch(self);
    end_round(self);
}

bool round_run_until(node *self, uint64_t deadline_ns) {
    round_progress *round = &self->round;
    if (!round->stage) {
        begin_round(self);
        bitset_drain(&self->ready, &self->batch);
        *round = (round_progress){.stage = ROUND_TURNS};
    }
    round->deadline_ns = deadline_ns;
    if (round->stage == ROUND_TURNS) {
        if (!crew_run_in_time(self))
            return false;
        self->rounds++;
        settle_all_but_mail(self);
        round->stage = ROUND_MAIL;
        round->next = 0;
    }
    while (round->next < self->batch.count) {
        agent_pool *sender = batch_pool(self, round->next);
        mail_deliver_some(self, sender);
        round->next += !sender->first_sent;
        if (round->next < self->batch.count && round_is_overdue(round))
            return false;
    }
    round->stage = ROUND_NONE;
    end_round(self);
    return true;
}

void node_finish_round(node *self) {
    if (self->round.stage)
        round_run_until(self, NODE_NO_BUDGET);
}
