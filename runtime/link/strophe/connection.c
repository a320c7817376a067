#include "runtime/link/connection.h"

#include "runtime/base/vec.h"
#include "runtime/link/strophe/dial.h"

enum {
    READ_BYTES = 4096,           /* the most that libstrophe reads in a call */
    TLS_RECORD_BYTES = 16 << 10, /* the most that can wait inside OpenSSL, or that it writes */
    MOST_READS = 64,             /* before the loop's other work has its turn */
};

struct connection {
    connection_def def;
    dial dial;
    uv_thread_t thread;
    uv_async_t dialled;
    uv_timer_t timer; /* the login's deadline; later, a call to deliver */
    uv_poll_t poll;
    int watched; /* the poll's events */
    int open_handles;
    bool is_dialling, is_late, is_polled, is_closed;
    /* libstrophe also reads when it is asked to write, so stanzas wait here for the loop. */
    VEC(xmpp_stanza_t *) inbox;
};

static int on_stanza(xmpp_conn_t *stream, xmpp_stanza_t *element, void *context) {
    (void)stream;
    connection *self = context;
    vec_push(&self->inbox, xmpp_stanza_clone(element));
    return 1;
}

static void deliver(connection *self) {
    bool has_any = self->inbox.count > 0;
    for (uint32_t at = 0; at < self->inbox.count; at++) {
        xmpp_stanza_t *element = self->inbox.items[at];
        if (!self->is_closed)
            self->def.received(self->def.context, (stanza *)element);
        xmpp_stanza_release(element);
    }
    self->inbox.count = 0;
    if (has_any && !self->is_closed)
        self->def.drained(self->def.context);
    if (!self->is_closed && !self->dial.is_open && !self->inbox.count)
        self->def.ended(self->def.context, CONNECTION_LOST, text_string(&self->dial.why));
}

static void on_delivery_due(uv_timer_t *timer) {
    deliver(timer->data);
}

static bool has_input(const connection *self) {
    char byte;
    return recv(self->dial.socket, &byte, 1, MSG_PEEK) > 0;
}

static void on_socket_ready(uv_poll_t *poll, int status, int events);

/* Lets libstrophe write, and read until nothing is left in the socket or in OpenSSL. */
static void pump(connection *self) {
    int calls = xmpp_conn_is_secured(self->dial.stream) ? TLS_RECORD_BYTES / READ_BYTES : 1;
    for (int left = calls, reads = 0; left > 0 && reads < MOST_READS && self->dial.is_open;
         reads++) {
        xmpp_run_once(self->dial.library, 0);
        left = has_input(self) ? calls : left - 1;
    }
    int events = UV_READABLE | (connection_waiting(self) ? UV_WRITABLE : 0);
    if (self->dial.is_open && events != self->watched)
        uv_poll_start(&self->poll, self->watched = events, on_socket_ready);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events) {
    (void)events;
    connection *self = poll->data;
    if (status < 0)
        self->watched = 0; /* libuv has stopped it */
    pump(self);
    deliver(self);
}

void connection_nudge(connection *self) {
    if (!self->is_polled)
        return;
    pump(self);
    if (self->inbox.count || !self->dial.is_open)
        uv_timer_start(&self->timer, on_delivery_due, 0, 0);
}

void connection_write(connection *self, const char *xml, size_t length) {
    xmpp_send_raw(self->dial.stream, xml, length);
    /* The queue's length leaves out a partly written item, but not a space behind it. */
    if (length > TLS_RECORD_BYTES)
        xmpp_send_raw(self->dial.stream, " ", 1);
    connection_nudge(self);
}

uint32_t connection_waiting(const connection *self) {
    return (uint32_t)xmpp_conn_send_queue_len(self->dial.stream);
}

static void run_dial(void *context) {
    connection *self = context;
    dial_run(&self->dial);
    uv_async_send(&self->dialled);
}

static void start_dial(connection *self) {
    xmpp_handler_add(self->dial.stream, on_stanza, NULL, NULL, NULL, self);
    self->is_dialling = uv_thread_create(&self->thread, run_dial, self) == 0;
    if (!self->is_dialling)
        text_add(&self->dial.why, "this process cannot start another thread");
}

static void join_dial(connection *self) {
    if (self->is_dialling)
        uv_thread_join(&self->thread);
    self->is_dialling = false;
}

static void on_handle_closed(uv_handle_t *handle) {
    connection *self = handle->data;
    if (--self->open_handles)
        return;
    vec_each (element, &self->inbox)
        xmpp_stanza_release(*element);
    vec_free(&self->inbox);
    dial_free(&self->dial);
    free(self);
}

static void on_dialled(uv_async_t *async) {
    connection *self = async->data;
    join_dial(self);
    uv_timer_stop(&self->timer);
    if (self->is_late) {
        self->def.ended(self->def.context, CONNECTION_SLOW, "it does not answer");
    } else if (!self->dial.is_open) {
        self->def.ended(self->def.context, self->dial.how, text_string(&self->dial.why));
    } else {
        uv_poll_init_socket(self->def.loop, &self->poll, self->dial.socket);
        self->poll.data = self;
        self->is_polled = true;
        connection_nudge(self);
        self->def.opened(self->def.context);
    }
}

static void on_login_late(uv_timer_t *timer) {
    connection *self = timer->data;
    self->is_late = true;
    dial_cancel(&self->dial);
}

connection *connection_open(const connection_def *def) {
    connection *self = memory_new(connection);
    self->def = *def;
    uv_async_init(def->loop, &self->dialled, on_dialled);
    uv_timer_init(def->loop, &self->timer);
    self->dialled.data = self->timer.data = self;
    uv_update_time(def->loop);
    uv_timer_start(&self->timer, on_login_late, def->login_ms, 0);
    if (dial_init(&self->dial, def))
        start_dial(self);
    if (!self->is_dialling)
        uv_async_send(&self->dialled);
    return self;
}

void connection_close(connection *self) {
    self->is_closed = true;
    dial_cancel(&self->dial);
    /* The thread reads the caller's settings, and returns at once unless it is looking up a name.
     */
    join_dial(self);
    self->open_handles = 2 + self->is_polled;
    uv_close((uv_handle_t *)&self->dialled, on_handle_closed);
    uv_close((uv_handle_t *)&self->timer, on_handle_closed);
    if (self->is_polled)
        uv_close((uv_handle_t *)&self->poll, on_handle_closed);
}
