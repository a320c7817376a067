#include "runtime/link/login.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/link/connection.h"
#include "runtime/link/gauge.h"
#include "runtime/random.h"

enum {
    TICK_MS = 200,
    FIRST_PAUSE_MS = 50,
    LONGEST_PAUSE_MS = 2000,
    FIRST_LOGIN_MS = 6000,
    LONGEST_LOGIN_MS = 48000,
    ABSENT_MS = 8000, /* how long a server that has never been seen is waited for */
    PING_AFTER_MS = 3000,
    SILENT_MS = 9000,
    THROTTLED_SILENT_MS = 120000, /* there, a ping waits behind a window of batches */
    LEAVE_MS = 1000,
    MOST_WAITING = 1000,
};

typedef enum { PAUSED, DIALLING, GAUGING, ONLINE, LEAVING, STOPPED } login_state;

struct login {
    login_def def;
    login_state state;
    connection *stream; /* NULL while paused or stopped */
    uv_timer_t ticker, pause;
    int open_handles;
    random_stream jitter;
    gauge gauge;
    uint32_t host, attempts, failures; /* failures since it was last online */
    uint32_t login_ms;
    uint64_t clock, last_tick, heard, gauge_sent;
    bool has_been_online, is_pinged, has_told_loss, has_told_refusal;
    text scratch;
};

static bool is_connected(const login *self) {
    return self->state == GAUGING || self->state == ONLINE || self->state == LEAVING;
}

static void notify(const login *self, void (*callback)(void *)) {
    if (callback)
        callback(self->def.context);
}

/* "BEFORE the XMPP server at HOST:PORT AFTER" */
PRINTF_LIKE(4, 5)
static void complain(login *self, bool is_fatal, const char *before, const char *after, ...) {
    const link_server *server = self->def.server;
    text message = {0};
    text_format(&message, "%s %s the XMPP server at %s:%u", self->def.account, before,
                server->hosts[self->host], server->port);
    va_list args;
    va_start(args, after);
    text_format_list(&message, after, args);
    va_end(args);
    self->def.trouble(self->def.context, text_string(&message), is_fatal);
    text_free(&message);
}

static void ping(login *self, const char *id, size_t padding) {
    text *out = &self->scratch;
    text_cut(out, 0);
    text_format(out, "<iq type='get' id='%s'", id);
    stanza_write_attribute("to", self->def.server->domain, out);
    text_format(out, "><ping xmlns='urn:xmpp:ping'/>%*s</iq>", (int)padding, "");
    connection_write(self->stream, out->chars, out->length);
}

static void go_on_gauging(login *self) {
    if (self->def.is_gauged && !self->gauge.is_done) {
        self->gauge_sent = uv_hrtime();
        ping(self, "gauge", gauge_padding(&self->gauge));
        return;
    }
    if (self->has_told_loss)
        complain(self, false, "is connected again to", "%s", "");
    self->state = ONLINE;
    self->has_been_online = true;
    self->has_told_loss = self->has_told_refusal = false;
    self->failures = 0;
    self->def.online(self->def.context);
}

static void on_gauge_answered(login *self) {
    gauge_note(&self->gauge, (uv_hrtime() - self->gauge_sent) / 1000000);
    if (self->gauge.bytes_a_second)
        complain(self, false, "is throttled by",
                 " to about %.0f kB/s, so messages will be slow; lift its rate limit for clients "
                 "(Prosody: limits; ejabberd: c2s_shaper)",
                 (double)self->gauge.bytes_a_second / 1000);
    if (self->state == GAUGING)
        go_on_gauging(self);
}

static void on_opened(void *context) {
    login *self = context;
    self->state = GAUGING;
    self->heard = self->clock;
    self->is_pinged = false;
    go_on_gauging(self);
}

/* Every request must be answered, and a server may drop a client that ignores its pings. */
static void answer_request(login *self, const stanza *request) {
    bool is_ping = stanza_child(request, "ping", "urn:xmpp:ping");
    text *out = &self->scratch;
    text_cut(out, 0);
    text_format(out, "<iq type='%s'", is_ping ? "result" : "error");
    stanza_write_attribute("id", stanza_attribute(request, "id"), out);
    if (*stanza_attribute(request, "from"))
        stanza_write_attribute("to", stanza_attribute(request, "from"), out);
    text_add(out, is_ping ? "/>"
                          : "><error type='cancel'><service-unavailable "
                            "xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error></iq>");
    /* Escaping can make an id larger than the server allows a stanza to be. */
    if (out->length < 8192 && !login_is_behind(self))
        login_write(self, out->chars, out->length);
}

static void on_received(void *context, const stanza *element) {
    login *self = context;
    self->heard = self->clock;
    self->is_pinged = false;
    bool is_iq = stanza_is(element, "iq", NULL);
    if (is_iq && (stanza_has(element, "type", "get") || stanza_has(element, "type", "set"))) {
        answer_request(self, element);
    } else if (!is_iq || strchr(stanza_attribute(element, "from"), '@')) {
        if (self->state == ONLINE)
            self->def.received(self->def.context, element);
    } else if (self->state == GAUGING && stanza_has(element, "id", "gauge")) {
        on_gauge_answered(self);
    } else if (self->state == ONLINE && stanza_has(element, "id", "sync")) {
        notify(self, self->def.synced);
    }
}

static void on_drained(void *context) {
    login *self = context;
    notify(self, self->def.drained);
}

static void hang_up(login *self, login_state next) {
    if (self->stream)
        connection_close(self->stream);
    self->stream = NULL;
    self->state = next;
}

static void dial_next(uv_timer_t *pause);

static void try_again(login *self) {
    uint32_t host_count = self->def.server->host_count;
    uint32_t rounds = self->failures / host_count;
    uint64_t pause = rounds < 6 ? (uint64_t)FIRST_PAUSE_MS << rounds : LONGEST_PAUSE_MS;
    self->host = (self->host + 1) % host_count;
    /* Nodes that lost one server together must not all come back in the same instant. */
    uv_timer_start(&self->pause, dial_next, pause / 2 + random_below(&self->jitter, pause / 2), 0);
}

static bool is_hopeless(const login *self, connection_end how) {
    uint32_t rounds = how == CONNECTION_SLOW ? 2 : 1;
    return !self->has_been_online &&
           (how == CONNECTION_REFUSED || (!self->def.is_secondary && self->clock > ABSENT_MS &&
                                          self->failures >= rounds * self->def.server->host_count));
}

/* `why` lives until the loop has freed the connection. */
static void on_ended(void *context, connection_end how, const char *why) {
    login *self = context;
    login_state before = self->state;
    self->failures++;
    hang_up(self, before == LEAVING || is_hopeless(self, how) ? STOPPED : PAUSED);
    if (how == CONNECTION_SLOW && self->login_ms < LONGEST_LOGIN_MS)
        self->login_ms *= 2;
    if (!self->gauge.is_done)
        self->gauge = (gauge){0};
    if (before == ONLINE) {
        self->has_told_loss = !self->def.is_secondary;
        notify(self, self->def.offline);
        if (self->has_told_loss)
            complain(self, false, "has lost", ": %s; trying again", why);
    } else if (how == CONNECTION_REFUSED && !self->has_told_refusal) {
        self->has_told_refusal = true;
        complain(self, self->state == STOPPED, "cannot log in to", ": %s", why);
    } else if (self->state == STOPPED && before != LEAVING) {
        complain(self, true, "cannot reach", ": %s; start it, or check the host and port", why);
    }
    if (self->state == PAUSED)
        try_again(self);
}

static void dial_next(uv_timer_t *pause) {
    login *self = pause->data;
    text_cut(&self->scratch, 0);
    text_format(&self->scratch, "%s/%s-%u", self->def.account, self->def.resource,
                ++self->attempts);
    self->state = DIALLING;
    self->stream = connection_open(&(connection_def){
        .loop = self->def.loop,
        .server = self->def.server,
        .host = self->def.server->hosts[self->host],
        .address = self->scratch.chars,
        .login_ms = self->login_ms + self->def.slack_ms,
        .context = self,
        .opened = on_opened,
        .received = on_received,
        .drained = on_drained,
        .ended = on_ended,
    });
}

static void check_pulse(login *self) {
    bool may_be_slow = self->state == GAUGING || self->gauge.bytes_a_second;
    uint64_t silence = self->clock - self->heard;
    if (silence > self->def.slack_ms + (may_be_slow ? THROTTLED_SILENT_MS : SILENT_MS)) {
        on_ended(self, CONNECTION_LOST, "it has stopped answering");
    } else if (silence > PING_AFTER_MS && !self->is_pinged) {
        self->is_pinged = true;
        ping(self, "pulse", 0);
    }
}

static void on_tick(uv_timer_t *ticker) {
    login *self = ticker->data;
    uint64_t now = uv_now(self->def.loop), elapsed = now - self->last_tick;
    self->last_tick = now;
    self->clock += elapsed < UINT64_C(5) * TICK_MS ? elapsed : UINT64_C(5) * TICK_MS;
    if (is_connected(self))
        connection_nudge(self->stream);
    if (self->state == GAUGING || self->state == ONLINE)
        check_pulse(self);
    if (self->state != STOPPED)
        notify(self, self->def.ticked);
}

login *login_open(const login_def *def) {
    login *self = memory_new(login);
    self->def = *def;
    self->login_ms = FIRST_LOGIN_MS;
    self->jitter = random_start(uv_hrtime(), def->account);
    self->clock = 1;
    self->last_tick = uv_now(def->loop);
    uv_timer_init(def->loop, &self->ticker);
    uv_timer_init(def->loop, &self->pause);
    self->ticker.data = self->pause.data = self;
    uv_timer_start(&self->ticker, on_tick, TICK_MS, TICK_MS);
    dial_next(&self->pause);
    return self;
}

bool login_write(login *self, const char *xml, size_t length) {
    if (self->state == ONLINE)
        connection_write(self->stream, xml, length);
    return self->state == ONLINE;
}

bool login_is_behind(const login *self) {
    return self->state == ONLINE && connection_waiting(self->stream) > MOST_WAITING;
}

void login_sync(login *self) {
    if (self->state == ONLINE)
        ping(self, "sync", 0);
}

uint64_t login_clock(const login *self) {
    return self->clock;
}

void login_leave(login *self) {
    static const char end[] = "</stream:stream>";
    uv_timer_stop(&self->pause);
    if (login_write(self, end, sizeof end - 1))
        self->state = LEAVING;
    else if (self->state != LEAVING)
        hang_up(self, STOPPED);
}

static void on_handle_closed(uv_handle_t *handle) {
    login *self = handle->data;
    if (--self->open_handles)
        return;
    text_free(&self->scratch);
    free(self);
}

/* Closing the socket with input unread would reset it, and lose what was written last. */
void login_close(login *self) {
    login_leave(self);
    uv_update_time(self->def.loop);
    uint64_t deadline = uv_now(self->def.loop) + LEAVE_MS + self->def.slack_ms / 10;
    while (is_connected(self) && uv_now(self->def.loop) < deadline)
        uv_run(self->def.loop, UV_RUN_ONCE);
    hang_up(self, STOPPED);
    self->open_handles = 2;
    uv_close((uv_handle_t *)&self->ticker, on_handle_closed);
    uv_close((uv_handle_t *)&self->pause, on_handle_closed);
}
