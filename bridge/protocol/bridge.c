/* The lives of the bridge and its guests. */
#include "bridge/protocol/state.h"
#include "runtime/system.h"

enum { TICKET_BITS_PER_TICK = 12 };

bridge *bridge_create(const bridge_def *def) {
    bridge *self = memory_new(bridge);
    bridge_kind *kinds = memory_zeroed(def->kind_count + 1, sizeof *kinds);
    self->def = *def;
    self->def.kinds = kinds;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        kinds[i] = def->kinds[i];
        map_add_named(&self->kinds, &kinds[i]);
    }
    /* A resumed mind may still answer what an earlier process asked of it. */
    self->last_ticket = (uint64_t)node_now(def->home) << TICKET_BITS_PER_TICK;
    self->writer = json_writer_create(&self->answer, false);
    uv_timer_init(node_loop(def->home), &self->grace);
    self->grace.data = self;
    queue_start(self);
    return self;
}

guest *guest_open(bridge *hub, const guest_def *def) {
    guest *self = memory_new(guest);
    self->hub = hub;
    self->def = *def;
    self->frame = batch_create(hub);
    list_append(&hub->guests, &self->in_bridge);
    return self;
}

static void disconnect(guest *self) {
    if (!self->link)
        return;
    puppets_forget(self);
    engine_disconnect(self->link);
    outbox_free(self);
    self->link = NULL;
    self->has_clock = false;
}

static void guest_free(guest *self) {
    batch_release(self->hub, self->frame);
    disconnect(self);
    list_remove(&self->hub->guests, &self->in_bridge);
    hello_forget(self);
    puppets_free_skills(self);
    outbox_free(self);
    map_free(&self->asks_by_id);
    text_free(&self->why);
    free(self);
}

static bool is_playing(const guest *self) {
    return self->link && (self->has_clock || self->puppets.first || !self->is_choosy);
}

bool guest_ends_the_run(const guest *self) {
    if (!self->hub->def.deserted || !self->is_closed || !is_playing(self))
        return false;
    list_each (other, &self->hub->guests, guest, in_bridge)
        if (other != self && (is_playing(other) || other->stage == GUEST_GREETING))
            return false;
    return true;
}

void guest_leave(guest *self) {
    bridge *hub = self->hub;
    if (guest_ends_the_run(self)) {
        hub->def.deserted(hub->def.context);
        return;
    }
    self->farewells--;
    disconnect(self);
    list_each (other, &hub->guests, guest, in_bridge)
        if (other->link && !other->farewells && hello_succeeds(other, self))
            engine_claim_free_bodies(other->link);
    if (self->is_closed && !self->farewells)
        guest_free(self);
    hello_welcome_waiting(hub);
}

void guest_say_farewell(guest *self) {
    batch *last = batch_create(self->hub);
    last->is_farewell = true;
    self->farewells++;
    queue_add(self, last);
}

void guest_close(guest *self) {
    self->is_closed = true;
    self->owes_answer = false;
    self->stage = GUEST_NEW;
    if (self->link)
        guest_say_farewell(self);
    else
        guest_free(self);
}

bool guest_refuse(guest *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_cut(&self->why, 0);
    text_format_list(&self->why, format, args);
    va_end(args);
    return false;
}

const char *guest_refusal(const guest *self) {
    return text_string(&self->why);
}

static const term *parse(guest *self, const char *chars, size_t length) {
    if (!chars || length > BRIDGE_LARGEST_MESSAGE) {
        guest_refuse(self, "this message is larger than 16 MiB; send its items in several");
        return NULL;
    }
    guest_refuse(self, "this message is refused as JSON: ");
    const term *message = json_read(chars, length, &self->hub->parsed, &self->why);
    if (message && !json_is_object(message))
        guest_refuse(self, "a message must be a JSON object");
    return json_is_object(message) ? message : NULL;
}

bool guest_take(guest *self, const char *chars, size_t length) {
    const term *message = parse(self, chars, length);
    self->spoken = ++self->hub->messages;
    if (json_member(message, "hello"))
        return hello_take(self, message);
    if (self->stage != GUEST_PLAYING)
        return false;
    if (!message) {
        answer_with_refusal(self);
        return true;
    }
    frame_read(self, message);
    bool must_wait = self->is_lockstep || self->hub->def.is_embedded || self->frame->slot;
    self->owes_answer = true;
    guest_end_frame(self);
    if (!must_wait)
        guest_answer(self);
    return true;
}

bool guest_add_frame(guest *self, const char *chars, size_t length) {
    const term *message = parse(self, chars, length);
    if (message)
        frame_read(self, message);
    return message != NULL;
}

bool guest_owes_answer(const guest *self) {
    return self->owes_answer;
}

bool bridge_is_hello(bridge *self, const char *chars, size_t length) {
    text why = {0};
    bool is_hello = length <= BRIDGE_LARGEST_MESSAGE &&
                    json_member(json_read(chars, length, &self->parsed, &why), "hello");
    text_free(&why);
    return is_hello;
}

void bridge_answer_all(bridge *self) {
    list_each (each, &self->guests, guest, in_bridge)
        guest_answer(each);
}

void bridge_destroy(bridge *self) {
    node_unhook(self->def.home, self);
    list_each (waiting, &self->queue, batch, link)
        batch_release(self, waiting);
    list_each (each, &self->guests, guest, in_bridge)
        guest_free(each);
    queue_free(self);
    poses_free(self);
    map_free(&self->kinds);
    map_free(&self->puppets);
    map_free(&self->leavers);
    map_free(&self->asks_by_ticket);
    term_builder_free(&self->parsed);
    term_builder_free(&self->scratch);
    json_writer_destroy(self->writer);
    text_free(&self->answer);
    free((void *)self->def.kinds);
    uv_close((uv_handle_t *)&self->grace, handle_free_data);
}
