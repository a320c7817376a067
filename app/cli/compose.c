/* `wits compose`: from the options to a deployment. */
#include "app/deploy/compose.h"

#include <string.h>

#include "app/cli/forwarding.h"
#include "app/cli/joining.h"
#include "app/deploy/compose_file.h"
#include "app/deploy/server_config.h"
#include "app/scenario/deployment.h"
#include "app/scenario/names.h"
#include "runtime/base/words.h"

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-."

static const source_place nowhere = {0};

typedef struct {
    const options *asked;
    placement places;
    compose_def def;
    arena store;
    mistakes found;
} draft;

static bool is_host_name(const char *name) {
    return *name && *name != '.' && *name != '-' && !name[strspn(name, HOST_CHARACTERS)];
}

static bool is_among(const strings *names, const char *name) {
    return name_is_among(name, (const char *const *)names->items, names->count);
}

/* Inside its container a node listens everywhere, and Docker publishes that where it was asked. */
static void publish_port(draft *self, compose_node *one, given_option *option) {
    const char *colon = strrchr(option->value, ':');
    const char *port = colon ? colon + 1 : option->value;
    const char *host =
        colon ? arena_string(&self->store, option->value, (size_t)(colon - option->value)) : "";
    if (!*host || strcmp(host, "localhost") == 0)
        host = "127.0.0.1";
    if (strtoul(port, NULL, 10) == 0)
        mistake_at(&self->found, nowhere,
                   "%s needs a fixed port in a deployment; give one, as 7000", option->name);
    vec_push(&one->ports, arena_format(&self->store, "%s:%s:%s", host, port, port));
    option->value = arena_format(&self->store, "0.0.0.0:%s", port);
}

static void add_node(draft *self, uint32_t which) {
    compose_node one = {.name = self->places.nodes.items[which], .host = NO_NODE};
    given_options passed = forward_options(self->asked, &self->places, which, &self->store);
    vec_each (option, &passed) {
        bool is_for_engines =
            strcmp(option->name, "--tcp") == 0 || strcmp(option->name, "--zmq") == 0;
        bool is_inspector = strcmp(option->name, "--inspect") == 0;
        if (is_for_engines || is_inspector)
            publish_port(self, &one, option);
        one.has_engines |= is_for_engines;
        one.has_inspector |= is_inspector;
    }
    vec_push(&passed, (given_option){"--state", COMPOSE_STATE_HOME "/save.db"});
    if (options_have_port(self->asked))
        vec_push(&passed, (given_option){"--saves", COMPOSE_STATE_HOME "/saves"});
    forward_as_arguments(&passed, &one.options, &self->store);
    vec_free(&passed);
    vec_push(&self->def.nodes, one);
}

static void place_on_last_host(draft *self, const char *name) {
    uint32_t errors = self->found.errors;
    compose_node *one =
        &self->def.nodes.items[joining_find_node(&self->places, name, &self->found)];
    if (self->found.errors != errors)
        return;
    if (one->host != NO_NODE)
        mistake_at(&self->found, nowhere, "node '%s' is on two hosts; name it once", name);
    one->host = self->def.hosts.count - 1;
}

static void add_host(draft *self, const char *given) {
    const char *address = arena_string(&self->store, given, strcspn(given, "="));
    if (!is_host_name(address) || strcmp(address, COMPOSE_SECRETS) == 0)
        mistake_at(&self->found, nowhere,
                   "'%s' is no host; give an IPv4 address or a name in lower case", address);
    else if (is_among(&self->def.hosts, address))
        mistake_at(&self->found, nowhere, "host '%s' is given twice; list its nodes together",
                   address);
    else if (self->def.hosts.count < self->def.ejabberds && !strchr(address, '.'))
        mistake_at(&self->found, nowhere,
                   "ejabberd cannot use the short name '%s'; give its full name or its address",
                   address);
    vec_push(&self->def.hosts, address);
    for (const char *at = given + strlen(address); *(at += strspn(at, "=, "));) {
        size_t length = strcspn(at, ", ");
        place_on_last_host(self, arena_string(&self->store, at, length));
        at += length;
    }
}

/* Nodes that no host names are dealt to those that name none or, failing that, to all. */
static void deal_other_nodes(draft *self) {
    number_vec takers = {0};
    for (uint32_t host = 0; host < self->def.hosts.count; host++)
        if (!strchr(self->asked->hosts.items[host], '='))
            vec_push(&takers, host);
    uint32_t dealt = 0, hosts = self->def.hosts.count ? self->def.hosts.count : 1;
    vec_each (one, &self->def.nodes)
        if (one->host == NO_NODE)
            one->host = takers.count ? takers.items[dealt++ % takers.count] : dealt++ % hosts;
    vec_free(&takers);
}

static void check_hosts(draft *self) {
    const compose_def *def = &self->def;
    if (def->hosts.count && def->hosts.count < def->ejabberds)
        mistake_at(&self->found, nowhere,
                   "each of %u ejabberd servers needs a host of its own; add a --host",
                   def->ejabberds);
    for (uint32_t host = compose_server_count(def); host < def->hosts.count; host++) {
        bool is_used = false;
        vec_each (one, &def->nodes)
            is_used |= one->host == host;
        if (!is_used && !self->found.errors)
            mistake_at(&self->found, nowhere, "host '%s' has nothing to run; give it a node",
                       def->hosts.items[host]);
    }
}

static void add_outsider(draft *self, const char *name) {
    if (!name_check(&(setting){.type = SETTING_SCALAR, .text = name}, "user", &self->found))
        return;
    if (is_among(&self->def.accounts, name))
        mistake_at(&self->found, nowhere,
                   "'%s' is the account of a node or an NPC; give the outsider another", name);
    else if (!is_among(&self->def.outsiders, name))
        vec_push(&self->def.outsiders, name);
}

static void describe(draft *self, const scenario *plan) {
    const options *asked = self->asked;
    link_server address = deployment_address(plan, XMPP_USUAL_PORT, &self->store, &self->found);
    accounts_check_domain(&plan->kinds.accounts, address.domain, &self->found);
    if (!is_host_name(address.domain))
        mistake_at(&self->found, nowhere,
                   "no certificate can name the domain '%s'; keep to a-z, digits, - and dots",
                   address.domain);
    self->def = (compose_def){
        .domain = address.domain,
        .port = address.port,
        .ejabberds = asked->ejabberds,
        .accounts = server_accounts(plan, &self->places),
        .is_split = asked->is_split,
        .is_endless =
            asked->until == GAME_NEVER && !asked->ends_when_idle && !asked->exits_with_engine,
    };
    for (uint32_t which = 0; which < self->places.nodes.count; which++)
        add_node(self, which);
    vec_each (host, &asked->hosts)
        add_host(self, *host);
    deal_other_nodes(self);
    check_hosts(self);
    vec_each (name, &asked->outsiders)
        add_outsider(self, *name);
}

static void write_deployment(draft *self, console *user) {
    const options *asked = self->asked;
    self->def.scenario =
        bundle_gather(asked->paths.items, asked->paths.count, &self->store, &self->found);
    if (!self->found.errors)
        compose_write(&self->def, (folder){asked->destination, &self->store, &self->found});
    bundle_free(&self->def.scenario);
    if (self->found.errors)
        return;
    console_say(user, "wrote %s'%s'", self->def.hosts.count ? "a folder for each host in " : "",
                asked->destination);
    console_say(user,
                "once docker/build.sh, in Wits's source or share/wits, has made the images, run "
                "docker-compose up there");
}

static void draft_free(draft *self) {
    vec_each (one, &self->def.nodes) {
        vec_free(&one->options);
        vec_free(&one->ports);
    }
    vec_free(&self->def.nodes);
    vec_free(&self->def.hosts);
    vec_free(&self->def.accounts);
    vec_free(&self->def.outsiders);
    placement_free(&self->places);
    mistakes_free(&self->found);
    arena_free(&self->store);
}

static exit_status compose(const run_def *run) {
    draft self = {.asked = run->asked};
    deployment_place(&self.places, run->plan, run->asked->is_split, &self.found);
    if (!self.found.errors)
        describe(&self, run->plan);
    if (!self.found.errors)
        write_deployment(&self, run->user);
    console_show_mistakes(run->user, &self.found, MISTAKE_ERROR);
    exit_status status = self.found.errors ? STATUS_BAD_INPUT : STATUS_FINE;
    draft_free(&self);
    return status;
}

exit_status compose_scenario(const options *asked, console *user, mistakes *found) {
    if (asked->destination)
        return with_scenario(asked, user, found, compose);
    console_say(user, "compose needs a folder to write in; give -o DIR");
    return STATUS_BAD_INPUT;
}
