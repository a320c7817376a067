/* transport.h: what a port shares with its two transports. */
#ifndef WITS_BRIDGE_SERVER_TRANSPORT_H
#define WITS_BRIDGE_SERVER_TRANSPORT_H

#include <uv.h>

#include "bridge/server/port.h"
#include "runtime/address.h"
#include "runtime/base/list.h"

/* Of one peer's unread answers, and of its messages that wait. */
enum { PORT_BACKLOG_BYTES = 32 << 20 };

/* A message that waits, in either direction. */
typedef struct {
    list_link link;
    size_t length;
    bool is_oversized;
    char chars[];
} parcel;

/* A transport's own record of a connection begins with this. */
struct port_peer {
    port *home;
    void *data;
    list inbox;
    size_t inbox_bytes, unsent_bytes;
    bool has_spoken, is_paused, has_hung_up, is_dropped;
    list_link link;
};

typedef struct {
    /* Sets `wire`, and the port number in `where`. */
    bool (*listen)(port *self, struct sockaddr_storage *where, text *why);
    void (*send)(port_peer *to, const char *chars, size_t length);
    /* Outside every other callback, once port_stir has been called. */
    void (*tend)(port *self);
    /* Ends the connection and frees the peer, now or later. */
    void (*release)(port_peer *peer);
    /* Also after a `listen` that failed. */
    void (*close)(port *self);
} transport;

extern const transport tcp_transport, zmq_transport;

struct port {
    port_def def;
    const transport *carrier;
    void *wire; /* the transport's own state */
    list peers;
    uv_idle_t chores;
    text address;
    char public_key[41];
    bool is_loopback, is_closing;
};

parcel *parcel_create(const char *chars, size_t length);
void parcels_free(list *parcels);

void port_admit(port *self, port_peer *newcomer);
/* NULL `chars`: an oversized message. */
void port_receive(port_peer *from, const char *chars, size_t length);
void port_note_hang_up(port_peer *peer);
/* Asks for a look at every peer, and for `tend`, before the loop sleeps. */
void port_stir(port *self);

#endif
