/* port.h: a listening socket that carries whole messages, over ZeroMQ or as lines on plain TCP. It
 * knows nothing of what they say, and never blocks. Use from the loop's thread. */
#ifndef WITS_BRIDGE_SERVER_PORT_H
#define WITS_BRIDGE_SERVER_PORT_H

#include <stdbool.h>

#include "runtime/base/text.h"

enum { PORT_LARGEST_MESSAGE = 16 << 20 };

typedef struct port port;
/* One connection. It lasts until `gone` or port_drop. */
typedef struct port_peer port_peer;

typedef enum { PORT_TCP, PORT_ZMQ } port_kind;

typedef struct {
    struct uv_loop_s *loop;
    port_kind kind;
    const char *address;    /* HOST:PORT, [IPV6]:PORT, or PORT on 127.0.0.1; port 0 picks one */
    const char *secret_key; /* for CURVE, in Z85; may be NULL */
    void *context;
    /* `chars` lasts for the call. It is NULL for a message past PORT_LARGEST_MESSAGE. A peer's
     * messages wait while it is paused, or is far behind in reading what it has been sent. */
    void (*message)(void *context, port_peer *from, const char *chars, size_t length);
    /* After its last message. Only for a peer that has sent one, and has not been dropped. */
    void (*gone)(void *context, port_peer *peer);
} port_def;

/* NULL, with the cause added to `why`, if it cannot listen there. The loop must then still run
 * once, as after port_close. */
port *port_open(const port_def *def, text *why);
/* Sends what it can within a moment, and calls nothing more. The loop must run once more to free
 * it. Not from one of its callbacks. NULL is ignored. */
void port_close(port *self);
/* "127.0.0.1:43211" */
const char *port_address(const port *self);
bool port_is_loopback(const port *self);
/* "" without CURVE. */
const char *port_public_key(const port *self);

/* Copies the message, which must end in its one newline. */
void port_send(port_peer *to, const char *chars, size_t length);
/* Its next messages, and its `gone`, wait until it is resumed. They never come during this call. */
void port_pause(port_peer *peer, bool is_paused);
/* Forgets the peer. Its connection closes, after what it has been sent. Over ZeroMQ, which cannot
 * tell when that is, only one that has been sent nothing is closed. */
void port_drop(port_peer *peer);
/* The user's own pointer for a peer. At first NULL. */
void **port_peer_data(port_peer *peer);

#endif
