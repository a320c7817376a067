#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/fipa/basics.h"
#include "runtime/link/state.h"
#include "runtime/system.h"

enum { DEFAULT_PATIENCE_MS = 30000, DRAIN_MS = 3000 };

/* How the resources of nodes and of visitors begin. The incarnation follows. */
#define NODE_RESOURCE "wits."
#define VISITOR_RESOURCE "visit."

void link_guard_with(xmpp_link *self, link_guard *may_write, void *context) {
    self->may_write = may_write;
    self->guardian = context;
}

bool link_may_write(xmpp_link *self) {
    return !self->may_write || self->may_write(self->guardian);
}

uint64_t link_count_changes(const xmpp_link *self) {
    return self->changes;
}

void link_note_change(xmpp_link *self) {
    self->changes++;
}

void link_wait_for_peers(xmpp_link *self, bool is_waiting) {
    self->is_waiting = is_waiting;
}

void link_suspend(xmpp_link *self) {
    self->is_suspended = self->is_closing = true;
    list_each (peer, &self->peers, link_peer, link)
        peer->is_reachable = false;
}

void link_write_out(xmpp_link *self) {
    if (self->out.length && !link_may_write(self))
        return;
    if (self->out.length)
        login_write(self->login, self->out.chars, self->out.length);
    text_cut(&self->out, 0);
}

/* Calling a server that is behind again and again would only put it further behind. */
static void write_calls(xmpp_link *self) {
    if (!self->out.length)
        return;
    link_write_out(self);
    self->has_calls_out = self->is_online;
    login_sync(self->login);
}

void link_go_online(xmpp_link *self) {
    self->is_online = true;
    list_each (peer, &self->peers, link_peer, link)
        peer_call(self, peer);
    write_calls(self);
    self->is_announcing = true;
}

static void on_online(void *context) {
    xmpp_link *self = context;
    if (self->def.is_visitor)
        link_go_online(self);
    else
        claim_begin(self);
}

static void on_offline(void *context) {
    xmpp_link *self = context;
    self->is_online = self->has_calls_out = false;
    self->claim.deadline = 0;
    text_cut(&self->out, 0);
    list_each (peer, &self->peers, link_peer, link)
        peer_lose_touch(self, peer);
}

/* Cuts the sender down to its node's name. False if the account is not a node's. */
static bool find_sending_node(xmpp_link *self) {
    const char *account = text_string(&self->sender), *at = strchr(account, '@');
    if (!at || !slice_is(slice_of(at + 1), self->def.server.domain))
        return false;
    text_cut(&self->sender, (size_t)(at - account));
    return map_find_named(&self->by_name, account) || strcmp(account, self->def.node) == 0;
}

/* A visitor is named by its resource, less the number of the connection. */
static link_peer *find_visitor(xmpp_link *self, const char *resource, bool may_be_new) {
    text name = {0};
    text_format(&name, "%s/%.*s", self->sender.chars, (int)strcspn(resource, "-"), resource);
    link_peer *peer = map_find_named(&self->by_name, name.chars);
    if (!peer && may_be_new)
        peer = peer_add(self, name.chars, self->sender.chars);
    text_free(&name);
    return peer;
}

static const stanza *link_element(const stanza *element) {
    static const char *const names[] = {"batch", "call", "answer", "goodbye"};
    const stanza *found = NULL;
    for (size_t i = 0; !found && i < count_of(names); i++)
        found = stanza_child(element, names[i], LINK_NAMESPACE);
    return found;
}

static void on_received(void *context, const stanza *element) {
    xmpp_link *self = context;
    const char *resource = stanza_sender(element, &self->sender);
    if (self->is_suspended)
        return;
    if (!find_sending_node(self)) {
        if (!self->is_closing && self->def.stranger)
            self->def.stranger(self->def.context, element);
        return;
    }
    if (stanza_has(element, "type", "error") ||
        slice_begins(slice_of(resource), self->resource.chars))
        return;
    const stanza *ours = link_element(element);
    link_peer *peer = NULL;
    if (slice_begins(slice_of(resource), VISITOR_RESOURCE))
        peer = self->def.is_visitor ? NULL : find_visitor(self, resource, ours);
    else if (!(peer = map_find_named(&self->by_name, self->sender.chars)) &&
             slice_begins(slice_of(resource), NODE_RESOURCE))
        claim_on_stanza(self, element);
    if (peer && self->is_online && (ours || stanza_has(element, "type", "unavailable")))
        peer_on_stanza(self, peer, element, ours);
}

static void on_drained(void *context) {
    traffic_send_due(context);
}

static void on_synced(void *context) {
    xmpp_link *self = context;
    bool is_announced = self->is_announcing && self->is_online;
    self->has_calls_out = self->is_announcing = false;
    /* Until the server has seen the node's presence, it returns what outsiders write to it. */
    if (is_announced && self->def.online && !self->is_closing)
        self->def.online(self->def.context);
    claim_on_synced(self);
}

static void on_ticked(void *context) {
    xmpp_link *self = context;
    if (self->claim.is_lost || self->is_suspended)
        return;
    claim_on_tick(self);
    list_each (peer, &self->peers, link_peer, link)
        peer_on_tick(self, peer);
    write_calls(self);
}

static void on_trouble(void *context, const char *message, bool is_fatal) {
    xmpp_link *self = context;
    if (!self->is_closing)
        self->def.trouble(self->def.context, message, is_fatal);
}

static link_timing timing_for(uint32_t peers, uint32_t patience_ms) {
    uint32_t confirm_ms = 20 + peers * peers / 2;
    if (confirm_ms > patience_ms / 4)
        confirm_ms = patience_ms / 4;
    return (link_timing){.confirm_ms = confirm_ms,
                         .stalled_ms = 1000 + 2 * confirm_ms,
                         .quiet_ms = patience_ms / 3 * (1 + peers / 32),
                         .slack_ms = 200 * peers};
}

xmpp_link *link_open(const link_def *def) {
    xmpp_link *self = memory_new(xmpp_link);
    self->def = *def;
    if (!def->patience_ms)
        self->def.patience_ms = DEFAULT_PATIENCE_MS;
    self->claim.started = (uint64_t)wall_clock_us();
    uint64_t seed = self->claim.started;
    uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL);
    self->tokens = random_start(seed, def->node);
    self->incarnation = random_next(&self->tokens) >> 16;
    text_format(&self->account, "%s@%s", def->node, def->server.domain);
    text_format(&self->resource, "%s%012" PRIx64,
                def->is_visitor ? VISITOR_RESOURCE : NODE_RESOURCE, self->incarnation);
    for (uint32_t i = 0; i < def->node_count; i++)
        if (def->is_visitor || strcmp(def->nodes[i], def->node) != 0)
            peer_add(self, def->nodes[i], def->nodes[i]);
    self->timing = timing_for(self->by_name.count, self->def.patience_ms);
    uv_timer_init(def->loop, &self->confirming);
    self->confirming.data = self;
    self->login = login_open(&(login_def){
        .loop = def->loop,
        .server = &self->def.server,
        .account = self->account.chars,
        .resource = self->resource.chars,
        .slack_ms = self->timing.slack_ms,
        .is_gauged = !def->is_visitor,
        .context = self,
        .online = on_online,
        .offline = on_offline,
        .received = on_received,
        .drained = on_drained,
        .synced = on_synced,
        .ticked = on_ticked,
        .trouble = on_trouble,
    });
    return self;
}

/* So that one who floods the link does not shut the others out. */
static bool has_room(link_peer *to, const char *author, size_t length) {
    if (to->channel.backlog + length < LINK_FULL_BYTES) {
        to->is_overdrawn = false;
        return true;
    }
    if (!to->is_overdrawn)
        memset(to->overdrafts, 0, sizeof to->overdrafts);
    to->is_overdrawn = true;
    uint32_t *used = &to->overdrafts[hash_string(author) % OVERDRAFT_SHARES];
    if (*used + length > OVERDRAFT_SHARE_BYTES)
        return false;
    *used += (uint32_t)length;
    return true;
}

bool link_send(xmpp_link *self, const char *peer, const char *author, const char *record,
               size_t length) {
    link_peer *to = map_find_named(&self->by_name, peer);
    if (!to || length > LINK_RECORD_BYTES || (author && !has_room(to, author, length)))
        return false;
    channel_add(&to->channel, record, length);
    to->is_congested |= to->channel.backlog >= LINK_CONGESTED_BYTES;
    traffic_note_due(self, to);
    return true;
}

void link_flush(xmpp_link *self) {
    traffic_send_due(self);
}

size_t link_backlog(const xmpp_link *self, const char *peer) {
    const link_peer *to = map_find_named(&self->by_name, peer);
    return to ? to->channel.backlog : 0;
}

bool link_write(xmpp_link *self, const char *xml, size_t length) {
    if (!self->is_online || login_is_behind(self->login))
        return false;
    text_add_bytes(&self->out, xml, length);
    return true;
}

/* What can still be delivered. Where acknowledgements are slow to come, it is enough to write. */
static size_t total_backlog(const xmpp_link *self) {
    size_t total = 0;
    bool awaits_all = self->timing.confirm_ms < DRAIN_MS / 10;
    list_each (peer, &self->peers, link_peer, link) {
        if (self->is_online && peer->is_reachable && (awaits_all || peer->channel.unsent))
            total += peer->channel.backlog;
    }
    return total;
}

static void drain(xmpp_link *self) {
    link_flush(self);
    uint64_t deadline = uv_now(self->def.loop) + DRAIN_MS;
    for (size_t left = total_backlog(self); left && uv_now(self->def.loop) < deadline;) {
        uv_run(self->def.loop, UV_RUN_ONCE);
        size_t before = left;
        if ((left = total_backlog(self)) < before)
            deadline = uv_now(self->def.loop) + DRAIN_MS;
    }
}

static void on_closed(uv_handle_t *handle) {
    xmpp_link *self = handle->data;
    list_each (peer, &self->peers, link_peer, link)
        peer_free(self, peer);
    map_free(&self->by_name);
    text *texts[] = {&self->account, &self->resource, &self->out, &self->sender};
    for (size_t i = 0; i < count_of(texts); i++)
        text_free(texts[i]);
    free(self);
}

void link_close(xmpp_link *self) {
    uv_loop_t *loop = self->def.loop;
    self->is_closing = true;
    uv_update_time(loop);
    drain(self);
    list_each (peer, &self->peers, link_peer, link)
        if (!self->is_suspended)
            peer_say_goodbye(self, peer);
    link_write_out(self);
    login_close(self->login);
    uv_close((uv_handle_t *)&self->confirming, on_closed);
    uv_run(loop, UV_RUN_NOWAIT);
}
