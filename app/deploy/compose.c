#include "app/deploy/compose.h"

#include <string.h>

#include "app/deploy/compose_file.h"
#include "app/deploy/server_config.h"

/* The secrets folder of the deployment has the originals. Each host gets copies of what it needs.
 */
typedef struct {
    const compose_def *def;
    folder vault;
    const char *password;
    server_def server;
} composer;

static folder open_secrets(folder home) {
    folder secrets = folder_below(home, COMPOSE_SECRETS);
    folder_make_private(secrets);
    folder_write_string(secrets, ".gitignore", "*\n");
    return secrets;
}

static const char *read_secret(folder vault, const char *name) {
    const char *kept = folder_read(vault, name);
    if (!kept && folder_has(vault, name))
        mistake_at(vault.found, (source_place){0}, "cannot read '%s'; mend its permissions",
                   folder_below(vault, name).path);
    return kept;
}

/* A user may have put one of their own there, with an editor that ends it in a newline. */
static const char *keep_password(folder vault, const char *name) {
    const char *kept = read_secret(vault, name);
    if (kept && strcspn(kept, "\r\n"))
        return arena_string(vault.store, kept, strcspn(kept, "\r\n"));
    const char *made = secret_password(vault.store, vault.found);
    folder_write_string(vault, name, made);
    return made;
}

static certificates keep_certificates(folder home, const char *domain) {
    certificates kept = {read_secret(home, "authority.pem"), read_secret(home, "server.pem")};
    if (kept.authority && kept.server)
        return kept;
    certificates made = secret_certificates(domain, home.store, home.found);
    folder_write_string(home, "server.pem", made.server);
    folder_write_string(home, "authority.pem", made.authority);
    return made;
}

static void describe_server(composer *self) {
    const compose_def *def = self->def;
    folder domains = folder_below(self->vault, "certificates");
    self->server =
        (server_def){.domain = def->domain,
                     .port = def->port,
                     .home = COMPOSE_SERVER_HOME,
                     .tls = keep_certificates(folder_below(domains, def->domain), def->domain)};
    vec_each (name, &def->accounts)
        vec_push(&self->server.accounts, (account){*name, self->password});
    folder outsiders = folder_below(self->vault, "accounts");
    vec_each (name, &def->outsiders)
        vec_push(&self->server.accounts, (account){*name, keep_password(outsiders, *name)});
    for (uint32_t i = 0; i < def->ejabberds; i++)
        vec_push(&self->server.members, compose_member(def, i, self->vault.store));
    if (!def->ejabberds)
        return;
    self->server.cookie = keep_password(self->vault, "cookie");
    self->server.cluster_tls = keep_certificates(folder_below(self->vault, "cluster"), "cluster");
}

/* It is public, so no secret goes into it. */
static uint64_t digest_of(const server_def *server) {
    uint64_t digest = hash_string(server->tls.authority);
    vec_each (one, &server->accounts)
        digest = hash_mix(digest, hash_string(one->name));
    vec_each (member, &server->members)
        digest = hash_mix(digest, hash_string(*member));
    return hash_mix(digest, server->port);
}

static void write_host(const composer *self, uint32_t host, folder out) {
    const compose_def *def = self->def;
    compose_file_write(def, host, digest_of(&self->server), out);
    bundle_write(&def->scenario, folder_below(out, COMPOSE_SCENARIO));
    open_secrets(out);
    folder nodes = folder_below(out, COMPOSE_NODE_SECRETS);
    folder_write_string(nodes, "password", self->password);
    folder_write_string(nodes, "authority.pem", self->server.tls.authority);
    vec_each (one, &def->nodes) {
        if (one->host == host && one->has_engines)
            folder_write_string(nodes, "bridge-token", keep_password(self->vault, "bridge-token"));
        if (one->host == host && one->has_inspector)
            folder_write_string(nodes, "inspector-token",
                                keep_password(self->vault, "inspector-token"));
    }
    if (!compose_has_server(def, host))
        return;
    folder server = folder_below(out, COMPOSE_SERVER_SECRETS);
    (def->ejabberds ? server_write_ejabberd : server_write_prosody)(&self->server, server);
    server_write_check(&self->server, server);
}

static void refuse_to_replace(folder out) {
    const char *earlier = folder_read(out, COMPOSE_FILE);
    if (earlier && strncmp(earlier, COMPOSE_HEADING, strlen(COMPOSE_HEADING)) == 0)
        return;
    const char *name = folder_has(out, COMPOSE_FILE) ? COMPOSE_FILE : COMPOSE_SCENARIO;
    if (folder_has(out, name))
        mistake_at(
            out.found, (source_place){0},
            "'%s' is not from wits compose, which would write over it; choose another folder",
            folder_below(out, name).path);
}

static folder home_of(const compose_def *def, uint32_t host, folder out) {
    return def->hosts.count ? folder_below(out, def->hosts.items[host]) : out;
}

void compose_write(const compose_def *def, folder out) {
    uint32_t hosts = def->hosts.count ? def->hosts.count : 1;
    for (uint32_t host = 0; host < hosts; host++)
        refuse_to_replace(home_of(def, host, out));
    composer self = {.def = def, .vault = open_secrets(out)};
    self.password = keep_password(self.vault, "password");
    describe_server(&self);
    for (uint32_t host = 0; host < hosts; host++)
        write_host(&self, host, home_of(def, host, out));
    vec_free(&self.server.accounts);
    vec_free(&self.server.members);
}
