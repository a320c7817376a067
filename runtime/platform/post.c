/* Records on their way to and from the link: mail, and the notes between nodes. */
#include "runtime/platform/state.h"
#include "runtime/platform/status.h"

/* Past this, the node stands still rather than lose anything. */
enum { JAMMED_BYTES = LINK_FULL_BYTES / 2 };

typedef struct {
    list_link link;
    const char *from;
    size_t length;
    char bytes[]; /* the record, then `from` */
} waiting_record;

static void add_topic(platform *self, topic added) {
    topic *known = map_find_named(&self->topics, added.name);
    if (known)
        *known = added;
    else
        map_add_named(&self->topics, arena_copy(&self->store, &added, sizeof added));
}

void platform_on(platform *self, const char *topic_name, note_handler *handler, void *context) {
    add_topic(self, (topic){topic_name, handler, context, false});
}

void post_on_upkeep(platform *self, const char *name, note_handler *handler) {
    add_topic(self, (topic){name, handler, self, true});
}

term_builder *note_begin(platform *self, const char *name) {
    term_begin(&self->note);
    term_open(&self->note, name);
    return &self->note;
}

const term *note_end(platform *self) {
    term_close(&self->note);
    return term_built(&self->note);
}

int64_t note_integer(const term *note, const char *slot) {
    const term *value = term_slot(note, slot);
    return value && value->type == TERM_INTEGER ? value->integer : 0;
}

void note_add_integer(term_builder *out, const char *slot, int64_t value) {
    term_key(out, slot);
    term_add_integer(out, value);
}

peer *peer_named(const platform *self, const char *name) {
    return map_find_named(&self->peers_by_name, name);
}

static bool queue_for(platform *self, const char *to, const char *author, slice record) {
    self->needs_flush = true;
    return !self->is_closing && link_send(self->link, to, author, record.chars, record.length);
}

/* For what is never turned down for a backlog, as another node would wait for it for ever. */
static bool queue(platform *self, const char *to, slice record) {
    return queue_for(self, to, NULL, record);
}

/* Both ends of the conversation learn that it is over, so the space takes back what it held out. */
static void fail_in_its_place(platform *self, peer *to, const acl_message *reply) {
    term_begin(&self->note);
    term_add_symbol(&self->note, "overloaded");
    acl_message failure = *reply, cancel = acl_reply(reply, ACL_CANCEL, NULL);
    failure.performative = ACL_FAILURE;
    failure.content = term_built(&self->note);
    failure.written = NULL;
    to->sent += queue(self, to->name, wire_write_mail(&self->writing, &failure));
    cancel.sender = reply->receiver;
    cancel.sender_name = reply->receiver_name;
    if (reply->conversation)
        agent_relay(&self->courier, &cancel);
}

/* Any other message comes back to its sender, or fails a step. */
static void report_dropped_copy(platform *self, peer *to, const acl_message *copy) {
    if (!to->has_dropped_copy)
        platform_say(self,
                     "a group's mail from '%s' to node '%s' was dropped, as too much for the link; "
                     "send less at once",
                     copy->sender_name, to->name);
    to->has_dropped_copy = true;
}

bool post_mail(platform *self, peer *to, const acl_message *message) {
    timekeeping_tell_time(self, to, node_now(self->def.home));
    const char *author = message->content || message->written ? message->sender_name : NULL;
    if (!queue_for(self, to->name, author, wire_write_mail(&self->writing, message))) {
        if (message->is_reply && !self->is_closing)
            fail_in_its_place(self, to, message);
        else if (message->ontology == ONTOLOGY_GROUPS && !message->conversation &&
                 !self->is_closing)
            report_dropped_copy(self, to, message);
        return false;
    }
    to->sent++;
    size_t backlog = link_backlog(self->link, to->name);
    to->is_congested |= backlog >= LINK_CONGESTED_BYTES;
    if (backlog >= JAMMED_BYTES)
        timekeeping_hold(self, &to->is_jammed, true);
    return true;
}

void post_keep(platform *self, peer *to, const acl_message *message) {
    text_list_add(&to->kept, wire_write_mail(&self->writing, message));
}

void post_send_kept(platform *self, peer *to) {
    vec_each (record, &to->kept)
        to->sent += queue(self, to->name, slice_of_text(record));
    text_list_free(&to->kept);
}

bool platform_pass_on(platform *self, uint32_t which, const acl_message *message) {
    return !peer_is_gone(&self->peers[which]) && post_mail(self, &self->peers[which], message);
}

void post_relieved(void *context, const char *name) {
    platform *self = context;
    peer *freed = peer_named(self, name);
    if (!freed || self->is_closing)
        return;
    freed->is_congested = freed->has_dropped_copy = false;
    timekeeping_hold(self, &freed->is_jammed, false);
    node_relieve(self->def.home);
}

static bool makes_work(const platform *self, const term *note) {
    const topic *known = map_find_named(&self->topics, term_text(note));
    return !known || !known->is_upkeep;
}

void platform_tell(platform *self, const char *to, const term *note) {
    slice record = wire_write_note(&self->writing, note);
    bool is_work = makes_work(self, note);
    peer *named = to ? peer_named(self, to) : NULL;
    if (named && !peer_is_gone(named))
        named->sent += queue(self, to, record) && is_work;
    else if (to && !named)
        queue(self, to, record);
    each_peer (each, self)
        if (!to && peer_is_open(each))
            each->sent += queue(self, each->name, record) && is_work;
}

void post_flush(platform *self) {
    if (self->needs_flush)
        link_flush(self->link);
    self->needs_flush = false;
    self->rounds_unflushed = 0;
}

/* Nothing is heard at an earlier game time than it was said. */
static bool is_due(platform *self, const peer *from) {
    node *home = self->def.home;
    return self->has_begun && (!from || node_now(home) >= from->heard_time || node_holds(home) ||
                               node_hasten(home, from->heard_time));
}

typedef enum { TAKE_UPKEEP, TAKE_IF_DUE, TAKE_ANYWAY } eagerness;

static bool passes_fences(const topic *known) {
    return known &&
           (strcmp(known->name, SUMMIT_TOPIC) == 0 || strcmp(known->name, RESUMED_TOPIC) == 0);
}

/* False if the record must wait. */
static bool take(platform *self, const char *name, slice record, eagerness how) {
    peer *from = peer_named(self, name);
    acl_message message;
    if (from && from->stage == PEER_REFUSED)
        return true;
    if (!wire_read(&self->reading, record, &message)) {
        platform_say(self, "a message from node '%s' was dropped: %s", name,
                     self->reading.fault.cause);
        return true;
    }
    const topic *known =
        message.sender_name ? NULL : map_find_named(&self->topics, term_text(message.content));
    if (from && from->is_fenced && !passes_fences(known)) {
        text_list_add(&from->fenced, record);
        return true;
    }
    bool is_work = !known || !known->is_upkeep;
    /* By the time that this node begins, those who have ended the run will have gone. */
    bool is_pressing = how == TAKE_UPKEEP && known && term_is(message.content, END_TOPIC);
    if (is_work && how != TAKE_ANYWAY && !is_pressing &&
        (how == TAKE_UPKEEP || !is_due(self, from)))
        return false;
    if (from)
        from->received += is_work;
    if (known && (from || is_work || term_is(message.content, STATUS_TOPIC)))
        known->handler(known->context, name, message.content);
    else if (message.sender_name && from)
        stand_ins_deliver(self, &message);
    return true;
}

static void keep_waiting(platform *self, const char *from, const char *record, size_t length) {
    waiting_record *kept = memory_alloc(sizeof *kept + length + strlen(from) + 1);
    kept->length = length;
    memcpy(kept->bytes, record, length);
    kept->from = memcpy(kept->bytes + length, from, strlen(from) + 1);
    list_append(&self->inbox, &kept->link);
}

void post_receive(void *context, const char *from, const char *record, size_t length) {
    platform *self = context;
    bool may_overtake = !self->has_begun;
    if (self->is_closing ||
        ((may_overtake || !self->inbox.first) &&
         take(self, from, (slice){record, length}, may_overtake ? TAKE_UPKEEP : TAKE_IF_DUE)))
        return;
    keep_waiting(self, from, record, length);
}

void post_lift_fence(platform *self, peer *from) {
    vec_each (record, &from->fenced)
        keep_waiting(self, from->name, text_string(record), record->length);
    text_list_free(&from->fenced);
    from->is_fenced = false;
}

void post_drain(platform *self, bool is_urgent) {
    if (!self->has_begun)
        return;
    list_each (each, &self->inbox, waiting_record, link) {
        if (!take(self, each->from, (slice){each->bytes, each->length},
                  is_urgent ? TAKE_ANYWAY : TAKE_IF_DUE))
            return;
        list_remove(&self->inbox, &each->link);
        free(each);
    }
}

void post_discard(platform *self, const peer *from) {
    list_each (each, &self->inbox, waiting_record, link) {
        if (from && strcmp(each->from, from->name) != 0)
            continue;
        list_remove(&self->inbox, &each->link);
        free(each);
    }
}

/* A conversation fails anyway, when its partner's id goes stale. */
void post_take_back(void *context, const char *to, const char *record, size_t length) {
    platform *self = context;
    acl_message message;
    (void)to;
    if (!self->is_closing && !self->end &&
        wire_read(&self->reading, (slice){record, length}, &message) && message.sender_name &&
        !message.conversation)
        stand_ins_bounce(self, &message, REASON_DISCONNECTED);
}

static void save_unread(const char *from, slice record, record_writer *out) {
    record_begin(out, "unread");
    record_put_text(out, "from", from);
    record_put_bytes(out, "record", record.chars, record.length);
    record_end(out);
}

void post_save(const platform *self, record_writer *out) {
    each_peer (each, self)
        vec_each (record, &each->fenced)
            save_unread(each->name, slice_of_text(record), out);
    list_each (each, &self->inbox, waiting_record, link)
        if (peer_named(self, each->from))
            save_unread(each->from, (slice){each->bytes, each->length}, out);
}

void post_restore(platform *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "unread") {
        text bytes = {0};
        record_bytes(in, *record, "record", &bytes);
        keep_waiting(self, record_text(in, *record, "from"), text_string(&bytes), bytes.length);
        text_free(&bytes);
    }
}
