/* Saving and loading in mid-game. A load puts every engine back where it stood after its hello: its
 * bodies are listed afresh, and nothing runs until the next frame. */
#include <string.h>

#include "bridge/protocol/state.h"

static void post_name(guest *self, notice_kind kind, const char *name) {
    term_builder *out = &self->out.scratch;
    term_begin(out);
    term_add_text(out, TERM_STRING, name, strlen(name));
    outbox_post(self, kind, NULL, 0, term_built(out));
}

/* What other engines have sent was meant for the old game. */
static void drop_frames(bridge *hub) {
    list_each (waiting, &hub->queue, batch, link) {
        waiting->time = 0;
        while (waiting->applied < waiting->orders.count)
            puppet_release(waiting->orders.items[waiting->applied++].who);
    }
}

void bridge_let_go(bridge *self) {
    drop_frames(self);
    list_each (each, &self->guests, guest, in_bridge) {
        if (!each->link)
            continue;
        guest_drop_frame(each);
        puppets_forget(each);
        outbox_forget_npcs(each);
    }
    poses_free(self);
}

void bridge_take_up(bridge *self, bodies *fresh, const char *name) {
    node *home = self->def.home;
    self->def.bodies = fresh;
    self->latest = node_now(home);
    node_set_pace(home, (pace){PACE_FAST, self->latest});
    if (self->has_begun)
        node_hold(home, true);
    self->has_begun = false;
    list_each (each, &self->guests, guest, in_bridge) {
        if (!each->link)
            continue;
        each->has_clock = false;
        each->time = self->latest;
        post_name(each, NOTICE_LOADED, name);
        puppets_reconnect(each);
    }
}

static void read_slot(guest *self, const term *message, const char *key, keeping_verb verb) {
    const term *given = json_member(message, key);
    bool is_reset = verb == KEEPING_RESET;
    const char *name = is_reset ? "" : string_of(given);
    if (!given || (is_reset && json_is_boolean(given) && !json_is_true(given)))
        return;
    if (is_reset ? !json_is_true(given) : !name) {
        outbox_post_error(self, "%s: this must be %s", key, is_reset ? "true" : "a name");
    } else if (self->frame->slot) {
        outbox_post_error(self, "%s: a frame can only save, load or reset once", key);
    } else {
        self->frame->keeping = verb;
        self->frame->slot = memory_copy_string(name);
    }
}

static const char *const keys[] = {
    [KEEPING_SAVE] = "save", [KEEPING_LOAD] = "load", [KEEPING_RESET] = "reset"};

void keeping_read(guest *self, const term *message) {
    for (keeping_verb verb = 0; verb < count_of(keys); verb++)
        read_slot(self, message, keys[verb], verb);
}

void keeping_report(const batch *frame, const char *fault) {
    if (fault)
        outbox_post_error(frame->from, "%s: %s", keys[frame->keeping], fault);
    else if (frame->keeping == KEEPING_SAVE)
        post_name(frame->from, NOTICE_SAVED, frame->slot);
}

bool keeping_apply(const batch *frame) {
    const bridge_def *def = &frame->from->hub->def;
    text why = {0};
    keeping_outcome outcome = def->keep(def->context, frame->keeping, frame->slot, &why);
    if (outcome != KEEPING_UNDER_WAY)
        keeping_report(frame, outcome == KEEPING_FAILED ? text_string(&why) : NULL);
    text_free(&why);
    return outcome != KEEPING_UNDER_WAY;
}
