/* What both transports need: addresses, and each peer's messages in order. */
#include <stdlib.h>
#include <string.h>

#include "bridge/server/transport.h"
#include "runtime/system.h"

parcel *parcel_create(const char *chars, size_t length) {
    parcel *self = memory_alloc(sizeof *self + length);
    *self = (parcel){.length = length, .is_oversized = !chars};
    if (chars)
        memcpy(self->chars, chars, length);
    return self;
}

void parcels_free(list *parcels) {
    list_each (each, parcels, parcel, link)
        free(each);
    *parcels = (list){0};
}

static bool may_speak(const port_peer *peer) {
    return !peer->is_paused && !peer->is_dropped &&
           (peer->unsent_bytes < PORT_BACKLOG_BYTES || peer->has_hung_up);
}

static void hand_over(port_peer *from, const char *chars, size_t length) {
    from->has_spoken = true;
    from->home->def.message(from->home->def.context, from, chars, length);
}

void port_receive(port_peer *from, const char *chars, size_t length) {
    if (may_speak(from) && !from->inbox.first) {
        hand_over(from, chars, length);
    } else if (!from->is_dropped) {
        list_append(&from->inbox, &parcel_create(chars, length)->link);
        from->inbox_bytes += sizeof(parcel) + length;
    }
}

static void forget(port_peer *peer) {
    list_remove(&peer->home->peers, &peer->link);
    parcels_free(&peer->inbox);
    peer->is_dropped = true;
    peer->home->carrier->release(peer);
}

static void serve(port_peer *peer) {
    const port_def *def = &peer->home->def;
    while (may_speak(peer) && peer->inbox.first) {
        parcel *next = list_item(peer->inbox.first, parcel, link);
        list_remove(&peer->inbox, &next->link);
        peer->inbox_bytes -= sizeof *next + next->length;
        hand_over(peer, next->is_oversized ? NULL : next->chars, next->length);
        free(next);
    }
    bool has_gone = peer->has_hung_up && may_speak(peer);
    if (has_gone && peer->has_spoken)
        def->gone(def->context, peer);
    if (has_gone || peer->is_dropped)
        forget(peer);
}

static void do_chores(uv_idle_t *chores) {
    port *self = chores->data;
    uv_idle_stop(chores);
    list_each (peer, &self->peers, port_peer, link)
        serve(peer);
    self->carrier->tend(self);
}

void port_stir(port *self) {
    if (!self->is_closing)
        uv_idle_start(&self->chores, do_chores);
}

void port_admit(port *self, port_peer *newcomer) {
    newcomer->home = self;
    list_append(&self->peers, &newcomer->link);
}

void port_note_hang_up(port_peer *peer) {
    peer->has_hung_up = true;
    port_stir(peer->home);
}

void port_send(port_peer *to, const char *chars, size_t length) {
    to->home->carrier->send(to, chars, length);
}

void port_pause(port_peer *peer, bool is_paused) {
    peer->is_paused = is_paused;
    if (!is_paused && (peer->inbox.first || peer->has_hung_up))
        port_stir(peer->home);
}

void port_drop(port_peer *peer) {
    peer->is_dropped = true;
    port_stir(peer->home);
}

void **port_peer_data(port_peer *peer) {
    return &peer->data;
}

port *port_open(const port_def *def, text *why) {
    struct sockaddr_storage where = {0};
    if (!address_resolve(def->loop, def->address, &where, why))
        return NULL;
    port *self = memory_new(port);
    self->def = *def;
    self->carrier = def->kind == PORT_TCP ? &tcp_transport : &zmq_transport;
    uv_idle_init(def->loop, &self->chores);
    self->chores.data = self;
    if (!self->carrier->listen(self, &where, why)) {
        port_close(self);
        return NULL;
    }
    address_write(&where, &self->address);
    self->is_loopback = address_is_loopback(&where);
    return self;
}

void port_close(port *self) {
    if (!self)
        return;
    self->is_closing = true;
    list_each (peer, &self->peers, port_peer, link)
        forget(peer);
    self->carrier->close(self);
    text_free(&self->address);
    uv_close((uv_handle_t *)&self->chores, handle_free_data);
}

const char *port_address(const port *self) {
    return text_string(&self->address);
}

bool port_is_loopback(const port *self) {
    return self->is_loopback;
}

const char *port_public_key(const port *self) {
    return self->public_key;
}
