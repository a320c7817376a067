#include "runtime/link/strophe/dial.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CONNECT_MS = 3000, GLANCE_MS = 50 };

/* libstrophe gives its socket and certificate callbacks no user data. */
static _Thread_local dial *dialling; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/* Keeps the first cause. */
PRINTF_LIKE(3, 4) static void fail(dial *self, connection_end how, const char *format, ...) {
    if (self->why.length)
        return;
    self->how = how;
    va_list args;
    va_start(args, format);
    text_format_list(&self->why, format, args);
    va_end(args);
}

/* The log is the only place where libstrophe says why a login failed. */
static void on_log(void *context, xmpp_log_level_t level, const char *area, const char *line) {
    (void)area;
    static const struct {
        const char *logged, *cause;
    } refusals[] = {
        {"Cannot authenticate", "wrong password, or no such account; check WITS_XMPP_PASSWORD"},
        {"SSL_CTX_load_verify_locations",
         "WITS_XMPP_CA_FILE is not a readable file of certificates"},
        {"TLS is not supported", "the server offers no TLS; give it a certificate"},
    };
    static const char not_connected[] = "connection failed, error ";
    if (strncmp(line, not_connected, sizeof not_connected - 1) == 0) {
        int code = (int)strtol(line + sizeof not_connected - 1, NULL, 10);
        fail(context, CONNECTION_LOST, "%s", uv_strerror(uv_translate_sys_error(code)));
    }
    for (size_t i = 0; level == XMPP_LEVEL_ERROR && i < count_of(refusals); i++)
        if (strstr(line, refusals[i].logged))
            fail(context, CONNECTION_REFUSED, "%s", refusals[i].cause);
}

static int on_bad_certificate(const xmpp_tlscert_t *certificate, const char *const cause) {
    (void)certificate;
    fail(dialling, CONNECTION_REFUSED,
         "bad certificate (%s); it must be valid for %s, and signed by an authority of the "
         "system or in WITS_XMPP_CA_FILE",
         cause, dialling->server->domain);
    return 0;
}

static void keep_socket(dial *self, int copy) {
    uv_mutex_lock(&self->socket_lock);
    if (self->socket >= 0)
        close(self->socket);
    self->socket = copy;
    uv_mutex_unlock(&self->socket_lock);
}

static int on_socket(xmpp_conn_t *stream, void *handle) {
    (void)stream;
    int number = *(int *)handle, on = 1;
    /* libstrophe calls select(), which aborts on a higher number. */
    int copy = number < FD_SETSIZE ? fcntl(number, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0) {
        fail(dialling, CONNECTION_LOST, "this process has too many files and sockets open");
        return -1;
    }
    keep_socket(dialling, copy);
    fcntl(number, F_SETFD, FD_CLOEXEC);
    return setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

static void on_event(xmpp_conn_t *stream, xmpp_conn_event_t event, int code,
                     xmpp_stream_error_t *error, void *context) {
    (void)stream, (void)code;
    dial *self = context;
    self->is_open = event == XMPP_CONN_CONNECT;
    if (self->is_open)
        text_cut(&self->why, 0);
    else if (error && error->type == XMPP_SE_HOST_UNKNOWN)
        fail(self, CONNECTION_REFUSED, "the server does not serve the domain %s",
             self->server->domain);
    else if (error && error->text)
        fail(self, CONNECTION_LOST, "the server said: %.200s", error->text);
    else
        fail(self, CONNECTION_LOST, "the connection was closed");
}

bool dial_init(dial *self, const connection_def *def) {
    static uv_once_t once = UV_ONCE_INIT;
    *self = (dial){.server = def->server, .host = def->host, .log = {on_log, self}, .socket = -1};
    uv_mutex_init(&self->socket_lock);
    if (!late_load(STROPHE_SONAME, &self->why)) {
        self->how = CONNECTION_REFUSED;
        return false;
    }
    uv_once(&once, xmpp_initialize);
    strophe_heap_init(&self->heap);
    self->library = xmpp_ctx_new(&self->heap.functions, &self->log);
    self->stream = xmpp_conn_new(self->library);
    xmpp_conn_set_jid(self->stream, def->address);
    xmpp_conn_set_pass(self->stream, def->server->password);
    xmpp_conn_set_sockopt_callback(self->stream, on_socket);
    xmpp_conn_set_certfail_handler(self->stream, on_bad_certificate);
    if (def->server->authority)
        xmpp_conn_set_cafile(self->stream, def->server->authority);
    return true;
}

static bool is_loopback(const char *numeric) {
    return strncmp(numeric, "127.", 4) == 0 || strcmp(numeric, "::1") == 0;
}

static void try_address(dial *self, const struct sockaddr *address) {
    char numeric[INET6_ADDRSTRLEN] = "";
    uv_ip_name(address, numeric, sizeof numeric);
    bool is_verified = self->server->authority || !is_loopback(numeric);
    /* Channels acknowledge from end to end, so the stream's own acknowledgements only cost time. */
    xmpp_conn_set_flags(self->stream,
                        XMPP_CONN_FLAG_DISABLE_SM | (is_verified ? XMPP_CONN_FLAG_MANDATORY_TLS
                                                                 : XMPP_CONN_FLAG_TRUST_TLS));
    text_cut(&self->why, 0);
    if (xmpp_connect_client(self->stream, numeric, self->server->port, on_event, self) != XMPP_EOK)
        fail(self, CONNECTION_LOST, "there is no route to it");
    uint64_t deadline = uv_hrtime() + CONNECT_MS * UINT64_C(1000000);
    while (!self->is_open && !self->why.length && !self->is_cancelled) {
        if (xmpp_conn_is_connecting(self->stream) && uv_hrtime() > deadline) {
            fail(self, CONNECTION_LOST, "it does not answer");
            shutdown(self->socket, SHUT_RDWR); /* frees libstrophe for the next address */
        }
        xmpp_run_once(self->library, GLANCE_MS);
    }
}

void dial_run(dial *self) {
    dialling = self;
    /* libuv's needs a loop, even to block. */
    struct addrinfo *addresses = NULL;
    int status =
        getaddrinfo(self->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (status != 0)
        fail(self, CONNECTION_LOST, "%s",
             status == EAI_NONAME ? "there is no such host" : gai_strerror(status));
    for (struct addrinfo *found = addresses; found; found = found->ai_next) {
        try_address(self, found->ai_addr);
        if (self->how == CONNECTION_REFUSED || !xmpp_conn_is_disconnected(self->stream))
            break;
    }
    if (addresses)
        freeaddrinfo(addresses);
    self->log.handler = NULL; /* or every stanza is formatted for it */
    self->heap.is_logging_in = false;
    dialling = NULL;
}

void dial_cancel(dial *self) {
    self->is_cancelled = true;
    uv_mutex_lock(&self->socket_lock);
    if (self->socket >= 0)
        shutdown(self->socket, SHUT_RD);
    uv_mutex_unlock(&self->socket_lock);
}

void dial_free(dial *self) {
    if (self->library) {
        xmpp_conn_release(self->stream);
        xmpp_ctx_free(self->library);
    }
    keep_socket(self, -1);
    uv_mutex_destroy(&self->socket_lock);
    text_free(&self->why);
}
