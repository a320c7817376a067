/* Batches and their acknowledgements, over channels that are open. */
#include <inttypes.h>

#include "runtime/link/state.h"

/* So many are acknowledged without waiting for a batch to ride on. */
enum { CONFIRM_AFTER_BATCHES = WINDOW_BATCHES / 4 };

void traffic_note_due(xmpp_link *self, link_peer *peer) {
    if (!peer->is_due)
        list_append(&self->due, &peer->in_due);
    peer->is_due = true;
}

void traffic_begin_element(xmpp_link *self, link_peer *peer, const char *name) {
    peer->confirmed = peer->channel.received;
    text_format(&self->out,
                "<%s xmlns='" LINK_NAMESPACE "' i='%" PRIu64 "' u='%" PRIu64 "' ack='%" PRIu64 "'",
                name, peer->ours, peer->theirs, peer->confirmed);
}

/* A headline is neither stored for a peer that has gone, nor passed to its other resources. */
static void write_batch(xmpp_link *self, link_peer *peer, const batch *sent) {
    text_add(&self->out, "<message type='headline'");
    text_add(&self->out, text_string(&peer->recipient));
    text_add(&self->out, ">");
    traffic_begin_element(self, peer, "batch");
    text_format(&self->out, " n='%" PRIu64 "'>", sent ? sent->number : 0);
    if (sent)
        text_add_bytes(&self->out, sent->body.chars, sent->body.length);
    text_add(&self->out, "</batch></message>");
}

static void on_confirming_due(uv_timer_t *timer) {
    xmpp_link *self = timer->data;
    list_each (peer, &self->peers, link_peer, link) {
        if (peer->is_reachable && peer->confirmed != peer->channel.received)
            write_batch(self, peer, NULL);
    }
    link_write_out(self);
}

static void send_to(xmpp_link *self, link_peer *peer) {
    channel *line = &peer->channel;
    if (line->numbered == line->acknowledged)
        peer->moved = login_clock(self->login);
    uint64_t numbered = line->numbered;
    for (const batch *next; (next = channel_take(line));)
        write_batch(self, peer, next);
    self->changes += line->numbered != numbered && !peer->is_visitor;
    if (line->received - peer->confirmed >= CONFIRM_AFTER_BATCHES)
        write_batch(self, peer, NULL);
}

void traffic_send_due(xmpp_link *self) {
    list_each (peer, &self->due, link_peer, in_due) {
        peer->is_due = false;
        if (peer->is_reachable)
            send_to(self, peer);
    }
    self->due = (list){0};
    link_write_out(self);
}

void traffic_check_relief(xmpp_link *self, link_peer *peer) {
    if (!peer->is_congested || peer->channel.backlog >= LINK_CONGESTED_BYTES)
        return;
    peer->is_congested = false;
    if (!self->is_closing && self->def.relieved)
        self->def.relieved(self->def.context, peer->name);
}

typedef struct {
    xmpp_link *link;
    const link_peer *peer;
} arrival;

static void hand_over(void *context, const char *record, size_t length) {
    const arrival *from = context;
    if (!from->link->is_closing)
        from->link->def.receive(from->link->def.context, from->peer->name, record, length);
}

static void hand_back(void *context, const char *record, size_t length) {
    const arrival *from = context;
    from->link->def.take_back(from->link->def.context, from->peer->name, record, length);
}

void traffic_drop(xmpp_link *self, link_peer *peer) {
    channel dropped = peer->channel;
    peer->channel = (channel){0};
    if (self->def.take_back && !self->is_closing)
        channel_read_back(&dropped, hand_back, &(arrival){self, peer});
    channel_free(&dropped);
}

void traffic_on_element(xmpp_link *self, link_peer *peer, const stanza *ours) {
    if (channel_acknowledge(&peer->channel, stanza_number(ours, "ack")))
        peer->moved = login_clock(self->login);
    uint64_t number = stanza_number(ours, "n");
    self->changes += number == peer->channel.received + 1 && !peer->is_visitor;
    if (channel_receive(&peer->channel, number, stanza_text(ours), hand_over,
                        &(arrival){self, peer}) &&
        !uv_is_active((uv_handle_t *)&self->confirming))
        uv_timer_start(&self->confirming, on_confirming_due, self->timing.confirm_ms, 0);
    traffic_note_due(self, peer);
    traffic_check_relief(self, peer);
}
