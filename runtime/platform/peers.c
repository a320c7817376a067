/* The other nodes, as they come and go. */
#include "runtime/platform/state.h"

/* Nodes that differ in this cannot work together. */
enum { PLATFORM_VERSION = 3 };

int64_t peers_fingerprint(const platform *self) {
    return (int64_t)hash_mix(placement_fingerprint(self->def.places), PLATFORM_VERSION);
}

peer_state platform_peer(const platform *self, uint32_t which) {
    const peer *asked = &self->peers[which];
    if (which == self->def.here)
        return (peer_state){.is_up = true, .has_engine_port = self->def.has_engine_port};
    return (peer_state){asked->stage == PEER_UP, peer_is_gone(asked), asked->has_engine_port,
                        self->link ? link_backlog(self->link, asked->name) : 0};
}

void platform_watch(platform *self, const peer_watcher *watcher) {
    vec_push(&self->watchers, *watcher);
}

bool peers_are_gathered(const platform *self) {
    bool are_all_up = true, is_any_due = false, has_any_begun = false;
    each_peer (each, self) {
        are_all_up &= each->stage == PEER_UP;
        is_any_due |=
            each->stage == PEER_GREETED || (each->is_vouched_for && each->stage != PEER_UP);
        has_any_begun |= each->stage == PEER_UP && each->was_running;
    }
    return are_all_up || (has_any_begun && !is_any_due);
}

void peers_greet(void *context, const char *name) {
    platform *self = context;
    peer *newcomer = peer_named(self, name);
    if (!newcomer || self->is_closing)
        return;
    newcomer->was_lost = newcomer->stage == PEER_LOST;
    newcomer->stage = PEER_GREETED;
    census_brief(self, newcomer);
    term_builder *out = note_begin(self, "hello");
    note_add_integer(out, "scenario", peers_fingerprint(self));
    note_add_integer(out, "seed", self->given_seed);
    note_add_integer(out, "time", node_due(self->def.home));
    note_add_integer(out, "engine-port", self->def.has_engine_port);
    term_key(out, "up");
    term_open_list(out);
    each_peer (each, self)
        if (each->stage == PEER_UP)
            term_add_symbol(out, each->name);
    term_close(out);
    note_add_integer(out, "begun", self->has_begun);
    note_add_integer(out, "run", self->run);
    platform_tell(self, name, note_end(self));
    if (self->has_begun)
        timekeeping_tell_pace(self, name);
    post_send_kept(self, newcomer);
    consignments_send_again(self, newcomer);
    quiet_tell_end(self, name);
    post_flush(self);
}

uint32_t peers_first_living(const platform *self) {
    each_peer (each, self)
        if (each->index < self->def.here && each->stage == PEER_UP)
            return each->index;
    return self->def.here;
}

static void refuse(platform *self, peer *stranger) {
    stranger->stage = PEER_REFUSED;
    census_forget(self, stranger);
    platform_say(self,
                 "node '%s' runs another scenario or version of Wits; give every node the same "
                 "kinds, counts and 'nodes:'",
                 stranger->name);
    if (!self->has_begun)
        platform_fail(self);
}

static void hear_hello(void *context, const char *from, const term *note) {
    platform *self = context;
    peer *newcomer = peer_named(self, from);
    const term *others = term_slot(note, "up");
    if (note_integer(note, "scenario") != peers_fingerprint(self) || !others) {
        refuse(self, newcomer);
        return;
    }
    if (note_integer(note, "seed") != self->given_seed)
        platform_say(self, "node '%s' has another --seed; give every node the same", from);
    newcomer->stage = PEER_UP;
    newcomer->has_answered = true;
    if (note_integer(note, "run") > self->run)
        self->run = note_integer(note, "run");
    newcomer->has_engine_port = note_integer(note, "engine-port");
    newcomer->was_running = newcomer->has_begun = note_integer(note, "begun");
    term_each (other, others)
        if (peer_named(self, term_text(other)))
            peer_named(self, term_text(other))->is_vouched_for = true;
    node_rouse(self->def.home);
    timekeeping_join(self, note_integer(note, "time"));
    if (!self->has_begun)
        return;
    platform_say(self, "node '%s' %s", from, newcomer->was_lost ? "is back" : "has joined");
    quiet_start_afresh(self);
    vec_each (watcher, &self->watchers)
        if (watcher->arrived)
            watcher->arrived(watcher->context, newcomer->index);
}

static void mourn(platform *self, peer *lost, const char *why) {
    platform_say(self, "node '%s' is lost: %s", lost->name, why);
    node_settle(self->def.home);
    vec_each (watcher, &self->watchers)
        if (watcher->lost)
            watcher->lost(watcher->context, lost->index);
    stand_ins_lose(self, lost);
    census_forget(self, lost);
}

void peers_lose(void *context, const char *name, const char *why) {
    platform *self = context;
    peer *lost = peer_named(self, name);
    if (!lost || self->is_closing || lost->stage == PEER_LOST)
        return;
    summit_break(self, lost);
    post_drain(self, true);
    post_discard(self, lost);
    /* One that leaves because the run is over for all is no loss. */
    lost->has_finished = self->has_begun && (self->end || lost->heard_time >= self->until);
    if (!self->has_begun)
        census_forget(self, lost);
    else if (!lost->has_finished && lost->stage != PEER_REFUSED)
        mourn(self, lost, why);
    if (lost->has_finished)
        node_keep_up_with(self->def.home, lost->heard_time);
    lost->stage = self->has_begun ? PEER_LOST : PEER_UNSEEN;
    lost->sent = lost->received = 0;
    lost->told_time = lost->heard_time = lost->asked_wave = 0;
    lost->is_vouched_for = lost->has_answered = false;
    consignments_cast_adrift(lost);
    timekeeping_hold(self, &lost->holds_us, false);
    post_relieved(self, name);
    lanes_pass_over(self, lost->index);
    moving_pass_over(self, lost);
    quiet_start_afresh(self);
}

void peers_open(platform *self) {
    const placement *places = self->def.places;
    self->peers = arena_new(&self->store, peer, places->nodes.count);
    for (uint32_t which = 0; which < places->nodes.count; which++)
        self->peers[which] = (peer){.name = places->nodes.items[which], .index = which};
    each_peer (each, self)
        map_add_named(&self->peers_by_name, each);
    post_on_upkeep(self, "hello", hear_hello);
}
