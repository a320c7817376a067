/* The accounts through which stanzas come from outsiders and go to them. */
#include "runtime/outsiders/state.h"

/* Servers close the stream of a client whose stanza is past 256 KiB. */
enum { MOST_STANZA_BYTES = 250 << 10, MOST_OUTBOX_BYTES = 16 << 20, LOGINS_AT_ONCE = 4 };

static void flush(gate *through) {
    text *outbox = &through->outbox;
    if (!outbox->length)
        return;
    xmpp_link *link = through->owner->def.link;
    bool is_written = through->login
                          ? !login_is_behind(through->login) && link_may_write(link) &&
                                login_write(through->login, outbox->chars, outbox->length)
                          : link_write(link, outbox->chars, outbox->length);
    if (is_written && !through->login)
        link_flush(link);
    if (is_written)
        text_free(outbox);
    else
        through->owner->has_mail = true;
}

void outsiders_flush(outsiders *self) {
    if (!self->has_mail)
        return;
    self->has_mail = false;
    vec_each (each, &self->gates)
        flush(*each);
}

const char *gate_post(gate *through, const text *xml) {
    if (xml->length > MOST_STANZA_BYTES)
        return "too-large";
    if (through->outbox.length + xml->length > MOST_OUTBOX_BYTES)
        flush(through);
    if (through->outbox.length + xml->length > MOST_OUTBOX_BYTES)
        return "overloaded";
    text_add_bytes(&through->outbox, xml->chars, xml->length);
    through->owner->has_mail = true;
    link_note_change(through->owner->def.link);
    node_rouse(through->owner->def.home);
    return NULL;
}

static void on_online(void *context) {
    /* SPADE's server ranks a login with no priority below one that has left. */
    static const char presence[] = "<presence><priority>0</priority></presence>";
    gate *through = context;
    login_write(through->login, presence, sizeof presence - 1);
    login_sync(through->login);
    flush(through);
}

static void on_synced(void *context) {
    gate *through = context;
    if (!through->holds_node)
        return;
    through->owner->logging_in--;
    gates_log_in(through->owner);
    node_hold(through->owner->def.home, through->holds_node = false);
}

static void on_received(void *context, const stanza *element) {
    inbound_hear(context, element);
}

static void on_trouble(void *context, const char *message, bool is_fatal) {
    const outsiders_def *def = &((gate *)context)->owner->def;
    def->trouble(def->context, message, is_fatal);
}

void gate_add(outsiders *self, const char *npc, const char *user) {
    gate *added = memory_new(gate);
    added->owner = self;
    text_format(&added->account, "%s@%s", user, self->def.server->domain);
    vec_push(&self->gates, added);
    if (!npc)
        return;
    added->npc = npc;
    node_hold(self->def.home, added->holds_node = true);
    added->login = login_open(&(login_def){
        .loop = node_loop(self->def.home),
        .server = self->def.server,
        .account = added->account.chars,
        .resource = self->run,
        .is_secondary = true,
        .context = added,
        .online = on_online,
        .synced = on_synced,
        .received = on_received,
        .trouble = on_trouble,
    });
}

void gates_log_in(outsiders *self) {
    while (!self->is_closing && self->logging_in < LOGINS_AT_ONCE &&
           self->gates.count <= self->def.account_count) {
        const npc_login *next = &self->def.accounts[self->gates.count - 1];
        self->logging_in++;
        gate_add(self, next->npc, next->user);
    }
}

gate *gate_of(const outsiders *self, const char *name) {
    vec_each (each, &self->gates)
        if ((*each)->npc && strcmp((*each)->npc, name) == 0)
            return *each;
    return NULL;
}

void gates_close(outsiders *self) {
    outsiders_flush(self);
    vec_each (each, &self->gates)
        if ((*each)->login)
            login_leave((*each)->login);
    vec_each (each, &self->gates)
        if ((*each)->login)
            login_close((*each)->login);
    vec_each (each, &self->gates) {
        text_free(&(*each)->account);
        text_free(&(*each)->outbox);
        free(*each);
    }
    vec_free(&self->gates);
}
