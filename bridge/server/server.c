#include "bridge/server/server.h"

static void send_answer(void *peer, const char *chars, size_t length) {
    port_send(peer, chars, length);
    port_pause(peer, false);
}

static void take_message(void *context, port_peer *from, const char *chars, size_t length) {
    const server *self = context;
    void **own = port_peer_data(from);
    if (!*own)
        *own = guest_open(self->hub, &(guest_def){self->token, from, send_answer});
    port_pause(from, true);
    if (guest_take(*own, chars, length))
        return;
    guest_close(*own);
    port_drop(from);
}

static void take_leave(void *context, port_peer *peer) {
    (void)context;
    guest_close(*port_peer_data(peer));
}

bool server_listen(server *self, port_def def, text *why) {
    def.context = self;
    def.message = take_message;
    def.gone = take_leave;
    self->socket = port_open(&def, why);
    return self->socket != NULL;
}
