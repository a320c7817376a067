/* Opens a channel to each peer, finds out what was lost on the way, and closes it when the peer has
 * gone. A call is a directed presence, which the peer answers with another. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/link/state.h"

enum { FIRST_CALL_GAP_MS = 1000, RIVALLED_MS = 2500 };

static uint64_t new_token(xmpp_link *self) {
    return (random_next(&self->tokens) >> 16) + 1;
}

link_peer *peer_add(xmpp_link *self, const char *name, const char *node) {
    link_peer *peer = memory_new(link_peer);
    peer->name = memory_copy_string(name);
    peer->is_visitor = strchr(name, '/');
    peer->ours = new_token(self);
    text_format(&peer->account, "%s@%s", node, self->def.server.domain);
    list_append(&self->peers, &peer->link);
    map_add_named(&self->by_name, peer);
    return peer;
}

void peer_free(xmpp_link *self, link_peer *peer) {
    if (peer->is_due)
        list_remove(&self->due, &peer->in_due);
    list_remove(&self->peers, &peer->link);
    map_remove_named(&self->by_name, peer);
    channel_free(&peer->channel);
    text_free(&peer->account);
    text_free(&peer->address);
    text_free(&peer->recipient);
    free((char *)peer->name);
    free(peer);
}

static void write_presence(xmpp_link *self, link_peer *peer, const text *to, const char *name,
                           uint64_t last) {
    text_add(&self->out, "<presence");
    stanza_write_attribute("to", text_string(to), &self->out);
    text_add(&self->out, ">");
    traffic_begin_element(self, peer, name);
    text_format(&self->out, " last='%" PRIu64 "'%s/></presence>", last,
                peer->is_resumed ? " resumed='1'" : "");
}

/* A node that has never been seen will call when it comes, so it is called less often. */
static uint64_t call_gap(const xmpp_link *self, const link_peer *peer) {
    uint64_t longest = self->timing.quiet_ms * 3 / 4;
    uint64_t gap = peer->call_gap ? 2 * peer->call_gap : FIRST_CALL_GAP_MS;
    return gap < longest && (peer->theirs || self->def.is_visitor) ? gap : longest;
}

void peer_call(xmpp_link *self, link_peer *peer) {
    peer->call_gap = call_gap(self, peer);
    peer->next_call = login_clock(self->login) + peer->call_gap;
    write_presence(self, peer, peer->is_visitor ? &peer->address : &peer->account, "call",
                   peer->channel.numbered);
}

void peer_say_goodbye(xmpp_link *self, link_peer *peer) {
    if (peer->theirs)
        write_presence(self, peer, &peer->address, "goodbye", 0);
}

static void note_absence(xmpp_link *self, link_peer *peer) {
    if (!peer->absent_since && !self->is_waiting)
        peer->absent_since = login_clock(self->login);
}

void peer_lose_touch(xmpp_link *self, link_peer *peer) {
    peer->is_reachable = false;
    peer->call_gap = 0;
    if (peer->theirs)
        note_absence(self, peer);
}

/* The new token tells the other end, whenever it hears from us again. */
static void close_channel(xmpp_link *self, link_peer *peer, const char *why) {
    if (peer->theirs) {
        peer->retired = peer->theirs;
        peer->ours = new_token(self);
    }
    peer->theirs = peer->confirmed = peer->absent_since = peer->rivalled_since = 0;
    peer->is_reachable = peer->is_resumed = false;
    self->changes += !peer->is_visitor;
    traffic_drop(self, peer);
    if (!self->is_closing)
        self->def.peer_down(self->def.context, peer->name, why);
    traffic_check_relief(self, peer);
}

static void note_presence(xmpp_link *self, link_peer *peer, const char *address) {
    bool has_moved = strcmp(text_string(&peer->address), address) != 0;
    if (has_moved) {
        text_cut(&peer->address, 0);
        text_add(&peer->address, address);
        text_cut(&peer->recipient, 0);
        stanza_write_attribute("to", address, &peer->recipient);
    }
    if (has_moved || !peer->is_reachable)
        channel_rewind(&peer->channel);
    peer->is_reachable = true;
    peer->is_resumed = false;
    peer->heard = login_clock(self->login);
    peer->absent_since = peer->rivalled_since = peer->call_gap = 0;
    if (peer->next_call > peer->heard + FIRST_CALL_GAP_MS)
        peer->next_call = peer->heard + FIRST_CALL_GAP_MS;
}

/* In a cluster a duplicate may speak before it has seen the node that it duplicates. So a newcomer
 * is believed only once the peer is known to have gone, or has failed to answer. */
static bool is_unproven_rival(xmpp_link *self, link_peer *peer, const char *address,
                              const stanza *ours) {
    if (!peer->is_reachable || stanza_number(ours, "i") == peer->theirs ||
        strcmp(text_string(&peer->address), address) == 0)
        return false;
    uint64_t now = login_clock(self->login);
    if (!peer->rivalled_since)
        peer->rivalled_since = now;
    return now - peer->rivalled_since < RIVALLED_MS;
}

static bool has_forgotten(const link_peer *peer, const stanza *ours) {
    return stanza_is(ours, "call", NULL) && stanza_number(ours, "resumed") &&
           (stanza_number(ours, "ack") < peer->channel.acknowledged ||
            stanza_number(ours, "last") < peer->channel.received);
}

/* False if the stanza belongs to no channel that is open now. */
static bool agree_on_channel(xmpp_link *self, link_peer *peer, const stanza *ours) {
    uint64_t theirs = stanza_number(ours, "i"), assumed = stanza_number(ours, "u");
    if (!theirs || (theirs == peer->retired && assumed != peer->ours))
        return false;
    if (peer->theirs && theirs != peer->theirs) {
        close_channel(self, peer, "it has restarted, or had given up on this node");
        peer->next_call = 0;
    }
    if (theirs == peer->theirs && has_forgotten(peer, ours))
        close_channel(self, peer, "it has resumed from an old save");
    if (assumed && assumed != peer->ours)
        return false;
    self->changes += theirs != peer->theirs && !peer->is_visitor;
    peer->theirs = theirs;
    return true;
}

void peer_on_stanza(xmpp_link *self, link_peer *peer, const stanza *element, const stanza *ours) {
    const char *address = stanza_attribute(element, "from");
    if (stanza_has(element, "type", "unavailable")) {
        if (strcmp(text_string(&peer->address), address) == 0)
            peer_lose_touch(self, peer);
        return;
    }
    if (stanza_is(ours, "goodbye", NULL)) {
        if (!peer->theirs || stanza_number(ours, "i") != peer->theirs)
            return;
        if (stanza_number(ours, "u") == peer->ours)
            channel_acknowledge(&peer->channel, stanza_number(ours, "ack"));
        close_channel(self, peer, "it has left");
        return;
    }
    if (is_unproven_rival(self, peer, address, ours))
        return;
    uint64_t before = peer->theirs;
    bool is_call = stanza_is(ours, "call", NULL);
    if (!agree_on_channel(self, peer, ours)) {
        /* It believes in a channel that has closed. */
        if (!peer->theirs && (is_call || before)) {
            text from = {0};
            text_add(&from, address);
            write_presence(self, peer, &from, "call", 0);
            text_free(&from);
        }
        return;
    }
    note_presence(self, peer, address);
    uint64_t last = stanza_number(ours, "last");
    if (is_call)
        write_presence(self, peer, &peer->address, "answer", last);
    if (peer->theirs != before && !self->is_closing)
        self->def.peer_up(self->def.context, peer->name);
    traffic_on_element(self, peer, ours);
    /* Our call went behind batch `last`, so what the peer lacks of those is lost, not late. */
    if (stanza_is(ours, "answer", NULL) && peer->channel.acknowledged < last)
        channel_rewind(&peer->channel);
}

static bool needs_call(const xmpp_link *self, const link_peer *peer, uint64_t now) {
    bool is_stalled = peer->channel.numbered > peer->channel.acknowledged &&
                      now - peer->moved > self->timing.stalled_ms;
    /* One end's call does for both, so they do not wait equally long. */
    uint64_t quiet_ms = self->timing.quiet_ms * (peer->ours < peer->theirs ? 2 : 3) / 2;
    return !peer->is_reachable || is_stalled || peer->rivalled_since ||
           now - peer->heard > quiet_ms;
}

void peer_on_tick(xmpp_link *self, link_peer *peer) {
    uint64_t now = login_clock(self->login);
    if (peer->absent_since && now - peer->absent_since > self->def.patience_ms) {
        char why[64];
        (void)snprintf(why, sizeof why, "it has been absent for %g s",
                       self->def.patience_ms / 1000.0);
        close_channel(self, peer, why);
    }
    if (peer->is_visitor && !peer->theirs) {
        peer_free(self, peer);
        return;
    }
    if (self->has_calls_out || !needs_call(self, peer, now))
        return;
    if (peer->theirs || peer->channel.backlog)
        note_absence(self, peer);
    if (self->is_online && now >= peer->next_call)
        peer_call(self, peer);
}
