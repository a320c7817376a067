/* When rounds run, when game time moves, and when the node sleeps. */
#include "runtime/node/state.h"

enum {
    /* A busy node looks at the wall clock every so many turns, to see what else is due. */
    TURNS_PER_LOOK = 32,
    NS_BETWEEN_POLLS = 250000,
    NS_BETWEEN_PAUSES = 50000000,
};

static void take_pause(node *self) {
    hooks_call(self, NODE_PAUSE);
    self->paused_at_ns = uv_hrtime();
}

static void look_up_now_and_then(node *self) {
    if (self->turns - self->turns_at_last_look < TURNS_PER_LOOK)
        return;
    self->turns_at_last_look = self->turns;
    uint64_t now_ns = uv_hrtime();
    if (now_ns - self->paused_at_ns >= NS_BETWEEN_PAUSES)
        take_pause(self);
    if (now_ns - self->polled_at_ns >= NS_BETWEEN_POLLS) {
        loop_wait(self, 0);
        self->polled_at_ns = now_ns;
    }
}

/* Returns the time of the first alarm that is not yet due. */
static game_time ring_due_alarms(node *self) {
    for (heap_entry *first; (first = heap_first(&self->alarms));) {
        if (first->key > self->clock.now)
            return first->key;
        pool_ring_alarms(self, container_of(first, agent_pool, first_alarm));
    }
    return GAME_NEVER;
}

static bool is_on_time(const node *self) {
    const game_clock *clock = &self->clock;
    return clock->pace.horizon == GAME_NEVER || clock->now >= clock->pace.horizon;
}

/* False if that has made work. */
static bool announce_quiet(node *self) {
    if (!is_on_time(self))
        return true;
    hooks_call(self, NODE_QUIET);
    if (self->when_quiet.count && !node_has_news(self) &&
        (!self->is_quiet_elsewhere || self->is_quiet_elsewhere(self->elsewhere)))
        hooks_spend(&self->when_quiet);
    return !node_has_news(self);
}

/* Until `limit` is due or something happens. False if it may not sleep, and nothing has. */
static bool rest(node *self, game_time limit, bool may_sleep) {
    take_pause(self);
    round_free_memory(self);
    if (!node_has_news(self))
        loop_wait(self, may_sleep ? clock_ms_until(&self->clock, limit) : 0);
    return may_sleep || node_has_news(self);
}

/* One round, one move of the clock or one rest. False, with the `outcome`, when the run is over. */
static bool go_on(node *self, game_time until, uint64_t deadline_ns, node_outcome *outcome) {
    game_clock *clock = &self->clock;
    bool may_sleep = !deadline_ns;
    *outcome = NODE_IDLE;
    if (self->holds)
        return rest(self, GAME_NEVER, may_sleep);
    if (self->when_on_time.count && is_on_time(self)) {
        hooks_spend(&self->when_on_time);
        return true;
    }
    game_time next_alarm = ring_due_alarms(self);
    bool is_busy = self->ready.count != 0;
    if (is_busy && clock_may_stand(clock)) {
        clock->rounds_now++;
        *outcome = NODE_BUSY;
        if (may_sleep || deadline_ns == NODE_NO_BUDGET)
            round_run(self);
        else if (!round_run_until(self, deadline_ns))
            return false;
        look_up_now_and_then(self);
        return true;
    }
    if (!announce_quiet(self))
        return true;
    if (!is_busy && next_alarm == GAME_NEVER && !self->keepers && is_on_time(self)) {
        clock->rounds_now = 0;
        return false;
    }
    if (clock->now >= until) {
        *outcome = NODE_TIME_UP;
        return false;
    }
    game_time limit = game_time_earlier(game_time_earlier(next_alarm, until), clock->pace.horizon);
    if (is_busy ? clock_move_while_busy(clock, limit) : clock_move_while_idle(clock, limit))
        return true;
    bool goes_on = rest(self, limit, may_sleep);
    /* What has come from outside is met at the time of its coming, with fresh patience. */
    if (self->touched.count && !self->holds && !isinf(clock->pace.speed))
        clock_move_while_idle(clock, game_time_earlier(limit, clock->pace.horizon));
    else if (self->touched.count)
        clock->rounds_now = 0;
    return goes_on;
}

static node_outcome run(node *self, game_time until, uint64_t deadline_ns) {
    /* A run that may go further picks up where the last left off, so that a pause changes nothing.
     */
    if (until <= self->clock.now)
        self->clock.rounds_now = 0;
    bool has_begun = self->round.stage;
    if (has_begun && !round_run_until(self, deadline_ns ? deadline_ns : NODE_NO_BUDGET))
        return NODE_BUSY;
    for (node_outcome outcome;; has_begun = true) {
        do {
            node_settle(self);
            self->is_roused = false;
            hooks_call(self, NODE_SETTLED);
        } while (self->touched.count);
        if (atomic_load(&self->is_stopping) && atomic_exchange(&self->is_stopping, false))
            return NODE_STOPPED;
        if (deadline_ns && has_begun && uv_hrtime() >= deadline_ns)
            return NODE_BUSY;
        if (!go_on(self, until, deadline_ns, &outcome))
            return outcome;
    }
}

node_outcome node_run(node *self, game_time until) {
    clock_restart(&self->clock);
    self->paused_at_ns = uv_hrtime();
    return run(self, until, 0);
}

node_outcome node_run_within(node *self, game_time until, uint64_t budget_ns) {
    return run(self, until, budget_ns == NODE_NO_BUDGET ? budget_ns : uv_hrtime() + budget_ns);
}

void node_hold(node *self, bool is_held) {
    self->holds += is_held ? 1 : -1;
    self->is_roused = true;
    if (!self->holds)
        clock_restart(&self->clock);
}

int node_holds(const node *self) {
    return self->holds;
}

int node_keepers(const node *self) {
    return self->keepers;
}

void node_rouse(node *self) {
    self->is_roused = true;
}

bool node_has_future(const node *self) {
    return self->ready.count || self->alarms.count;
}

bool node_was_stopped_by_agent(const node *self) {
    return atomic_load(&self->is_stopped_by_agent);
}
