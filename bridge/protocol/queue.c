/* The engines' clock, and the batches that wait for it. */

#include "bridge/protocol/state.h"
#include "runtime/base/prefetch.h"

enum {
    ORDERS_PER_SLICE = 256,
    FETCH_AHEAD = 8,
    /* Minds that lag this far behind an engine that does not wait get all its frames at once. */
    LONGEST_LAG_NS = 100000000,
    LARGEST_SPARE_BYTES = 8 << 20,
};

#define LATEST_SECONDS 1e12

static void batch_free(batch *self) {
    if (!self)
        return;
    vec_free(&self->orders);
    term_builder_free(&self->terms);
    free(self);
}

batch *batch_create(bridge *hub) {
    batch *self = hub->spare ? hub->spare : memory_new(batch);
    hub->spare = NULL;
    return self;
}

void batch_release(bridge *hub, batch *done) {
    for (uint32_t at = done->applied; at < done->orders.count; at++)
        puppet_release(done->orders.items[at].who);
    done->orders.count = done->applied = 0;
    done->broadcast_bytes = 0;
    free(done->slot);
    done->slot = NULL;
    done->is_farewell = done->is_hurried = done->has_waited = false;
    term_begin(&done->terms);
    if (hub->spare || done->terms.capacity > LARGEST_SPARE_BYTES)
        batch_free(done);
    else
        hub->spare = done;
}

order *queue_order(guest *self, order_kind kind, puppet *who, uint32_t content) {
    batch *frame = self->frame;
    vec_push(&frame->orders, (order){.kind = kind, .content = content, .who = puppet_hold(who)});
    return &vec_last(&frame->orders);
}

static bool is_another_keeping_time(const guest *self) {
    list_each (other, &self->hub->guests, guest, in_bridge)
        if (other != self && other->has_clock && !other->farewells)
            return true;
    return false;
}

static game_time present(const bridge *hub) {
    game_time now = node_now(hub->def.home);
    return hub->latest > now ? hub->latest : now;
}

bool guest_set_time(guest *self, double seconds) {
    if (!(seconds >= 0 && seconds <= LATEST_SECONDS))
        return guest_refuse(self, "the time must be a number of seconds from 0 to %g",
                            LATEST_SECONDS);
    game_time own = game_time_after(0, seconds), now = present(self->hub);
    if (!self->has_clock)
        self->offset = own < now || is_another_keeping_time(self) ? now - own : 0;
    else if (own + self->offset < self->time)
        return guest_refuse(self, "%.15g is before %.15g, and time never goes back", seconds,
                            game_time_seconds(self->time - self->offset));
    self->has_clock = true;
    self->time = own + self->offset;
    return true;
}

static void prefetch_orders(const guest *from, const order *near, const order *far) {
    prefetch_line(far->who);
    if (near->kind == ORDER_SUCCEED)
        engine_prefetch_action(from->link, near->id);
    else if (near->who && near->who->body)
        body_prefetch(near->who->body);
}

/* False if some orders are left. An NPC's percepts stay together. */
static bool apply_slice(bridge *hub, batch *frame) {
    guest *from = frame->from;
    uint32_t count = frame->orders.count;
    uint32_t end = hub->def.is_embedded ? frame->applied + ORDERS_PER_SLICE : count;
    for (const puppet *last = NULL; frame->applied < count; frame->applied++) {
        const order *next = &frame->orders.items[frame->applied];
        if (frame->applied >= end && (!last || next->who != last))
            break;
        if (frame->applied + 2 * FETCH_AHEAD < count)
            prefetch_orders(from, next + FETCH_AHEAD, next + 2 * FETCH_AHEAD);
        order_apply(from, frame, next);
        last = next->who && next->who->holds > 1 ? next->who : NULL;
        puppet_release(next->who);
    }
    if (frame->applied == count) {
        poses_pay_due(from);
        engine_review_detail(from->link);
    }
    engine_flush(from->link);
    return frame->applied == count;
}

static void work(bridge *hub);

static void answer_in_lockstep(void *context) {
    bridge *hub = context;
    guest *waiting = hub->reacting;
    hub->reacting = NULL;
    guest_answer(waiting);
    work(hub);
}

static batch *first_batch(const bridge *hub) {
    return hub->reacting || hub->keeping ? NULL : list_item(hub->queue.first, batch, link);
}

static void set_horizon(bridge *hub, game_time time) {
    if (node_pace(hub->def.home).horizon < time)
        node_set_pace(hub->def.home, (pace){PACE_FAST, time});
}

static void await_reactions(bridge *hub, guest *from) {
    hub->reacting = from;
    node_when_quiet(hub->def.home, answer_in_lockstep, hub);
}

static bool has_lives_under_way(const guest *self) {
    list_each (each, &self->puppets, puppet, in_guest)
        if (each->backlog || each->is_dismissed)
            return true;
    return false;
}

static void resume_backlogs(bridge *hub) {
    for (uint32_t at = 0; at < hub->waking.count; at++) {
        puppet *woken = hub->waking.items[at];
        backlog_resume(woken);
        puppet_release(woken);
    }
    hub->waking.count = 0;
}

static bool keep(bridge *hub, const batch *frame) {
    node_settle(hub->def.home);
    resume_backlogs(hub);
    return keeping_apply(frame);
}

static void finish(bridge *hub, batch *frame) {
    guest *from = frame->from;
    bool is_farewell = frame->is_farewell;
    bool is_awaited = !hub->def.is_embedded && (from->is_lockstep || frame->slot);
    batch_release(hub, frame);
    if (is_farewell)
        guest_leave(from);
    else if (is_awaited && from->is_lockstep && hub->has_begun)
        await_reactions(hub, from);
    else if (is_awaited)
        guest_answer(from);
}

void bridge_conclude_keeping(bridge *self, const char *fault) {
    batch *frame = self->keeping;
    self->keeping = NULL;
    keeping_report(frame, fault);
    finish(self, frame);
    work(self);
}

static void apply_first(bridge *hub) {
    batch *frame = first_batch(hub);
    guest *from = frame->from;
    bool is_farewell = frame->is_farewell;
    if (is_farewell && !frame->has_waited && hub->has_begun &&
        (has_lives_under_way(from) || guest_ends_the_run(from))) {
        frame->has_waited = true;
        await_reactions(hub, from);
        return;
    }
    if (!is_farewell && !apply_slice(hub, frame))
        return;
    list_remove(&hub->queue, &frame->link);
    set_horizon(hub, frame->time);
    if (frame->slot && !keep(hub, frame))
        hub->keeping = frame;
    else
        finish(hub, frame);
}

static bool is_due(const bridge *hub, const batch *frame) {
    return frame && (frame->is_hurried || frame->time <= node_now(hub->def.home));
}

static void meet_time(void *context) {
    bridge *hub = context;
    hub->awaits_time = false;
    if (is_due(hub, first_batch(hub)))
        apply_first(hub);
    work(hub);
}

static void work(bridge *hub) {
    while ((!hub->def.is_embedded || !hub->has_begun) && is_due(hub, first_batch(hub)))
        apply_first(hub);
    const batch *next = first_batch(hub);
    if (!next)
        return;
    set_horizon(hub, next->time);
    if (!hub->awaits_time)
        node_when_on_time(hub->def.home, meet_time, hub);
    hub->awaits_time = true;
}

/* Early is better than late: a result must not be overtaken by its timeout. */
static void catch_up(bridge *hub) {
    const batch *next = first_batch(hub);
    if (!next || !next->link.next || next->is_hurried || next->from->is_lockstep ||
        uv_hrtime() - next->queued_at_ns < LONGEST_LAG_NS)
        return;
    list_each (each, &hub->queue, batch, link) {
        if (each->from->is_lockstep)
            break;
        each->is_hurried = true;
    }
    work(hub);
}

static void after_round(void *context) {
    resume_backlogs(context);
    catch_up(context);
}

void queue_add(guest *from, batch *frame) {
    bridge *hub = from->hub;
    frame->from = from;
    frame->time = hub->latest = from->time > present(hub) ? from->time : present(hub);
    frame->queued_at_ns = uv_hrtime();
    list_append(&hub->queue, &frame->link);
    work(hub);
}

/* NPCs are born at the first frame's time, and do not live through what came before it. */
static void begin(guest *first) {
    node *home = first->hub->def.home;
    first->hub->has_begun = true;
    if (!node_now(home))
        node_set_time(home, first->time);
    node_set_pace(home, (pace){PACE_FAST, node_now(home)});
    node_hold(home, false);
}

void guest_end_frame(guest *self) {
    batch *frame = self->frame;
    self->frame = batch_create(self->hub);
    if (!self->hub->has_begun)
        begin(self);
    queue_add(self, frame);
}

void guest_drop_frame(guest *self) {
    batch_release(self->hub, self->frame);
    self->frame = batch_create(self->hub);
}

bool guest_has_news(const guest *self) {
    return self->frame->orders.count || self->frame->slot || self->time > self->hub->latest ||
           !self->hub->has_begun;
}

void queue_start(bridge *hub) {
    node *home = hub->def.home;
    node_set_pace(home, (pace){PACE_FAST, node_now(home)});
    node_hold(home, true);
    node_keep_open(home, true);
    node_hook(home, NODE_SETTLED, after_round, hub);
}

void queue_free(bridge *hub) {
    if (hub->keeping)
        batch_release(hub, hub->keeping);
    vec_each (each, &hub->waking)
        puppet_release(*each);
    vec_free(&hub->waking);
    batch_free(hub->spare);
}
