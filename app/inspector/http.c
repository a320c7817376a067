#include "app/inspector/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>

#include "runtime/late.h"
#include "runtime/system.h"

#define MHD_add_response_header LATE(MICROHTTPD_SONAME, MHD_add_response_header)
#define MHD_create_response_from_buffer LATE(MICROHTTPD_SONAME, MHD_create_response_from_buffer)
#define MHD_destroy_response LATE(MICROHTTPD_SONAME, MHD_destroy_response)
#define MHD_get_daemon_info LATE(MICROHTTPD_SONAME, MHD_get_daemon_info)
#define MHD_get_timeout LATE(MICROHTTPD_SONAME, MHD_get_timeout)
#define MHD_lookup_connection_value LATE(MICROHTTPD_SONAME, MHD_lookup_connection_value)
#define MHD_queue_response LATE(MICROHTTPD_SONAME, MHD_queue_response)
#define MHD_resume_connection LATE(MICROHTTPD_SONAME, MHD_resume_connection)
#define MHD_run LATE(MICROHTTPD_SONAME, MHD_run)
#define MHD_start_daemon LATE(MICROHTTPD_SONAME, MHD_start_daemon)
#define MHD_stop_daemon LATE(MICROHTTPD_SONAME, MHD_stop_daemon)
#define MHD_suspend_connection LATE(MICROHTTPD_SONAME, MHD_suspend_connection)

enum { MOST_CONNECTIONS = 128, IDLE_SECONDS = 60 };

struct http_server {
    http_def def;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
};

struct http_request {
    http_server *server;
    struct MHD_Connection *connection;
    const char *method, *path;
    text body;
    bool is_too_long, is_suspended;
    unsigned status;
    struct MHD_Response *response;
};

static void on_timer(uv_timer_t *timer);

static void serve(http_server *self) {
    MHD_UNSIGNED_LONG_LONG ms;
    MHD_run(self->daemon);
    /* libuv runs a timer of 0 again before it polls, which would starve the rest of the loop. */
    if (MHD_get_timeout(self->daemon, &ms) == MHD_YES)
        uv_timer_start(&self->timer, on_timer, ms ? ms : 1, 0);
    else
        uv_timer_stop(&self->timer);
}

static void on_timer(uv_timer_t *timer) {
    serve(timer->data);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    serve(poll->data);
}

/* Called for the headers, for each piece of the body, at its end, and after a suspension. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_size, void **state) {
    http_server *self = context;
    http_request *request = *state;
    (void)version;
    if (!request) {
        request = *state = memory_new(http_request);
        *request = (http_request){self, connection, method, .path = path};
        return MHD_YES;
    }
    if (*piece_size) {
        request->is_too_long |= request->body.length + *piece_size > HTTP_LONGEST_BODY;
        if (!request->is_too_long)
            text_add_bytes(&request->body, piece, *piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    if (!request->response)
        self->def.handle(self->def.context, request);
    if (request->response)
        return MHD_queue_response(connection, request->status, request->response);
    request->is_suspended = true;
    MHD_suspend_connection(connection);
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how) {
    http_request *request = *state;
    (void)context;
    (void)connection;
    (void)how;
    if (!request)
        return;
    if (request->response)
        MHD_destroy_response(request->response);
    text_free(&request->body);
    free(request);
    *state = NULL;
}

http_server *http_open(uv_loop_t *loop, const http_def *def, text *why) {
    if (!late_load(MICROHTTPD_SONAME, why))
        return NULL;
    http_server *self = memory_new(http_server);
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME |
                     (def->address->sa_family == AF_INET6 ? MHD_USE_IPv6 : 0);
    self->def = *def;
    self->daemon =
        MHD_start_daemon(flags, 0, NULL, NULL, on_request, self, MHD_OPTION_SOCK_ADDR, def->address,
                         MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!self->daemon) {
        text_add(why, uv_strerror(uv_translate_sys_error(errno)));
        free(self);
        return NULL;
    }
    uv_poll_init(loop, &self->poll,
                 MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &self->timer);
    self->poll.data = self->timer.data = self;
    uv_poll_start(&self->poll, UV_READABLE, on_ready);
    return self;
}

int http_port(const http_server *self) {
    return MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

static void on_poll_closed(uv_handle_t *poll) {
    uv_close((uv_handle_t *)&((http_server *)poll->data)->timer, handle_free_data);
}

void http_close(http_server *self) {
    MHD_run(self->daemon);
    uv_timer_stop(&self->timer);
    uv_close((uv_handle_t *)&self->poll, on_poll_closed);
    MHD_stop_daemon(self->daemon);
}

const char *http_method(const http_request *self) {
    return self->method;
}

const char *http_path(const http_request *self) {
    return self->path;
}

const char *http_header(const http_request *self, const char *name) {
    return MHD_lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

const text *http_body(const http_request *self) {
    return self->is_too_long ? NULL : &self->body;
}

void http_reply(http_request *self, unsigned status, const char *type, const char *body,
                size_t length) {
    self->status = status;
    self->response = MHD_create_response_from_buffer(length, (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!self->response)
        abort();
    MHD_add_response_header(self->response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (const char *const *header = self->server->def.headers; *header; header += 2)
        MHD_add_response_header(self->response, header[0], header[1]);
    if (!self->is_suspended)
        return;
    MHD_resume_connection(self->connection);
    uv_timer_start(&self->server->timer, on_timer, 0, 0);
}
