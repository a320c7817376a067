#include "app/cli/option_table.h"

#include <errno.h>
#include <string.h>

#include "runtime/settings.h"

enum { MOST_WORKERS = 256, MOST_EJABBERDS = 16, MOST_MEBIBYTES = 32768 };

static bool read_whole(const char *value, uint64_t *out) {
    errno = 0;
    *out = strtoull(value, NULL, 10);
    return *value && !value[strspn(value, "0123456789")] && errno == 0;
}

static const char *set_fast(options *self, const char *value) {
    (void)value;
    self->node.fast = true;
    return NULL;
}

static const char *set_for(options *self, const char *value) {
    double seconds;
    if (!setting_reads_as_number(&(setting){.text = value}, &seconds) || seconds < 0)
        return "a number of seconds, such as 60 or 0.5";
    self->until = game_time_after(0, seconds);
    return NULL;
}

static const char *set_seed(options *self, const char *value) {
    return read_whole(value, &self->node.seed) ? NULL : "a whole number below 2^64";
}

static const char *set_workers(options *self, const char *value) {
    uint64_t workers;
    if (!read_whole(value, &workers) || workers < 1 || workers > MOST_WORKERS)
        return "a whole number from 1 to 256";
    self->node.workers = (uint32_t)workers;
    return NULL;
}

static const char *set_output(const char **file, const char *value) {
    *file = value;
    return *value && *value != '-' ? NULL : "the name of a file";
}

static const char *set_trace(options *self, const char *value) {
    return set_output(&self->trace, value);
}

static const char *set_stats(options *self, const char *value) {
    return set_output(&self->stats, value);
}

static const char *set_node(options *self, const char *value) {
    self->node_name = value;
    return NULL;
}

static const char *set_split(options *self, const char *value) {
    (void)value;
    self->is_split = true;
    return NULL;
}

static const char *set_until_idle(options *self, const char *value) {
    (void)value;
    self->ends_when_idle = true;
    return NULL;
}

static const char *set_inspect(options *self, const char *value) {
    self->inspect = value;
    return NULL;
}

static const char *set_inspected(options *self, const char *value) {
    (void)value;
    self->is_inspected = true;
    return NULL;
}

static const char *set_paused(options *self, const char *value) {
    (void)value;
    self->is_paused = true;
    return NULL;
}

static const char *set_watch(options *self, const char *value) {
    (void)value;
    self->watches = true;
    return NULL;
}

static const char *set_tcp(options *self, const char *value) {
    self->tcp = value;
    return NULL;
}

static const char *set_zmq(options *self, const char *value) {
    self->zmq = value;
    return NULL;
}

static const char *set_saves(options *self, const char *value) {
    return set_output(&self->saves, value) ? "the name of a folder" : NULL;
}

static const char *set_state(options *self, const char *value) {
    return set_output(&self->state, value);
}

static const char *set_save_every(options *self, const char *value) {
    double seconds;
    if (!setting_reads_as_number(&(setting){.text = value}, &seconds) ||
        !(seconds >= 0.001 && seconds <= 1e9))
        return "a number of seconds from 0.001 up";
    self->save_every_ms = (uint64_t)(seconds * 1000 + 0.5);
    return NULL;
}

static const char *set_rounds(options *self, const char *value) {
    return read_whole(value, &self->rounds) ? NULL : "a whole number";
}

static const char *set_junit(options *self, const char *value) {
    return set_output(&self->junit, value);
}

static const char *set_format(options *self, const char *value) {
    static const char *const names[] = {
        [FORMAT_STRING] = "string", [FORMAT_XML] = "xml", [FORMAT_JSON] = "json"};
    for (size_t i = 0; i < count_of(names); i++) {
        if (strcmp(value, names[i]) == 0) {
            self->format = (acl_format)i;
            return NULL;
        }
    }
    return "string, xml or json";
}

static const char *set_exit_with_engine(options *self, const char *value) {
    (void)value;
    self->exits_with_engine = true;
    return NULL;
}

static const char *set_destination(options *self, const char *value) {
    self->destination = value;
    return *value ? NULL : "the name of a folder";
}

static const char *add_host(options *self, const char *value) {
    vec_push(&self->hosts, value);
    return NULL;
}

static const char *add_outsider(options *self, const char *value) {
    vec_push(&self->outsiders, value);
    return NULL;
}

static const char *set_ejabberds(options *self, const char *value) {
    uint64_t count;
    if (!read_whole(value, &count) || count < 1 || count > MOST_EJABBERDS)
        return "the number of servers, from 1 to 16";
    self->ejabberds = (uint32_t)count;
    return NULL;
}

static const char *set_optimal(options *self, const char *value) {
    (void)value;
    self->is_optimal = true;
    return NULL;
}

static const char *set_memory(options *self, const char *value) {
    uint64_t mebibytes;
    if (!read_whole(value, &mebibytes) || mebibytes < 1 || mebibytes > MOST_MEBIBYTES)
        return "a number of MiB, from 1 to 32768";
    self->mebibytes = (uint32_t)mebibytes;
    return NULL;
}

static const char *set_help(options *self, const char *value) {
    (void)value;
    self->command = COMMAND_HELP;
    return NULL;
}

static const char *set_version(options *self, const char *value) {
    (void)value;
    self->command = COMMAND_VERSION;
    return NULL;
}

const command_row command_table[] = {
#define COMMAND_ROW(command, name, operands, function, help) [command] = {name, help, operands},
    COMMAND_TABLE(COMMAND_ROW)
#undef COMMAND_ROW
};

#define FOR(name) (1U << COMMAND_##name)
/* Those two pass it on to their nodes; see forwarding.c. */
#define FOR_NODES (FOR(RUN) | FOR(UP) | FOR(COMPOSE))

const option option_table[] = {
    {"--fast", NULL, set_fast, FOR(RUN), "Jump to the next timer instead of following the clock"},
    {"--inspected", NULL, set_inspected, FOR(RUN),
     "As a node, date beliefs for another node's inspector"},
    {"--saves", "DIR", set_saves, FOR(RUN) | FOR(UP),
     "Keep a game engine's saves here (default: saves)"},
    {"--rounds", "N", set_rounds, FOR(RUN), "End after this many rounds of turns"},
    {"--save-every", "SECONDS", set_save_every, FOR_NODES,
     "Save this often (default: 30; a node, before it sends)"},
    {"--for", "SECONDS", set_for, FOR_NODES, "End after this much game time"},
    {"--workers", "N", set_workers, FOR_NODES, "Think on N threads (default: one per core)"},
    {"--state", "FILE", set_state, FOR(RUN) | FOR(UP), "Resume from this file, and save to it"},
    {"--trace", "FILE", set_trace, FOR(RUN) | FOR(UP), "Write every event, as JSON Lines"},
    {"--stats", "FILE", set_stats, FOR(RUN) | FOR(UP),
     "Write counters, scores and timings, as JSON"},
    {"--paused", NULL, set_paused, FOR(RUN) | FOR(UP), "Begin paused, with --inspect"},
    {"--inspect", "ADDRESS", set_inspect, FOR_NODES | FOR(REPLAY),
     "Serve the inspector, a web page, on [HOST:]PORT"},
    {"--watch", NULL, set_watch, FOR(RUN) | FOR(UP), "Reload rule files as they are saved"},
    {"--node", "NAME", set_node, FOR(RUN) | FOR(STATUS),
     "Be that one node of a platform, over XMPP"},
    {"--split", NULL, set_split, FOR_NODES | FOR(MOVE) | FOR(DRAIN) | FOR(STATUS),
     "Make a node of each brain and each body"},
    {"--until-idle", NULL, set_until_idle, FOR_NODES,
     "As a node, end when nothing is left to happen on any"},
    {"--seed", "N", set_seed, FOR_NODES | FOR(TEST), "Seed every random draw (default: 1)"},
    {"--junit", "FILE", set_junit, FOR(TEST), "Write the results, as JUnit XML"},
    {"--exit-with-engine", NULL, set_exit_with_engine, FOR_NODES,
     "End when the last game engine disconnects"},
    {"--tcp", "[HOST:]PORT", set_tcp, FOR_NODES | FOR(CONFORM),
     "Serve a game engine over plain TCP"},
    {"--zmq", "[HOST:]PORT", set_zmq, FOR_NODES | FOR(CONFORM), "Serve a game engine over ZeroMQ"},
    {"-o", "DIR", set_destination, FOR(COMPOSE), "Write it in this folder"},
    {"--host", "HOST[=NODES]", add_host, FOR(COMPOSE), "Use this machine too, for those nodes"},
    {"--ejabberd", "N", set_ejabberds, FOR(COMPOSE), "Use a cluster of N ejabberds, not Prosody"},
    {"--account", "NAME", add_outsider, FOR(COMPOSE), "Make an account for an outsider"},
    {"--optimal", NULL, set_optimal, FOR(PLAN), "Find a cheapest plan, which can take far longer"},
    {"--memory", "MIB", set_memory, FOR(PLAN), "Give up past this much memory (default: 2048)"},
    {"--to", "string|xml|json", set_format, FOR(ACL), "Write it in that format"},
    {"--help", NULL, set_help, FOR_ANY, "Show this text"},
    {"--version", NULL, set_version, FOR_ANY, "Show the version"},
};

const size_t option_count = count_of(option_table);

void option_write_takers(text *out, uint32_t takers) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (!(takers & 1U << i))
            continue;
        takers &= ~(1U << i);
        text_add(out, command_table[i].name);
        if (takers)
            text_add(out, takers & (takers - 1) ? ", " : " and ");
    }
}
