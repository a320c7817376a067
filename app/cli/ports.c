#include "app/cli/ports.h"

#include <uv.h>

#include "app/engines.h"
#include "app/scenario/secrets.h"
#include "bridge/server/server.h"
#include "runtime/address.h"

static const char *const kind_names[] = {[PORT_TCP] = "tcp", [PORT_ZMQ] = "zmq"};

typedef struct {
    simulation *loaded;
    bridge *hub;
    server servers[count_of(kind_names)];
    const char *token, *key;
    text own_token;
    arena store;
} ports;

static bool read_secrets(ports *self, const run_def *run) {
    disk read = {0};
    file_source files = disk_files(&read);
    mistakes found = {0};
    self->token = token_named("WITS_BRIDGE_TOKEN", &self->store, &found);
    self->key = secret_named("WITS_BRIDGE_KEY", &files, &self->store, &found);
    console_show_mistakes(run->user, &found, MISTAKE_ERROR);
    bool is_read = !found.errors;
    mistakes_free(&found);
    disk_free(&read);
    return is_read;
}

static bool make_token(ports *self, console *user) {
    if (self->own_token.length)
        return true;
    int status = secret_draw(&self->own_token);
    if (status) {
        console_say(user, "cannot make a token: %s; set WITS_BRIDGE_TOKEN", uv_strerror(status));
        return false;
    }
    console_say(user, "other machines can reach this port, so each hello needs the token %s",
                self->own_token.chars);
    return true;
}

static bool open_port(ports *self, const run_def *run, port_kind kind, const char *address) {
    server *opened = &self->servers[kind];
    text why = {0};
    if (!address)
        return true;
    *opened = (server){self->hub, .token = self->token};
    port_def def = {node_loop(simulation_node(run->loaded)), kind, address,
                    .secret_key = self->key};
    if (!server_listen(opened, def, &why)) {
        console_say(run->user, "cannot listen on --%s %s: %s", kind_names[kind], address,
                    text_string(&why));
        text_free(&why);
        return false;
    }
    if (!opened->token && !port_is_loopback(opened->socket)) {
        if (!make_token(self, run->user))
            return false;
        opened->token = self->own_token.chars;
    }
    if (*port_public_key(opened->socket))
        console_say(run->user, "the CURVE public key is %s", port_public_key(opened->socket));
    console_say(run->user, "listening on %s %s", kind_names[kind], port_address(opened->socket));
    return true;
}

static bool open_ports(const run_def *run, void **state) {
    const options *asked = run->asked;
    if (!options_have_port(asked))
        return true;
    ports *self = *state = memory_new(ports);
    self->hub = engines_bridge(run->loaded, run->plan, false, asked->exits_with_engine);
    self->loaded = run->loaded;
    return read_secrets(self, run) && open_port(self, run, PORT_TCP, asked->tcp) &&
           open_port(self, run, PORT_ZMQ, asked->zmq);
}

static bool close_ports(void *state, node_outcome outcome) {
    ports *self = state;
    (void)outcome;
    bridge_answer_all(self->hub);
    for (size_t i = 0; i < count_of(self->servers); i++)
        port_close(self->servers[i].socket);
    simulation_show_engines(self->loaded, NULL);
    bridge_destroy(self->hub);
    text_free(&self->own_token);
    arena_free(&self->store);
    free(self);
    return true;
}

const attachment ports_attachment = {open_ports, close_ports};
