/* The XMPP server of a deployment, from the scenario and the environment. */
#include <string.h>

#include "app/scenario/deployment.h"
#include "app/scenario/secrets.h"

enum { LONGEST_LIMIT_SECONDS = 86400 };

static const source_place nowhere = {0};

static void check_host(const setting *value, const char *key, mistakes *found) {
    const char *host;
    if (!value || !setting_text(value, key, &host, found))
        return;
    const char *colon = strchr(host, ':');
    bool has_port = colon && !strchr(colon + 1, ':'); /* an IPv6 address has several */
    if (!*host || has_port || strpbrk(host, " \t\n@/"))
        mistake_at(found, value->place,
                   "'%s' is not a host name or address; write one alone, such as localhost", key);
}

void deployment_check_xmpp(const setting *xmpp, mistakes *found) {
    static const char *const keys[] = {"domain", "host", "port", "ca-file", "trust", NULL};
    if (!setting_is_map(xmpp, "xmpp", found))
        return;
    uint32_t ignored;
    for (uint32_t i = 0; i < xmpp->count; i++)
        if (strcmp(xmpp->keys[i]->text, "password") == 0)
            mistake_at(found, xmpp->keys[i]->place,
                       "a scenario is shared, so it holds no password; set WITS_XMPP_PASSWORD");
        else
            setting_choice(xmpp->keys[i], "key", keys, &ignored, found);
    const char *path;
    const setting *host;
    check_host(setting_get(xmpp, "domain"), "domain", found);
    for (uint32_t i = 0; (host = setting_item(setting_get(xmpp, "host"), i, "host", found)); i++)
        check_host(host, "host", found);
    for (uint32_t i = 0; (host = setting_item(setting_get(xmpp, "trust"), i, "trust", found)); i++)
        check_host(host, "trust", found);
    setting_text(setting_get(xmpp, "ca-file"), "ca-file", &path, found);
    setting_whole(setting_get(xmpp, "port"), "port", 1, UINT16_MAX, &ignored, found);
}

static setting scalar_of(const char *value) {
    return (setting){.type = SETTING_SCALAR, .text = value};
}

static const char *read_password(const file_source *files, arena *store, mistakes *found) {
    const char *password = secret_named("WITS_XMPP_PASSWORD", files, store, found);
    if (!password)
        mistake_at(found, nowhere,
                   "a node needs its XMPP password; set WITS_XMPP_PASSWORD or "
                   "WITS_XMPP_PASSWORD_FILE, or use wits up");
    return password;
}

static void read_hosts(link_server *server, const setting *listed, arena *store, mistakes *found) {
    const char *given = variable_named("WITS_XMPP_HOST");
    size_t most = given ? strlen(given) : listed ? listed->count : 0;
    const char **hosts = arena_new(store, const char *, most + 1);
    server->hosts = hosts;
    for (const char *at = given; at && *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        setting host = scalar_of(arena_string(store, at, strcspn(at, ", ")));
        check_host(&host, "WITS_XMPP_HOST", found);
        hosts[server->host_count++] = host.text;
    }
    for (const setting *host;
         !given && (host = setting_item(listed, server->host_count, "host", found));)
        hosts[server->host_count++] = host->text;
    if (!server->host_count)
        hosts[server->host_count++] = server->domain;
}

/* One server folds a domain's case and another keeps it. */
static const char *in_lower_case(const char *domain, arena *store) {
    char *folded = arena_copy_string(store, domain);
    for (char *at = folded; *at; at++)
        *at = ascii_lower(*at);
    return folded;
}

static void read_trusted(link_server *server, const setting *listed, arena *store,
                         mistakes *found) {
    const char **domains = arena_new(store, const char *, listed ? listed->count + 1 : 1);
    server->trusted = domains;
    for (const setting *one; (one = setting_item(listed, server->trusted_count, "trust", found));)
        domains[server->trusted_count++] = in_lower_case(one->text, store);
}

bool deployment_has_password(void) {
    return variable_named("WITS_XMPP_PASSWORD") || variable_named("WITS_XMPP_PASSWORD_FILE");
}

link_server deployment_address(const scenario *plan, uint16_t usual_port, arena *store,
                               mistakes *found) {
    link_server server = {.domain = "localhost"};
    setting domain = scalar_of(variable_named("WITS_XMPP_DOMAIN"));
    setting port = scalar_of(variable_named("WITS_XMPP_PORT"));
    uint32_t number = usual_port;
    check_host(domain.text ? &domain : NULL, "WITS_XMPP_DOMAIN", found);
    setting_text(domain.text ? &domain : setting_get(plan->xmpp, "domain"), "domain",
                 &server.domain, found);
    setting_whole(port.text ? &port : setting_get(plan->xmpp, "port"),
                  port.text ? "WITS_XMPP_PORT" : "port", 1, UINT16_MAX, &number, found);
    server.port = (uint16_t)number;
    server.domain = in_lower_case(server.domain, store);
    return server;
}

link_server deployment_server(const scenario *plan, const file_source *files, arena *store,
                              mistakes *found) {
    link_server server = deployment_address(plan, XMPP_USUAL_PORT, store, found);
    const setting *authority = setting_get(plan->xmpp, "ca-file");
    server.password = read_password(files, store, found);
    read_hosts(&server, setting_get(plan->xmpp, "host"), store, found);
    read_trusted(&server, setting_get(plan->xmpp, "trust"), store, found);
    server.authority = variable_named("WITS_XMPP_CA_FILE");
    if (authority && !server.authority)
        server.authority = path_beside(authority->place.file, authority->text, store);
    return server;
}

uint32_t deployment_time_limit(const char *variable, uint32_t usual_ms, mistakes *found) {
    setting given = scalar_of(variable_named(variable));
    double seconds;
    return given.text && setting_number(&given, variable, 0, LONGEST_LIMIT_SECONDS, &seconds, found)
               ? (uint32_t)(seconds * 1000)
               : usual_ms;
}
