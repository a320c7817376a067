/* Whether the whole platform is quiet, which a lockstep engine and an idle run both need to know;
 * and ending a run on every node.
 *
 * Each node answers a probe once it is quiet itself, with a weighted sum of what it has sent less
 * what it has received. Channels keep their order, so if the sums cancel, nothing was under way
 * between any two answers, and no node can have woken since. */
#include "runtime/platform/state.h"

/* NPCs that answer each other for ever must not hold up a frame for ever. */
enum { MOST_WAVES = 64 };

static uint64_t weight(uint32_t from, uint32_t to) {
    return hash_mix(hash_mix(0, from), to) | 1;
}

uint64_t quiet_own_balance(const platform *self) {
    uint64_t sum = 0;
    each_peer (each, self)
        if (each->stage == PEER_UP)
            sum += each->sent * weight(self->def.here, each->index) -
                   each->received * weight(each->index, self->def.here);
    return sum;
}

static bool has_future(const platform *self) {
    bool awaits_a_node = false;
    each_peer (each, self)
        awaits_a_node |= each->stage == PEER_GREETED || (each->stage == PEER_UNSEEN && each->sent);
    return awaits_a_node || node_has_future(self->def.home) || node_keepers(self->def.home) > 1;
}

static void launch(platform *self) {
    wave *next = &self->quiet;
    *next = (wave){next->number + 1, .tries = next->tries + 1, .is_under_way = true};
    note_add_integer(note_begin(self, "probe"), "wave", next->number);
    const term *probe = note_end(self);
    each_peer (each, self) {
        if (each->stage != PEER_UP)
            continue;
        next->awaited++;
        platform_tell(self, each->name, probe);
    }
}

void quiet_start_afresh(platform *self) {
    self->quiet = (wave){.number = self->quiet.number + 1};
    node_rouse(self->def.home);
}

static bool has_come_back(const platform *self) {
    return self->quiet.is_under_way && !self->quiet.awaited && !self->inbox.first;
}

static bool is_balanced(const platform *self) {
    return self->quiet.balance + quiet_own_balance(self) == 0;
}

static bool is_quiet_elsewhere(void *context) {
    platform *self = context;
    if (!self->quiet.is_under_way ||
        (has_come_back(self) && !is_balanced(self) && self->quiet.tries < MOST_WAVES))
        launch(self);
    if (!has_come_back(self) || (!is_balanced(self) && self->quiet.tries < MOST_WAVES))
        return false;
    quiet_start_afresh(self);
    return true;
}

static void check_idleness(platform *self) {
    if (!self->def.ends_when_idle || self->end || has_future(self) ||
        peers_first_living(self) != self->def.here)
        return;
    if (!self->quiet.is_under_way && self->may_check_idleness)
        launch(self);
    if (!has_come_back(self))
        return;
    if (is_balanced(self) && !self->quiet.anyone_has_future)
        quiet_end_run(self, ENDING_IDLE);
    self->quiet.is_under_way = self->may_check_idleness = false;
}

static void on_quiet(void *context) {
    platform *self = context;
    if (self->end == ENDING_STOPPED)
        node_stop(self->def.home);
    if (self->inbox.first)
        return;
    each_peer (each, self) {
        if (!each->asked_wave)
            continue;
        term_builder *out = note_begin(self, "calm");
        note_add_integer(out, "wave", each->asked_wave);
        note_add_integer(out, "balance", (int64_t)quiet_own_balance(self));
        note_add_integer(out, "future", has_future(self));
        platform_tell(self, each->name, note_end(self));
        each->asked_wave = 0;
    }
    check_idleness(self);
}

static void hear_probe(void *context, const char *from, const term *note) {
    platform *self = context;
    peer_named(self, from)->asked_wave = note_integer(note, "wave");
    node_rouse(self->def.home);
}

static void hear_calm(void *context, const char *from, const term *note) {
    platform *self = context;
    wave *current = &self->quiet;
    (void)from;
    if (note_integer(note, "wave") != current->number || !current->awaited)
        return;
    current->awaited--;
    current->balance += (uint64_t)note_integer(note, "balance");
    current->anyone_has_future |= note_integer(note, "future") != 0;
    node_rouse(self->def.home);
}

void quiet_tell_end(platform *self, const char *to) {
    if (!self->end)
        return;
    term_builder *out = note_begin(self, END_TOPIC);
    note_add_integer(out, "idle", self->end == ENDING_IDLE);
    note_add_integer(out, "run", self->run);
    platform_tell(self, to, note_end(self));
}

/* Every node passes it on, so that none sees another leave before it has heard why. */
void quiet_end_run(platform *self, ending how) {
    if (self->end)
        return;
    self->end = how;
    self->rounds_at_end = node_count(self->def.home).rounds;
    quiet_tell_end(self, NULL);
    if (how == ENDING_IDLE)
        node_keep_open(self->def.home, false);
    each_peer (each, self)
        timekeeping_hold(self, &each->holds_us, false);
    node_rouse(self->def.home);
}

/* One more round reads what was sent before the stop. */
void quiet_stop_if_due(platform *self) {
    node *home = self->def.home;
    if (self->end == ENDING_STOPPED &&
        (node_holds(home) || node_count(home).rounds > self->rounds_at_end))
        node_stop(home);
}

static void hear_end(void *context, const char *from, const term *note) {
    platform *self = context;
    if (!peer_named(self, from) || note_integer(note, "run") < self->run)
        return;
    self->run = note_integer(note, "run");
    quiet_end_run(self, note_integer(note, "idle") ? ENDING_IDLE : ENDING_STOPPED);
}

void quiet_open(platform *self) {
    post_on_upkeep(self, "probe", hear_probe);
    post_on_upkeep(self, "calm", hear_calm);
    platform_on(self, END_TOPIC, hear_end, self);
    node_hook(self->def.home, NODE_QUIET, on_quiet, self);
    node_widen_quiet(self->def.home, is_quiet_elsewhere, self);
}
