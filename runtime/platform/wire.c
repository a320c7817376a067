#include "runtime/platform/wire.h"

#include "runtime/fipa/numbers.h"

#define NOTE_ONTOLOGY "wits-platform"

enum { READS_PER_STORE = 64 };

static void add_name(text *out, const char *before, const char *name, const char *after) {
    text_add(out, before);
    sl_write_name(slice_of(name), out);
    text_add(out, after);
}

static void add_number(text *out, const char *key, int64_t value) {
    if (!value)
        return;
    text_add(out, key);
    fipa_write_integer(value, out);
}

static void add_label(text *out, const char *key, const char *value) {
    if (!*value)
        return;
    text_add(out, key);
    text_add(out, value);
}

static bool asks_for_action(const acl_message *message) {
    return message->performative == ACL_REQUEST && !message->is_reply;
}

static void add_term(wire *self, const char *key, const term *value, const char *actor) {
    text *inner = &self->content;
    text_cut(inner, 0);
    if (actor)
        add_name(inner, "((action (agent-identifier :name ", actor, ") ");
    else
        text_add(inner, "(");
    sl_write(value, inner);
    text_add(inner, actor ? "))" : ")");
    text_add(&self->record, key);
    fipa_write_string(slice_of_text(inner), &self->record);
}

slice wire_write_mail(wire *self, const acl_message *message) {
    text *out = &self->record;
    text_cut(out, 0);
    add_label(out, "(", acl_performative_name(message->performative));
    add_name(out, " :sender (agent-identifier :name ", message->sender_name, ")");
    add_name(out, " :receiver (set (agent-identifier :name ", message->receiver_name, "))");
    if (message->content)
        add_term(self, " :content ", message->content,
                 asks_for_action(message) ? message->receiver_name : NULL);
    add_label(out, " :ontology ", acl_ontology_name(message->ontology));
    add_label(out, " :protocol ", acl_protocol_name(message->protocol));
    add_number(out, " :conversation-id ", (int64_t)message->conversation);
    if (message->is_reply) {
        text_add(out, " :in-reply-to ");
        fipa_write_integer(message->reply_with, out);
    } else {
        add_number(out, " :reply-with ", message->reply_with);
    }
    add_number(out, " :X-by ", message->reply_by);
    add_number(out, " :X-layer ", message->layer);
    add_number(out, " :X-stamp ", (int64_t)message->stamp);
    add_number(out, " :X-relays ", message->relays);
    if (message->written)
        add_term(self, " :X-written ", message->written, NULL);
    text_add(out, ")");
    return slice_of_text(out);
}

slice wire_write_note(wire *self, const term *note) {
    text_cut(&self->record, 0);
    add_term(self, "(inform :ontology " NOTE_ONTOLOGY " :content ", note, NULL);
    text_add(&self->record, ")");
    return slice_of_text(&self->record);
}

/* The link has its own limit of size, which is above that of fipa_scan. */
static fipa_scanner scan(wire *self, slice input) {
    return (fipa_scanner){input.chars, input.chars, input.chars + input.length, &self->fault};
}

static bool read_term(wire *self, slice input, bool is_action, term_builder *out,
                      const term **result) {
    if (!input.chars)
        return true;
    sl_reader reader = {scan(self, input), out, self->content};
    term_begin(out);
    bool is_opened = fipa_take(&reader.in, '(') &&
                     (!is_action || (fipa_enter(&reader.in, "action") && sl_skip(&reader)));
    bool is_read = is_opened ? sl_read(&reader, 0) : fipa_fail_next(&reader.in, "SL content");
    self->content = reader.scratch;
    *result = is_read ? term_built(out) : NULL;
    return is_read;
}

static int64_t number_in(slice value) {
    term number;
    bool is_whole = value.length && fipa_read_number(value, &number) == NUMBER_READ &&
                    number.type == TERM_INTEGER;
    return is_whole ? number.integer : 0;
}

static slice users_value(const fipa_message *read, const char *key) {
    for (const fipa_item *item = read->user; item; item = item->next)
        if (slice_is(item->key, key))
            return item->value;
    return (slice){0};
}

static const char *name_of(const fipa_agent *named, text *store) {
    if (!named)
        return NULL;
    text_cut(store, 0);
    text_add_bytes(store, named->name.chars, named->name.length);
    return text_string(store);
}

static void read_labels(const slice *labels, acl_message *out) {
    for (acl_ontology each = 1; labels[FIPA_ONTOLOGY].chars && each < ONTOLOGY_COUNT; each++)
        if (slice_equal(labels[FIPA_ONTOLOGY], slice_of(acl_ontology_name(each))))
            out->ontology = each;
    for (acl_protocol each = 1; labels[FIPA_PROTOCOL].chars && each < PROTOCOL_COUNT; each++)
        if (slice_equal(labels[FIPA_PROTOCOL], slice_of(acl_protocol_name(each))))
            out->protocol = each;
    out->conversation = (uint64_t)number_in(labels[FIPA_CONVERSATION_ID]);
    out->is_reply = labels[FIPA_IN_REPLY_TO].chars != NULL;
    out->reply_with =
        (uint32_t)number_in(labels[out->is_reply ? FIPA_IN_REPLY_TO : FIPA_REPLY_WITH]);
}

bool wire_read(wire *self, slice record, acl_message *out) {
    if (++self->reads % READS_PER_STORE == 0)
        arena_free(&self->store);
    self->fault.line = 0;
    *self->fault.cause = '\0';
    fipa_scanner in = scan(self, record);
    fipa_message read;
    if (!fipa_read_string(&in, 0, &self->store, &read))
        return false;
    *out = (acl_message){
        .performative = read.performative,
        .sender_name = name_of(read.sender, &self->sender),
        .receiver_name = name_of(read.receivers, &self->receiver),
        .reply_by = number_in(users_value(&read, "by")),
        .layer = (int32_t)number_in(users_value(&read, "layer")),
        .stamp = (uint64_t)number_in(users_value(&read, "stamp")),
        .relays = (uint32_t)number_in(users_value(&read, "relays")),
    };
    read_labels(read.labels, out);
    if (!read.sender != !read.receivers || (!read.sender && !read.content.chars))
        return fipa_fail_next(&in, "a sender and a receiver, or a note");
    return read_term(self, read.content, asks_for_action(out), &self->terms, &out->content) &&
           read_term(self, users_value(&read, "written"), false, &self->written, &out->written);
}

void wire_free(wire *self) {
    text_free(&self->record);
    text_free(&self->content);
    text_free(&self->sender);
    text_free(&self->receiver);
    term_builder_free(&self->terms);
    term_builder_free(&self->written);
    arena_free(&self->store);
}
