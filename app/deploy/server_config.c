#include "app/deploy/server_config.h"

#include <string.h>

strings server_accounts(const scenario *plan, const placement *places) {
    strings names = {0};
    vec_each (name, &places->nodes)
        vec_push(&names, *name);
    vec_each (one, &plan->kinds.accounts)
        vec_push(&names, one->user);
    return names;
}

/* A string of Lua, Erlang or YAML. */
static const char *quoted(const char *value, arena *store) {
    text out = {0};
    text_add_quoted(&out, value, strlen(value));
    return arena_take_text(store, &out);
}

/* As Prosody's internal storage names the file of a host or an account. */
static const char *as_file_name(const char *name, arena *store) {
    text out = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool is_plain = (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9');
        text_format(&out, is_plain ? "%c" : "%%%02x", *at);
    }
    return arena_take_text(store, &out);
}

static void write_prosody_accounts(const server_def *def, folder out) {
    folder files =
        folder_below(folder_below(out, as_file_name(def->domain, out.store)), "accounts");
    folder_empty(files);
    vec_each (one, &def->accounts)
        folder_write_string(files,
                            arena_format(out.store, "%s.dat", as_file_name(one->name, out.store)),
                            arena_format(out.store, "return { password = %s };\n",
                                         quoted(one->password, out.store)));
}

static const char prosody_common[] =
    "run_as_root = true\n"
    "certificates = \".\"\n"
    "authentication = \"internal_plain\"\n"
    "default_storage = \"memory\"\n"
    "storage = { accounts = \"internal\" }\n"
    "modules_disabled = { \"s2s\", \"s2s_auth_certs\", \"offline\" }\n"
    "-- mod_limits is left out: a node carries the mail of thousands of agents.\n"
    "network_settings = { nagle = false, min_wait = 0, tcp_backlog = 1024 }\n"
    "network_default_read_size = 65536\n"
    "gc = { mode = \"generational\" }\n";

static const char prosody_private[] = "log = { info = \"*console\" }\n"
                                      "interfaces = { \"127.0.0.1\" }\n"
                                      "c2s_require_encryption = false\n";

static const char prosody_public[] = "log = { warn = \"*console\" }\n"
                                     "c2s_require_encryption = true\n";

void server_write_check(const server_def *def, folder out) {
    folder_write_string(
        out, SERVER_CHECK,
        arena_format(
            out.store,
            "exec 3<>/dev/tcp/127.0.0.1/%u || exit 1\n"
            "echo \"<stream:stream xmlns='jabber:client' to='%s' version='1.0'\" \\\n"
            "    \"xmlns:stream='http://etherx.jabber.org/streams'></stream:stream>\" >&3\n"
            "grep -q starttls <&3\n",
            def->port, def->domain));
}

void server_write_prosody(const server_def *def, folder out) {
    text config = {0};
    /* A private server offers TLS when it expects outsiders. Otherwise it lets nobody join. */
    bool is_open = def->is_private && def->tls.server;
    text_format(&config,
                "%s%smodules_enabled = { \"saslauth\", \"roster\", \"ping\", \"disco\"%s%s }\n",
                prosody_common, def->is_private ? prosody_private : prosody_public,
                is_open ? ", \"register_ibr\"" : "", def->tls.server ? ", \"tls\"" : "");
    text_add(&config, is_open ? "allow_registration = true\n" : "");
    if (def->tls.server) {
        text_add(&config, "ssl = { key = \"server.pem\", certificate = \"server.pem\" }\n");
        folder_write_string(out, "server.pem", def->tls.server);
    }
    text_format(&config, "data_path = %s\nc2s_ports = { %u }\nVirtualHost %s\n",
                quoted(def->home, out.store), def->port, quoted(def->domain, out.store));
    folder_write_text(out, PROSODY_CONFIG, &config);
    write_prosody_accounts(def, out);
}

/* A member takes no clients until it has joined the cluster and has the accounts. */
static void write_ejabberd_configs(const server_def *def, folder out) {
    const char *closed = arena_format(out.store,
                                      "hosts: [%s]\n"
                                      "loglevel: warning\n"
                                      "certfiles: [%s/server.pem]\n"
                                      "ca_file: %s/authority.pem\n"
                                      "acme: {auto: false}\n"
                                      "s2s_access: none\n"
                                      "modules: {mod_roster: {}, mod_ping: {}, mod_disco: {}}\n",
                                      quoted(def->domain, out.store), def->home, def->home);
    folder_write_string(out, "ejabberd.yml", closed);
    folder_write_string(out, "open.yml",
                        arena_format(out.store,
                                     "%slisten:\n"
                                     "  - port: %u\n"
                                     "    module: ejabberd_c2s\n"
                                     "    starttls_required: true\n"
                                     "    shaper: none\n"
                                     "    backlog: 1024\n"
                                     "    max_stanza_size: 262144\n",
                                     closed, def->port));
}

/* Its authority has signed one certificate, which all members share, so any name will do. */
static void write_cluster_tls(const server_def *def, folder out) {
    const char *common = arena_format(out.store,
                                      "{certfile, \"%s/member.pem\"}, {verify, verify_peer},\n"
                                      "  {cacertfile, \"%s/cluster.pem\"}",
                                      def->home, def->home);
    folder_write_string(out, "member.pem", def->cluster_tls.server);
    folder_write_string(out, "cluster.pem", def->cluster_tls.authority);
    folder_write_string(
        out, "cluster-tls.conf",
        arena_format(out.store,
                     "[{server, [%s, {fail_if_no_peer_cert, true}]},\n"
                     " {client, [%s,\n"
                     "  {customize_hostname_check, [{match_fun, fun(_, _) -> true end}]}]}].\n",
                     common, common));
}

void server_write_ejabberd(const server_def *def, folder out) {
    write_ejabberd_configs(def, out);
    write_cluster_tls(def, out);
    folder_write_string(out, "server.pem", def->tls.server);
    folder_write_string(out, "authority.pem", def->tls.authority);
    folder_write_string(out, "inetrc", ""); /* which ejabberdctl expects */
    folder_write_string(out, "cookie", def->cookie);
    text terms = {0};
    vec_each (member, &def->members)
        text_format(&terms, "{member, '%s'}.\n", *member);
    vec_each (one, &def->accounts)
        text_format(&terms, "{account, <<%s/utf8>>, <<%s/utf8>>}.\n", quoted(one->name, out.store),
                    quoted(one->password, out.store));
    folder_write_text(out, "platform.terms", &terms);
}
