/* dial.h: the blocking part of a connection: names, TCP, TLS and the login. */
#ifndef WITS_RUNTIME_LINK_STROPHE_DIAL_H
#define WITS_RUNTIME_LINK_STROPHE_DIAL_H

#include <stdatomic.h>

#include "runtime/link/connection.h"
#include "runtime/link/strophe/heap.h"
#include "runtime/link/strophe/library.h"

typedef struct {
    const link_server *server;
    const char *host;
    strophe_heap heap;
    xmpp_log_t log;
    xmpp_ctx_t *library;
    xmpp_conn_t *stream;
    /* A copy of libstrophe's socket, or -1. It closes its own without warning. */
    int socket;
    uv_mutex_t socket_lock;
    atomic_bool is_cancelled;
    bool is_open; /* logged in, and not disconnected since */
    connection_end how;
    text why;
} dial;

/* False if libstrophe cannot be loaded, as `how` and `why` then say. Free it either way. */
bool dial_init(dial *self, const connection_def *def);
/* Blocks until `is_open`, or until `how` and `why` say what went wrong. */
void dial_run(dial *self);
/* From any thread. Makes dial_run return, and keeps dial_free from waiting for the server. */
void dial_cancel(dial *self);
void dial_free(dial *self);

#endif
