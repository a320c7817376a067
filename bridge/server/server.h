/* server.h: a port on which engines reach the bridge. Use from the node's thread. */
#ifndef WITS_BRIDGE_SERVER_SERVER_H
#define WITS_BRIDGE_SERVER_SERVER_H

#include "bridge/protocol/bridge.h"
#include "bridge/server/port.h"

typedef struct {
    bridge *hub;
    const char *token; /* may be NULL, and may be set until the node runs */
    port *socket;
} server;

/* Sets `socket`. Of `def` it needs the loop, kind, address and key. False, with the cause added to
 * `why`, if it cannot listen. End with port_close, before bridge_destroy. */
bool server_listen(server *self, port_def def, text *why);

#endif
