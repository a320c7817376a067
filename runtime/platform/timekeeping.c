/* One game time for all. No node is in charge: each keeps up with the latest time that it hears of,
 * and takes over any change of pace, such as an engine's frame or a pause. */
#include "runtime/platform/state.h"

void timekeeping_hold(platform *self, bool *is_held, bool wanted) {
    if (*is_held == wanted)
        return;
    *is_held = wanted;
    self->own_holds += wanted ? 1 : -1;
    node_hold(self->def.home, wanted);
}

static bool is_held_by_others(const platform *self) {
    return node_holds(self->def.home) > self->own_holds;
}

void timekeeping_tell_time(platform *self, peer *to, game_time time) {
    if (time <= to->told_time)
        return;
    to->told_time = time;
    term_builder out = {0};
    term_open(&out, "time");
    note_add_integer(&out, "is", time);
    term_close(&out);
    platform_tell(self, to->name, term_built(&out));
    term_builder_free(&out);
}

void timekeeping_join(platform *self, game_time time) {
    if (self->is_unready && time > node_now(self->def.home))
        node_set_time(self->def.home, time);
}

static void hear_time(void *context, const char *from, const term *note) {
    platform *self = context;
    peer *sender = peer_named(self, from);
    sender->heard_time = note_integer(note, "is");
    if (!self->is_unready)
        node_keep_up_with(self->def.home, sender->heard_time);
    else if (sender->has_begun)
        timekeeping_join(self, sender->heard_time);
}

static bool is_usual(pace given) {
    return given.speed == 1 && given.horizon == GAME_NEVER;
}

static void tell(platform *self, const char *to, bool sets_pace) {
    pace own = node_pace(self->def.home);
    term_builder *out = note_begin(self, "pace");
    note_add_integer(out, "held", is_held_by_others(self));
    if (sets_pace) {
        term_key(out, "speed");
        term_add_float(out, own.speed);
        note_add_integer(out, "horizon", own.horizon);
        note_add_integer(out, "due", node_due(self->def.home));
    }
    platform_tell(self, to, note_end(self));
}

void timekeeping_tell_pace(platform *self, const char *to) {
    if (!to)
        self->told_held = is_held_by_others(self);
    tell(self, to, !is_usual(node_pace(self->def.home)));
}

static void share_pace(void *context) {
    platform *self = context;
    quiet_start_afresh(self);
    if (self->has_begun && !self->is_adopting_pace) {
        self->told_held = is_held_by_others(self);
        tell(self, NULL, true);
    }
}

static void share_holds(void *context) {
    platform *self = context;
    if (self->has_begun && self->told_held != is_held_by_others(self)) {
        self->told_held = !self->told_held;
        tell(self, NULL, false);
    }
}

static void hear_pace(void *context, const char *from, const term *note) {
    platform *self = context;
    node *home = self->def.home;
    peer *sender = peer_named(self, from);
    const term *speed = term_slot(note, "speed");
    sender->has_begun = true;
    timekeeping_hold(self, &sender->holds_us, note_integer(note, "held"));
    if (!speed || !term_is_number(speed) || !(term_number(speed) >= 0))
        return;
    pace wanted = {term_number(speed), note_integer(note, "horizon")}, own = node_pace(home);
    if (own.horizon != GAME_NEVER && own.horizon > wanted.horizon)
        wanted.horizon = own.horizon;
    self->is_adopting_pace = true;
    node_set_pace(home, wanted);
    self->is_adopting_pace = false;
    node_keep_up_with(home, note_integer(note, "due"));
}

void timekeeping_open(platform *self) {
    post_on_upkeep(self, "time", hear_time);
    post_on_upkeep(self, "pace", hear_pace);
    node_hook(self->def.home, NODE_PACE_SET, share_pace, self);
    node_hook(self->def.home, NODE_SETTLED, share_holds, self);
}
