/* A node's ties to the others, in its save. If nothing leaves a node before its save holds it, then
 * a node that is killed and resumes is to the others one whose link was cut for a while. */
#include "runtime/platform/resuming.h"

#include "runtime/node_saving.h"
#include "runtime/platform/state.h"

static const char *const stage_names[] = {
    [PEER_UNSEEN] = "unseen", [PEER_GREETED] = "greeted", [PEER_UP] = "up",
    [PEER_LOST] = "lost",     [PEER_REFUSED] = "refused",
};

/* The other nodes have built on all of this. */
static uint64_t standing(const platform *self) {
    return hash_mix((uint64_t)peers_fingerprint(self), self->def.has_engine_port);
}

static void save_peer(const peer *other, record_writer *out) {
    record_begin(out, "peer");
    record_put_text(out, "name", other->name);
    record_put_text(out, "stage", stage_names[other->stage]);
    record_put_flag(out, "has-engine-port", other->has_engine_port);
    record_put_flag(out, "has-begun", other->has_begun);
    record_put_flag(out, "was-lost", other->was_lost);
    record_put_bits(out, "sent", other->sent);
    record_put_bits(out, "received", other->received);
    text_list_save(&other->kept, "kept", out);
    record_end(out);
}

static void restore_peer(platform *self, record_reader *in, const term *saved) {
    peer *other = peer_named(self, record_text(in, saved, "name"));
    if (!other)
        return;
    other->stage = record_choice(in, saved, "stage", stage_names, count_of(stage_names));
    other->has_engine_port = record_flag(in, saved, "has-engine-port");
    other->has_begun = record_flag(in, saved, "has-begun");
    other->was_lost = record_flag(in, saved, "was-lost");
    other->sent = record_bits(in, saved, "sent");
    other->received = record_bits(in, saved, "received");
    text_list_restore(&other->kept, in, saved, "kept");
}

/* A batch gets its number when it is flushed, and that number must be in the save. */
void platform_settle(platform *self) {
    node_settle(self->def.home);
    census_tell_ends(self);
    node_settle(self->def.home);
    self->needs_flush = true;
    post_flush(self);
}

/* All that does not grow with the game, but only with what is under way. */
static void save_traffic(const platform *self, bool with_ties, record_writer *out) {
    consignments_save(self, out);
    moving_save(self, out);
    if (!with_ties)
        return;
    record_begin(out, "ties");
    record_put_bits(out, "standing", standing(self));
    record_put_integer(out, "run", self->run + (self->end != ENDING_NONE));
    record_put_integer(out, "wave", self->quiet.number);
    record_end(out);
    each_peer (each, self)
        save_peer(each, out);
    post_save(self, out);
    lanes_save(self, out);
    link_save(self->link, out);
}

void platform_save(platform *self, bool with_ties, record_writer *out) {
    save_traffic(self, with_ties, out);
    if (!with_ties)
        return;
    census_save(self, out);
    stand_ins_save(self, out);
}

void platform_save_changes(platform *self, bool with_ties, record_writer *out) {
    record_forget_all_but(out, (const char *[]){"npc", "stand-in", NULL});
    save_traffic(self, with_ties, out);
    if (!with_ties)
        return;
    census_save_changes(self, out);
    stand_ins_save_changes(self, out);
}

void platform_restore(platform *self, bool with_ties, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "ties") {
        self->has_kept_ties = with_ties && record_bits(in, *record, "standing") == standing(self);
        self->run = record_count(in, *record, "run");
        self->quiet.number = record_integer(in, *record, "wave", 0, INT64_MAX / 2);
    }
    consignments_restore(self, in, saved);
    moving_restore(self, in, saved);
    if (!self->has_kept_ties)
        return;
    record_each (record, in, saved, "peer")
        restore_peer(self, in, *record);
    census_restore(self, in, saved);
    stand_ins_restore(self, in, saved);
    post_restore(self, in, saved);
    lanes_restore(self, in, saved);
    link_restore(self->link, in, saved);
}

void platform_clear(platform *self, uint64_t seed) {
    outsiders_let_go(self->outsiders);
    node_clear(self->def.home, seed);
    census_clear(self);
    lanes_clear(self);
    each_peer (each, self) {
        each->stand_ins = (list){0};
        each->told_time = each->heard_time = 0;
    }
    self->courier = (agent){0};
    stand_ins_open(self);
    lanes_open(self);
    outsiders_take_up(self->outsiders);
}

bool platform_fits(const platform *self, record_reader *in, const record_set *saved) {
    return record_bits(in, record_single(in, saved, "ties"), "standing") == standing(self);
}

void platform_load(platform *self, record_reader *in, const record_set *saved) {
    self->has_kept_ties = true;
    census_restore(self, in, saved);
    stand_ins_restore(self, in, saved);
    lanes_restore(self, in, saved);
}

bool platform_has_kept_ties(const platform *self) {
    return self->has_kept_ties;
}

bool platform_has_kept_tie(const platform *self, agent_id who) {
    const agent *found = node_agent(self->def.home, who);
    return node_is_resident(self->def.home, who) ||
           (self->has_kept_ties && found && found->pool == self->stand_ins);
}

static bool are_regathered(const platform *self) {
    bool have_all_answered = true, is_any_running = false;
    each_peer (each, self) {
        have_all_answered &= each->has_answered;
        is_any_running |= each->has_answered && each->was_running;
    }
    return self->end || (self->is_online && (have_all_answered || is_any_running));
}

bool platform_regather(platform *self) {
    self->has_begun = self->is_regathering = true;
    link_wait_for_peers(self->link, true);
    post_drain(self, true);
    note_begin(self, RESUMED_TOPIC);
    platform_tell(self, NULL, note_end(self));
    do
        post_flush(self);
    while (!(self->is_gathered |= are_regathered(self)) && node_wait(self->def.home));
    uv_timer_stop(&self->wait);
    link_wait_for_peers(self->link, false);
    self->is_regathering = false;
    return self->is_gathered && !self->has_failed;
}

/* What it was told of the pace, and any probe that it owed an answer to, are in no save. */
static void hear_resumed(void *context, const char *from, const term *note) {
    platform *self = context;
    (void)note;
    term_builder *out = note_begin(self, "present");
    note_add_integer(out, "time", node_due(self->def.home));
    note_add_integer(out, "running", self->has_begun && !self->is_regathering);
    if (self->has_begun && !self->is_regathering)
        platform_say(self, "node '%s' has resumed", from);
    platform_tell(self, from, note_end(self));
    if (self->has_begun)
        timekeeping_tell_pace(self, from);
    quiet_start_afresh(self);
    summit_break(self, peer_named(self, from));
}

static void hear_present(void *context, const char *from, const term *note) {
    platform *self = context;
    peer *other = peer_named(self, from);
    other->has_answered = true;
    other->was_running = note_integer(note, "running");
    timekeeping_join(self, note_integer(note, "time"));
    node_rouse(self->def.home);
}

void resuming_open(platform *self) {
    post_on_upkeep(self, RESUMED_TOPIC, hear_resumed);
    post_on_upkeep(self, "present", hear_present);
}

uint64_t platform_count_moves(const platform *self) {
    return self->moves_made;
}

void platform_send_saved(platform *self) {
    link_flush(self->link);
    outsiders_flush(self->outsiders);
}

void platform_suspend(platform *self) {
    self->is_closing = true;
    link_suspend(self->link);
}
