/* login.h: keeps one account logged in. It tries the hosts in turn, backs off, and notices a
 * connection that has gone silent. */
#ifndef WITS_RUNTIME_LINK_LOGIN_H
#define WITS_RUNTIME_LINK_LOGIN_H

#include "runtime/link.h"
#include "runtime/link/stanza.h"

typedef struct login login;

typedef struct {
    uv_loop_t *loop;
    const link_server *server;
    const char *account;  /* USER@DOMAIN */
    const char *resource; /* each connection adds a hyphen and its number */
    uint32_t slack_ms;    /* added to the time that the server is given */
    bool is_gauged;       /* find out, at the first login, whether the server throttles */
    bool is_secondary;    /* another login of this process reports what becomes of the server */
    void *context;
    void (*online)(void *context);
    void (*received)(void *context, const stanza *element);
    void (*trouble)(void *context, const char *message, bool is_fatal);
    /* The rest are optional. */
    void (*offline)(void *context);
    /* After the stanzas of one read. */
    void (*drained)(void *context);
    /* The server has handled all that was written before login_sync. */
    void (*synced)(void *context);
    /* Each time that login_clock has moved. */
    void (*ticked)(void *context);
} login_def;

/* All that `def` points to must outlive the login. */
login *login_open(const login_def *def);
/* Whole stanzas. False, and nothing is sent, while offline. Runs no callback. */
bool login_write(login *self, const char *xml, size_t length);
/* Whether so much waits for the socket that what no window bounds should be held back. */
bool login_is_behind(const login *self);
void login_sync(login *self);
/* Milliseconds, from 1. It stands still while this process is stalled, which is no fault of others.
 */
uint64_t login_clock(const login *self);
/* Ends the stream after what has been written, and never logs in again. */
void login_leave(login *self);
/* Not from a callback. Leaves, and runs the loop briefly until the server has it all. No callback
 * follows, and the loop frees it. */
void login_close(login *self);

#endif
