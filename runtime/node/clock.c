/* Game time: how far it may go, and how it gets there. */
#include "runtime/node/state.h"

enum {
    NS_PER_TICK = 1000000000 / GAME_SECOND,
    MILLISECOND = GAME_SECOND / 1000,
    /* In real time, slow rounds may hold the clock this far behind the wall clock: long enough for
     * an exchange of mail to finish, but briefly once it has proved endless. */
    PATIENT_ROUNDS = 64,
    PATIENT_LAG = 250 * MILLISECOND,
    RESTLESS_LAG = 10 * MILLISECOND,
};

static bool is_fast(const game_clock *clock) {
    return isinf(clock->pace.speed);
}

/* Where the wall clock says that game time should be. */
static game_time due_time(const game_clock *clock) {
    if (is_fast(clock))
        return clock->now;
    double ticks = (double)(uv_hrtime() - clock->wall_origin_ns) / NS_PER_TICK;
    game_time due = clock->game_origin + (game_time)(ticks * clock->pace.speed);
    return due > clock->now ? due : clock->now;
}

void clock_restart(game_clock *clock) {
    clock->game_origin = clock->now;
    clock->wall_origin_ns = uv_hrtime();
}

bool clock_may_stand(const game_clock *clock) {
    if (clock->rounds_now >= NODE_ROUNDS_PER_INSTANT)
        return false;
    if (is_fast(clock) || clock->rounds_now < (clock->is_restless ? 1 : PATIENT_ROUNDS))
        return true;
    return due_time(clock) - clock->now < (clock->is_restless ? RESTLESS_LAG : PATIENT_LAG);
}

bool clock_move_while_busy(game_clock *clock, game_time limit) {
    game_time before = clock->now;
    clock->is_restless = true;
    if (!is_fast(clock))
        clock->now = game_time_earlier(limit, due_time(clock));
    else if (clock->pace.horizon == GAME_NEVER)
        clock->now += game_time_earlier(limit - clock->now, MILLISECOND);
    else
        clock->now = limit;
    if (clock->now == before)
        return false;
    clock->rounds_now = 0;
    return true;
}

bool clock_move_while_idle(game_clock *clock, game_time limit) {
    game_time before = clock->now;
    clock->is_restless = false;
    clock->rounds_now = 0;
    if (!is_fast(clock))
        clock->now = game_time_earlier(limit, due_time(clock));
    else if (limit != GAME_NEVER)
        clock->now = limit;
    return clock->now == limit && limit != before;
}

uint64_t clock_ms_until(const game_clock *clock, game_time time) {
    if (time == GAME_NEVER || time <= clock->now || clock->pace.speed == 0)
        return CLOCK_FOREVER;
    double ms = ceil((double)(time - due_time(clock)) / clock->pace.speed / MILLISECOND);
    return (uint64_t)fmin(fmax(ms, 0), INT32_MAX);
}

game_time node_now(const node *self) {
    return self->clock.now;
}

game_time node_due(const node *self) {
    const game_clock *clock = &self->clock;
    return self->holds ? clock->now : game_time_earlier(due_time(clock), clock->pace.horizon);
}

pace node_pace(const node *self) {
    return self->clock.pace;
}

void node_set_pace(node *self, pace wanted) {
    game_clock *clock = &self->clock;
    game_time due = node_due(self);
    clock->pace = wanted;
    if (wanted.horizon < clock->now)
        clock->pace.horizon = clock->now;
    clock_restart(clock);
    clock->game_origin = due;
    self->is_roused = true;
    hooks_call(self, NODE_PACE_SET);
}

void node_keep_up_with(node *self, game_time time) {
    game_clock *clock = &self->clock;
    if (time <= due_time(clock))
        return;
    clock_restart(clock);
    clock->game_origin = time;
    self->is_roused = true;
}

bool node_hasten(node *self, game_time time) {
    game_clock *clock = &self->clock;
    const heap_entry *alarm = heap_first(&self->alarms);
    game_time limit = game_time_earlier(clock->pace.horizon, alarm ? alarm->key : GAME_NEVER);
    node_keep_up_with(self, time);
    if (!is_fast(clock) && clock->now < game_time_earlier(time, limit))
        clock->now = game_time_earlier(time, limit);
    return clock->now >= game_time_earlier(time, clock->pace.horizon);
}

void node_set_time(node *self, game_time time) {
    game_clock *clock = &self->clock;
    clock->now = time;
    if (clock->pace.horizon != GAME_NEVER)
        clock->pace.horizon = time;
    clock_restart(clock);
    self->is_roused = true;
}
