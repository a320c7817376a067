/* connection.h: one attempt to log in to one host, and the stream that follows. All that can block
 * happens on a thread of its own; the callbacks run on the loop's. */
#ifndef WITS_RUNTIME_LINK_CONNECTION_H
#define WITS_RUNTIME_LINK_CONNECTION_H

#include "runtime/link.h"
#include "runtime/link/stanza.h"

typedef struct connection connection;

typedef enum {
    CONNECTION_LOST,    /* worth another try */
    CONNECTION_SLOW,    /* the login took too long */
    CONNECTION_REFUSED, /* it will fail again until somebody changes a setting */
} connection_end;

typedef struct {
    uv_loop_t *loop;
    const link_server *server; /* must outlive the connection, as must `host` */
    const char *host;
    const char *address; /* USER@DOMAIN/RESOURCE; it is copied */
    uint32_t login_ms;
    void *context;
    void (*opened)(void *context);
    void (*received)(void *context, const stanza *element);
    /* After the stanzas of one read. */
    void (*drained)(void *context);
    /* The last callback. Close the connection. */
    void (*ended)(void *context, connection_end how, const char *why);
} connection_def;

connection *connection_open(const connection_def *def);
/* Only once it has opened. Runs no callback. */
void connection_write(connection *self, const char *xml, size_t length);
/* Stanzas that wait for room in the socket. */
uint32_t connection_waiting(const connection *self);
/* Call a few times a second: libstrophe can hold bytes that its socket gives no sign of. */
void connection_nudge(connection *self);
/* No callback follows. Allowed within one. The loop frees it. */
void connection_close(connection *self);

#endif
