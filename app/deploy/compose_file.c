#include "app/deploy/compose_file.h"

#include <inttypes.h>

#include "app/deploy/server_config.h"

enum { CLUSTER_PORT = 5210 }; /* as in docker/ejabberd.Dockerfile */

typedef struct {
    const compose_def *def;
    uint32_t host;
    arena *store;
    text yaml;
} writer;

static const char preamble[] =
    COMPOSE_HEADING ", which replaces it each time.\n"
                    "# Put your own changes in docker-compose.override.yml.\n"
                    "x-confined: &confined\n"
                    "  init: true\n"
                    "  read_only: true\n"
                    "  tmpfs: [/tmp]\n"
                    "  cap_drop: [ALL]\n"
                    "  security_opt: [\"no-new-privileges:true\"]\n"
                    "  logging: {driver: json-file, options: {max-size: 10m, max-file: \"5\"}}\n"
                    "\n"
                    "services:\n";

uint32_t compose_server_count(const compose_def *def) {
    return def->ejabberds ? def->ejabberds : 1;
}

bool compose_has_server(const compose_def *def, uint32_t host) {
    return host < compose_server_count(def);
}

static bool is_here(const writer *self, uint32_t server) {
    return !self->def->hosts.count || server == self->host;
}

/* No node can have such a name, and Erlang wants the dot. */
static const char *server_service(const compose_def *def, uint32_t server, arena *store) {
    return def->ejabberds ? arena_format(store, "ejabberd-%u.xmpp", server + 1) : "prosody.xmpp";
}

const char *compose_member(const compose_def *def, uint32_t server, arena *store) {
    return arena_format(store, "ejabberd@%s",
                        def->hosts.count ? def->hosts.items[server]
                                         : server_service(def, server, store));
}

/* Docker's names are ASCII. */
static const char *node_service(const char *name, arena *store) {
    const char *service = (unsigned char)*name < 0x80 ? "" : "node";
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        service = arena_format(store, *at < 0x80 ? "%s%c" : "%s.%02x", service, *at);
    return service;
}

/* Compose would take a lone $ for a variable. */
static void add_string(writer *self, const char *value) {
    text_add(&self->yaml, "\"");
    for (const unsigned char *at = (const unsigned char *)value; *at; at++) {
        if (*at == '$')
            text_add(&self->yaml, "$$");
        else if (*at < ' ' || *at == 0x7f || *at == '"' || *at == '\\')
            text_format(&self->yaml, "\\x%02x", *at);
        else
            text_add_bytes(&self->yaml, (const char *)at, 1);
    }
    text_add(&self->yaml, "\"");
}

static void add_items(writer *self, const strings *items) {
    vec_each (item, items) {
        text_add(&self->yaml, ", ");
        add_string(self, *item);
    }
}

static void write_server_ports(writer *self, uint32_t server) {
    const compose_def *def = self->def;
    if (!def->hosts.count && (!def->outsiders.count || server > 0))
        return;
    const char *address = def->hosts.count ? "${WITS_BIND:-0.0.0.0}" : "${WITS_BIND:-127.0.0.1}";
    text_format(&self->yaml, "    ports:\n      - \"%s:%u:%u\"\n", address, def->port, def->port);
    if (def->hosts.count && def->ejabberds > 1)
        text_format(&self->yaml, "      - \"%s:%d:%d\"\n", address, CLUSTER_PORT, CLUSTER_PORT);
}

/* Compose starts a service anew when its labels change, but not when its files do. */
static void begin_service(writer *self, const char *name, const char *image, uint64_t digest) {
    text_format(&self->yaml,
                "  \"%s\":\n"
                "    <<: *confined\n"
                "    image: ${WITS_IMAGE_PREFIX:-}%s\n"
                "    labels: {wits.files: \"%016" PRIx64 "\"}\n",
                name, image, digest);
}

static void write_server(writer *self, uint32_t server, uint64_t digest) {
    const compose_def *def = self->def;
    begin_service(self, server_service(def, server, self->store),
                  def->ejabberds ? "wits-ejabberd" : "wits-prosody", digest);
    if (def->ejabberds)
        text_format(&self->yaml, "    environment: {ERLANG_NODE_ARG: \"%s\"}\n",
                    compose_member(def, server, self->store));
    write_server_ports(self, server);
    text_add(&self->yaml,
             "    volumes: [\"./" COMPOSE_SERVER_SECRETS ":" COMPOSE_SERVER_HOME ":ro\"]\n"
             "    restart: unless-stopped\n"
             "    healthcheck:\n"
             "      test: [CMD, bash, " COMPOSE_SERVER_HOME "/" SERVER_CHECK "]\n"
             "      interval: 3s\n"
             "      timeout: 10s\n"
             "      start_period: 2m\n\n");
}

/* Nodes begin with different members of a cluster, which shares them out. */
static void write_environment(writer *self, const compose_node *one) {
    const compose_def *def = self->def;
    uint32_t count = compose_server_count(def);
    uint32_t first = def->hosts.count ? self->host : (uint32_t)(one - def->nodes.items);
    text_add(&self->yaml, "    environment:\n      WITS_XMPP_HOST: \"");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t server = (first + i) % count;
        text_format(&self->yaml, "%s%s", i ? "," : "",
                    is_here(self, server) ? server_service(def, server, self->store)
                                          : def->hosts.items[server]);
    }
    text_format(&self->yaml,
                "\"\n"
                "      WITS_XMPP_PORT: \"%u\"\n"
                "      WITS_XMPP_DOMAIN: \"%s\"\n"
                "      WITS_XMPP_PASSWORD_FILE: /run/secrets/password\n"
                "      WITS_XMPP_CA_FILE: /run/secrets/authority.pem\n"
                "      WITS_XMPP_WAIT: ${WITS_XMPP_WAIT:-60}\n",
                def->port, def->domain);
    if (one->has_engines)
        text_add(&self->yaml, "      WITS_BRIDGE_TOKEN_FILE: /run/secrets/bridge-token\n");
    if (one->has_inspector)
        text_add(&self->yaml, "      WITS_INSPECT_TOKEN_FILE: /run/secrets/inspector-token\n");
}

static void write_command(writer *self, const char *verb, const compose_node *one,
                          const strings *options) {
    text_format(&self->yaml, "%s, --node, ", verb);
    add_string(self, one->name);
    if (self->def->is_split)
        text_add(&self->yaml, ", --split");
    add_items(self, options);
    text_add(&self->yaml, ", --");
    add_items(self, &self->def->scenario.operands);
    text_add(&self->yaml, "]\n");
}

static void write_dependencies(writer *self) {
    if (compose_has_server(self->def, self->host))
        text_add(&self->yaml, "    depends_on:\n");
    for (uint32_t server = 0; server < compose_server_count(self->def); server++)
        if (is_here(self, server))
            text_format(&self->yaml, "      %s: {condition: service_healthy}\n",
                        server_service(self->def, server, self->store));
}

static void write_node(writer *self, const compose_node *one, uint64_t digest) {
    const char *service = node_service(one->name, self->store);
    begin_service(self, service, "wits", digest);
    write_command(self, "    command: [run", one, &one->options);
    write_environment(self, one);
    if (one->ports.count)
        text_add(&self->yaml, "    ports:\n");
    vec_each (port, &one->ports) {
        text_add(&self->yaml, "      - ");
        add_string(self, *port);
        text_add(&self->yaml, "\n");
    }
    text_format(&self->yaml,
                "    volumes:\n"
                "      - ./" COMPOSE_SCENARIO ":/scenario:ro\n"
                "      - ./" COMPOSE_NODE_SECRETS ":/run/secrets:ro\n"
                "      - state-%s:" COMPOSE_STATE_HOME "\n"
                "    stop_grace_period: 1m\n"
                "    restart: %s\n",
                service, self->def->is_endless ? "unless-stopped" : "on-failure:5");
    write_dependencies(self);
    write_command(self, "    healthcheck:\n      test: [CMD, wits, status", one, &(strings){0});
    text_add(&self->yaml, "      interval: 15s\n      timeout: 30s\n      start_period: 2m\n\n");
}

void compose_file_write(const compose_def *def, uint32_t host, uint64_t server_digest, folder out) {
    writer self = {.def = def, .host = host, .store = out.store};
    text_add(&self.yaml, preamble);
    for (uint32_t server = 0; server < compose_server_count(def); server++)
        if (is_here(&self, server))
            write_server(&self, server, server_digest);
    const char *heading = "volumes:\n";
    vec_each (one, &def->nodes)
        if (one->host == host)
            write_node(&self, one, hash_mix(def->scenario.digest, server_digest));
    vec_each (one, &def->nodes) {
        if (one->host != host)
            continue;
        text_format(&self.yaml, "%s  state-%s:\n", heading, node_service(one->name, out.store));
        heading = "";
    }
    folder_write_text(out, COMPOSE_FILE, &self.yaml);
}
