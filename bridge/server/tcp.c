/* Plain TCP, a message to a line. Each connection is read only as fast as its lines are taken. */
#include <stdlib.h>
#include <string.h>

#include "bridge/server/transport.h"
#include "runtime/fipa/basics.h"

enum { READ_BYTES = 256 << 10, KEEP_ALIVE_SECONDS = 10 };

typedef struct {
    uv_tcp_t listener;
    list parting; /* forgotten connections, with answers still to write */
    char buffer[READ_BYTES];
} tcp_wire;

typedef struct {
    port_peer peer;
    uv_tcp_t stream;
    text line;        /* as much as has come */
    bool is_skipping; /* the rest of an oversized line */
    bool is_reading, is_parting;
} connection;

typedef struct {
    uv_write_t request;
    size_t length;
    char chars[];
} writing;

static void free_connection(uv_handle_t *stream) {
    connection *self = stream->data;
    text_free(&self->line);
    free(self);
}

static void close_connection(connection *self) {
    if (self->is_parting)
        list_remove(&((tcp_wire *)self->peer.home->wire)->parting, &self->peer.link);
    self->is_parting = false;
    uv_close((uv_handle_t *)&self->stream, free_connection);
}

static void take_piece(connection *self, slice piece, bool ends_line) {
    /* One more byte may be the CR of a CRLF. */
    if (!self->is_skipping && self->line.length + piece.length > PORT_LARGEST_MESSAGE + 1) {
        self->is_skipping = true;
        text_free(&self->line);
        port_receive(&self->peer, NULL, 0);
    }
    if (self->is_skipping) {
        self->is_skipping = !ends_line;
        return;
    }
    if (self->line.length || !ends_line) {
        text_add_bytes(&self->line, piece.chars, piece.length);
        piece = slice_of_text(&self->line);
    }
    if (!ends_line)
        return;
    piece.length -= piece.length && piece.chars[piece.length - 1] == '\r';
    if (piece.length > PORT_LARGEST_MESSAGE)
        port_receive(&self->peer, NULL, 0);
    else if (slice_trimmed(piece).length)
        port_receive(&self->peer, piece.chars, piece.length);
    text_cut(&self->line, 0);
}

static void lend_buffer(uv_handle_t *stream, size_t wanted, uv_buf_t *out) {
    tcp_wire *wire = ((connection *)stream->data)->peer.home->wire;
    (void)wanted;
    *out = uv_buf_init(wire->buffer, sizeof wire->buffer);
}

static void stop_reading(connection *self) {
    uv_read_stop((uv_stream_t *)&self->stream);
    self->is_reading = false;
}

static void take_bytes(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    connection *self = stream->data;
    if (count < 0) {
        stop_reading(self);
        take_piece(self, (slice){"", 0}, true);
        port_note_hang_up(&self->peer);
        return;
    }
    for (const char *at = buffer->base, *end = at + count; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        take_piece(self, (slice){at, (size_t)((newline ? newline : end) - at)}, newline != NULL);
        at = newline ? newline + 1 : end;
    }
    if (self->peer.inbox_bytes >= PORT_BACKLOG_BYTES)
        stop_reading(self);
}

static void tend(port *home) {
    list_each (self, &home->peers, connection, peer.link)
        if (!self->is_reading && !self->peer.has_hung_up &&
            self->peer.inbox_bytes < PORT_BACKLOG_BYTES)
            self->is_reading =
                uv_read_start((uv_stream_t *)&self->stream, lend_buffer, take_bytes) == 0;
}

/* A write that fails is no hang-up: what the peer sent before it went must still be read. */
static void finish_writing(uv_write_t *request, int status) {
    connection *self = request->handle->data;
    (void)status;
    self->peer.unsent_bytes -= ((writing *)request)->length;
    free(request);
    if (self->is_parting && !self->peer.unsent_bytes)
        close_connection(self);
    else if (self->peer.inbox.first)
        port_stir(self->peer.home);
}

static void send_line(port_peer *to, const char *chars, size_t length) {
    uv_stream_t *stream = (uv_stream_t *)&container_of(to, connection, peer)->stream;
    uv_buf_t bytes = uv_buf_init((char *)chars, (unsigned)length);
    int written = uv_try_write(stream, &bytes, 1);
    size_t done = written > 0 ? (size_t)written : 0;
    if (done == length || (written < 0 && written != UV_EAGAIN))
        return;
    writing *rest = memory_alloc(sizeof *rest + length - done);
    rest->length = length - done;
    bytes = uv_buf_init(memcpy(rest->chars, chars + done, rest->length), (unsigned)rest->length);
    if (uv_write(&rest->request, stream, &bytes, 1, finish_writing) == 0)
        to->unsent_bytes += rest->length;
    else
        free(rest);
}

static void release(port_peer *peer) {
    connection *self = container_of(peer, connection, peer);
    if (!peer->unsent_bytes) {
        close_connection(self);
        return;
    }
    stop_reading(self);
    self->is_parting = true;
    list_append(&((tcp_wire *)peer->home->wire)->parting, &peer->link);
}

static void take_connection(uv_stream_t *listener, int status) {
    port *home = listener->data;
    if (status)
        return;
    connection *self = memory_new(connection);
    uv_tcp_init(listener->loop, &self->stream);
    self->stream.data = self;
    if (uv_accept(listener, (uv_stream_t *)&self->stream)) {
        close_connection(self);
        return;
    }
    uv_tcp_nodelay(&self->stream, true);
    uv_tcp_keepalive(&self->stream, true, KEEP_ALIVE_SECONDS);
    port_admit(home, &self->peer);
    port_stir(home);
}

static bool start_listening(port *home, struct sockaddr_storage *where, text *why) {
    tcp_wire *wire = home->wire = memory_new(tcp_wire);
    int size = sizeof *where;
    uv_tcp_init(home->def.loop, &wire->listener);
    wire->listener.data = home;
    int status = uv_tcp_bind(&wire->listener, (struct sockaddr *)where, 0);
    if (!status)
        status = uv_listen((uv_stream_t *)&wire->listener, SOMAXCONN, take_connection);
    if (!status)
        status = uv_tcp_getsockname(&wire->listener, (struct sockaddr *)where, &size);
    if (status)
        text_add(why, uv_strerror(status));
    return !status;
}

static void free_wire(uv_handle_t *listener) {
    free(container_of(listener, tcp_wire, listener));
}

static void close_wire(port *home) {
    tcp_wire *wire = home->wire;
    list_each (each, &wire->parting, connection, peer.link)
        close_connection(each);
    uv_close((uv_handle_t *)&wire->listener, free_wire);
}

const transport tcp_transport = {start_listening, send_line, tend, release, close_wire};
