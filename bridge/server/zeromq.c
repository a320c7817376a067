/* A ZeroMQ ROUTER. The one user of libzmq.
 *
 * A ROUTER does not say when a peer has gone. Its monitor does, but by file descriptor, so each
 * peer is known by the descriptor on which its messages arrive. */
#include <stdlib.h>
#include <string.h>
#include <zmq.h>

#include "bridge/server/transport.h"
#include "runtime/base/vec.h"
#include "runtime/late.h"

#define zmq_bind LATE(ZMQ_SONAME, zmq_bind)
#define zmq_close LATE(ZMQ_SONAME, zmq_close)
#define zmq_connect LATE(ZMQ_SONAME, zmq_connect)
#define zmq_ctx_new LATE(ZMQ_SONAME, zmq_ctx_new)
#define zmq_ctx_term LATE(ZMQ_SONAME, zmq_ctx_term)
#define zmq_curve_public LATE(ZMQ_SONAME, zmq_curve_public)
#define zmq_errno LATE(ZMQ_SONAME, zmq_errno)
#define zmq_getsockopt LATE(ZMQ_SONAME, zmq_getsockopt)
#define zmq_msg_close LATE(ZMQ_SONAME, zmq_msg_close)
#define zmq_msg_data LATE(ZMQ_SONAME, zmq_msg_data)
#define zmq_msg_get LATE(ZMQ_SONAME, zmq_msg_get)
#define zmq_msg_init LATE(ZMQ_SONAME, zmq_msg_init)
#define zmq_msg_more LATE(ZMQ_SONAME, zmq_msg_more)
#define zmq_msg_recv LATE(ZMQ_SONAME, zmq_msg_recv)
#define zmq_msg_size LATE(ZMQ_SONAME, zmq_msg_size)
#define zmq_recv LATE(ZMQ_SONAME, zmq_recv)
#define zmq_send LATE(ZMQ_SONAME, zmq_send)
#define zmq_setsockopt LATE(ZMQ_SONAME, zmq_setsockopt)
#define zmq_socket LATE(ZMQ_SONAME, zmq_socket)
#define zmq_socket_monitor LATE(ZMQ_SONAME, zmq_socket_monitor)

enum {
    MESSAGES_PER_LOOK = 1000,
    /* One up to this size can be refused politely. Past it, libzmq closes the connection. */
    LARGEST_RECEIVED = 4 * PORT_LARGEST_MESSAGE,
    /* A ROUTER cannot stop reading from one peer alone, so one this far ahead is cut off. */
    LARGEST_INBOX = 8 * PORT_BACKLOG_BYTES,
    KEEP_ALIVE_SECONDS = 10,
    LINGER_MS = 200,
    KEY_LENGTH = 40,
    BOTH_DIRECTIONS = 2, /* SHUT_RDWR, and Windows's SD_BOTH */
};

#define MONITOR_ADDRESS "inproc://monitor"

typedef struct {
    void *context, *router, *monitor;
    uv_poll_t watchers[2];
    int watcher_count;
    VEC(bool) is_connected; /* by descriptor */
} zmq_wire;

typedef struct {
    port_peer peer;
    list outbox; /* what its pipe had no room for */
    int descriptor;
    bool is_cut; /* its connection has closed, but its last messages may still be on their way */
    bool has_been_answered;
    size_t identity_length;
    char identity[256];
} dealer;

/* False if it must wait. What is sent to a peer that has gone is dropped. */
static bool try_to_send(dealer *to, const char *chars, size_t length) {
    void *router = ((zmq_wire *)to->peer.home->wire)->router;
    if (zmq_send(router, to->identity, to->identity_length, ZMQ_SNDMORE | ZMQ_DONTWAIT) < 0) {
        to->is_cut |= zmq_errno() == EHOSTUNREACH;
        return to->is_cut;
    }
    while (zmq_send(router, chars, length, ZMQ_DONTWAIT) < 0 && zmq_errno() == EINTR)
        continue;
    return true;
}

static void send_outbox(dealer *self) {
    list_each (next, &self->outbox, parcel, link) {
        if (!try_to_send(self, next->chars, next->length))
            return;
        list_remove(&self->outbox, &next->link);
        self->peer.unsent_bytes -= sizeof *next + next->length;
        free(next);
        port_stir(self->peer.home);
    }
}

/* Any use of a socket may swallow the signal on its descriptor, so it is looked at again. */
static void send_message(port_peer *to, const char *chars, size_t length) {
    dealer *self = container_of(to, dealer, peer);
    self->has_been_answered = true;
    port_stir(to->home);
    if (self->is_cut || (!self->outbox.first && try_to_send(self, chars, length - 1)))
        return;
    list_append(&self->outbox, &parcel_create(chars, length - 1)->link);
    to->unsent_bytes += sizeof(parcel) + length - 1;
}

static void read_monitor(port *home) {
    zmq_wire *wire = home->wire;
    char notice[6];
    while (zmq_recv(wire->monitor, notice, sizeof notice, ZMQ_DONTWAIT) >= 0) {
        uint16_t happened;
        uint32_t descriptor;
        memcpy(&happened, notice, sizeof happened);
        memcpy(&descriptor, notice + sizeof happened, sizeof descriptor);
        zmq_recv(wire->monitor, notice, sizeof notice, 0); /* the address */
        while (wire->is_connected.count <= descriptor)
            vec_push(&wire->is_connected, false);
        wire->is_connected.items[descriptor] = happened == ZMQ_EVENT_ACCEPTED;
        list_each (each, &home->peers, dealer, peer.link)
            each->is_cut |= each->descriptor == (int)descriptor;
    }
}

static bool is_connected(const zmq_wire *wire, int descriptor) {
    return (uint32_t)descriptor < wire->is_connected.count && wire->is_connected.items[descriptor];
}

static dealer *sender_of(port *home, zmq_msg_t *identity, int descriptor) {
    zmq_wire *wire = home->wire;
    size_t length = zmq_msg_size(identity);
    list_each (each, &home->peers, dealer, peer.link) {
        if (each->identity_length != length || each->peer.has_hung_up ||
            memcmp(each->identity, zmq_msg_data(identity), length) != 0)
            continue;
        /* An identity of the peer's own choosing may come back on the same descriptor. */
        if (each->descriptor == descriptor && each->identity[0])
            each->is_cut = !is_connected(wire, descriptor);
        if (each->descriptor == descriptor)
            return each;
        each->is_cut = true;
    }
    read_monitor(home);
    dealer *self = memory_new(dealer);
    self->descriptor = descriptor;
    self->is_cut = !is_connected(wire, descriptor);
    self->identity_length = length;
    memcpy(self->identity, zmq_msg_data(identity), length);
    port_admit(home, &self->peer);
    return self;
}

static void cut_off(dealer *self) {
    read_monitor(self->peer.home);
    if (!self->is_cut)
        shutdown(self->descriptor, BOTH_DIRECTIONS);
    self->is_cut = true;
}

/* Of a message in several parts, the last counts. */
static bool receive_one(port *home) {
    void *router = ((zmq_wire *)home->wire)->router;
    zmq_msg_t identity, content;
    zmq_msg_init(&identity);
    zmq_msg_init(&content);
    bool has_come = zmq_msg_recv(&identity, router, ZMQ_DONTWAIT) >= 0;
    if (has_come) {
        while (zmq_msg_recv(&content, router, ZMQ_DONTWAIT) < 0 || zmq_msg_more(&content))
            continue;
        dealer *from = sender_of(home, &identity, zmq_msg_get(&content, ZMQ_SRCFD));
        size_t length = zmq_msg_size(&content);
        if (from->peer.inbox_bytes > LARGEST_INBOX)
            cut_off(from);
        else if (length > PORT_LARGEST_MESSAGE)
            port_receive(&from->peer, NULL, 0);
        else
            port_receive(&from->peer, zmq_msg_data(&content), length);
    }
    zmq_msg_close(&identity);
    zmq_msg_close(&content);
    return has_come;
}

static bool has_input(void *socket) {
    int events = 0;
    size_t size = sizeof events;
    return zmq_getsockopt(socket, ZMQ_EVENTS, &events, &size) != 0 || events & ZMQ_POLLIN;
}

static void tend(port *home) {
    zmq_wire *wire = home->wire;
    if (has_input(wire->monitor))
        read_monitor(home);
    for (int count = 0; count < MESSAGES_PER_LOOK && receive_one(home); count++)
        continue;
    if (has_input(wire->router)) {
        port_stir(home);
        return;
    }
    list_each (each, &home->peers, dealer, peer.link) {
        if (each->is_cut && !each->peer.has_hung_up)
            port_note_hang_up(&each->peer);
        else if (each->outbox.first)
            send_outbox(each);
        if (each->outbox.first && has_input(wire->router))
            port_stir(home);
    }
}

static void wake(uv_poll_t *watcher, int status, int events) {
    (void)status;
    (void)events;
    tend(watcher->data);
}

static void release(port_peer *peer) {
    dealer *self = container_of(peer, dealer, peer);
    if (!self->has_been_answered)
        cut_off(self);
    parcels_free(&self->outbox);
    free(self);
}

static void set_option(void *socket, int option, int value) {
    zmq_setsockopt(socket, option, &value, sizeof value);
}

static bool use_curve(port *home, text *why) {
    void *router = ((zmq_wire *)home->wire)->router;
    const char *key = home->def.secret_key;
    if (strlen(key) != KEY_LENGTH || zmq_curve_public(home->public_key, key) != 0) {
        text_add(why, "the secret key must be 40 characters of Z85, as curve_keygen prints it");
        return false;
    }
    set_option(router, ZMQ_CURVE_SERVER, true);
    zmq_setsockopt(router, ZMQ_CURVE_SECRETKEY, key, KEY_LENGTH + 1);
    return true;
}

static bool watch(port *home, void *socket) {
    zmq_wire *wire = home->wire;
    uv_poll_t *watcher = &wire->watchers[wire->watcher_count];
    uv_os_sock_t descriptor;
    size_t size = sizeof descriptor;
    if (zmq_getsockopt(socket, ZMQ_FD, &descriptor, &size) != 0 ||
        uv_poll_init_socket(home->def.loop, watcher, descriptor) != 0)
        return false;
    wire->watcher_count++;
    watcher->data = home;
    return uv_poll_start(watcher, UV_READABLE, wake) == 0;
}

static bool create_sockets(port *home, bool is_ipv6) {
    zmq_wire *wire = home->wire;
    int64_t largest = LARGEST_RECEIVED;
    if (!(wire->context = zmq_ctx_new()) ||
        !(wire->router = zmq_socket(wire->context, ZMQ_ROUTER)) ||
        !(wire->monitor = zmq_socket(wire->context, ZMQ_PAIR)))
        return false;
    set_option(wire->router, ZMQ_ROUTER_MANDATORY, true);
    set_option(wire->router, ZMQ_ROUTER_HANDOVER, true);
    set_option(wire->router, ZMQ_IPV6, is_ipv6);
    set_option(wire->router, ZMQ_LINGER, LINGER_MS);
    set_option(wire->router, ZMQ_TCP_KEEPALIVE, true);
    set_option(wire->router, ZMQ_TCP_KEEPALIVE_IDLE, KEEP_ALIVE_SECONDS);
    set_option(wire->router, ZMQ_TCP_KEEPALIVE_INTVL, 1);
    zmq_setsockopt(wire->router, ZMQ_MAXMSGSIZE, &largest, sizeof largest);
    /* A monitor that is full would block libzmq's thread. */
    set_option(wire->monitor, ZMQ_RCVHWM, 0);
    return zmq_socket_monitor(wire->router, MONITOR_ADDRESS,
                              ZMQ_EVENT_ACCEPTED | ZMQ_EVENT_DISCONNECTED) == 0 &&
           zmq_connect(wire->monitor, MONITOR_ADDRESS) == 0 && watch(home, wire->router) &&
           watch(home, wire->monitor);
}

static bool bind_router(void *router, struct sockaddr_storage *where) {
    text endpoint = {0};
    char bound[128];
    size_t size = sizeof bound;
    text_add(&endpoint, "tcp://");
    address_write(where, &endpoint);
    bool is_bound = zmq_bind(router, endpoint.chars) == 0 &&
                    zmq_getsockopt(router, ZMQ_LAST_ENDPOINT, bound, &size) == 0;
    text_free(&endpoint);
    if (is_bound) /* both families keep the port at the same place */
        ((struct sockaddr_in *)where)->sin_port =
            htons((uint16_t)strtoul(strrchr(bound, ':') + 1, NULL, 10));
    return is_bound;
}

static bool start_listening(port *home, struct sockaddr_storage *where, text *why) {
    if (!late_load(ZMQ_SONAME, why))
        return false;
    zmq_wire *wire = home->wire = memory_new(zmq_wire);
    bool is_made = create_sockets(home, where->ss_family == AF_INET6);
    if (is_made && home->def.secret_key && !use_curve(home, why))
        return false;
    if (!is_made || !bind_router(wire->router, where)) {
        text_add(why, uv_strerror(uv_translate_sys_error(zmq_errno())));
        return false;
    }
    port_stir(home);
    return true;
}

static void free_wire_at_last(uv_handle_t *watcher) {
    zmq_wire *wire = watcher->data;
    if (!--wire->watcher_count)
        free(wire);
}

static void close_wire(port *home) {
    zmq_wire *wire = home->wire;
    if (!wire)
        return;
    for (int i = 0; i < wire->watcher_count; i++) {
        wire->watchers[i].data = wire;
        uv_close((uv_handle_t *)&wire->watchers[i], free_wire_at_last);
    }
    zmq_socket_monitor(wire->router, NULL, 0);
    zmq_close(wire->monitor);
    zmq_close(wire->router);
    while (zmq_ctx_term(wire->context) != 0 && zmq_errno() == EINTR)
        continue;
    vec_free(&wire->is_connected);
    if (!wire->watcher_count)
        free(wire);
}

const transport zmq_transport = {start_listening, send_message, tend, release, close_wire};
