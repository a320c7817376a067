#include "app/cli/options.h"

#include <errno.h>
#include <string.h>

#include "app/cli/option_table.h"
#include "runtime/settings.h"

enum { MOST_WORKERS = 256, MOST_EJABBERDS = 16, MOST_MEBIBYTES = 32768, HELP_COLUMNS = 76 };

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

typedef struct {
    options *out;
    const char *const *next;
    bool is_given[count_of(option_table)];
    mistakes *found;
} parser;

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

static const source_place nowhere = {0};

static const option *find_option(const char *name, mistakes *found) {
    suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < count_of(option_table); i++) {
        if (strcmp(strcmp(name, "-h") == 0 ? "--help" : name, option_table[i].name) == 0)
            return &option_table[i];
        suggestion_offer(&nearest, option_table[i].name);
    }
    mistake_at(found, nowhere, "unknown option '%s'; %s", name,
               suggestion_advice(&nearest, "see wits --help"));
    return NULL;
}

static void apply_option(parser *in, const option *known, const char *value) {
    in->is_given[known - option_table] = true;
    if (known->operand && !value && *in->next && strncmp(*in->next, "--", 2) != 0)
        value = *in->next++;
    const char *wanted = NULL;
    if (known->operand && !value)
        mistake_at(in->found, nowhere, "%s needs a value; write %s %s", known->name, known->name,
                   known->operand);
    else if (!known->operand && value)
        mistake_at(in->found, nowhere, "%s takes no value; remove '=%s'", known->name, value);
    else
        wanted = known->set(in->out, value);
    vec_push(&in->out->given, (given_option){known->name, value});
    if (wanted)
        mistake_at(in->found, nowhere, "%s cannot be '%s'; give %s", known->name, value, wanted);
}

static void parse_option(parser *in, const char *argument) {
    text name = {0};
    text_add_bytes(&name, argument, strcspn(argument, "="));
    const option *known = find_option(text_string(&name), in->found);
    if (known)
        apply_option(in, known, argument[name.length] ? argument + name.length + 1 : NULL);
    text_free(&name);
}

static void check_operands(parser *in, const char *name) {
    const options *asked = in->out;
    if (command_table[asked->command].operands == TAKES_SCENARIO && asked->paths.count == 0)
        mistake_at(in->found, nowhere,
                   "%s needs a scenario; give a YAML file, its folder, or .clp files", name);
    if (asked->command == COMMAND_ACL &&
        !in->is_given[find_option("--to", in->found) - option_table])
        mistake_at(in->found, nowhere, "acl needs a format; give --to string, xml or json");
    if (asked->save_every_ms && !asked->state && asked->command != COMMAND_COMPOSE)
        mistake_at(in->found, nowhere, "--save-every needs a file to save to; add --state FILE");
    if (asked->node_name && asked->rounds != UINT64_MAX)
        mistake_at(in->found, nowhere, "--rounds is only for a run in one process; use --for");
    if (asked->node_name && asked->node.fast)
        mistake_at(in->found, nowhere,
                   "nodes share real time, so --fast is only for a run in one process; remove it");
    if (asked->command == COMMAND_RUN && !asked->node_name &&
        (asked->is_split || asked->ends_when_idle))
        mistake_at(in->found, nowhere, "%s is only for a node; add --node NAME, or use wits up",
                   asked->is_split ? "--split" : "--until-idle");
    if (asked->is_paused && !asked->inspect)
        mistake_at(in->found, nowhere, "--paused needs a way to go on; add --inspect PORT");
    if (asked->exits_with_engine && !options_have_port(asked))
        mistake_at(in->found, nowhere, "--exit-with-engine needs a port; add --tcp or --zmq");
    if (asked->command == COMMAND_PLAN && asked->paths.count != 2)
        mistake_at(in->found, nowhere, "plan needs two PDDL files; give a domain, then a problem");
    if (asked->command == COMMAND_ACL && asked->paths.count > 1)
        mistake_at(in->found, nowhere,
                   "acl converts one message; give one file, or none for stdin");
    for (size_t i = 0; i < count_of(option_table); i++) {
        if (!in->is_given[i] || option_table[i].takers & 1U << asked->command)
            continue;
        text takers = {0};
        option_write_takers(&takers, option_table[i].takers);
        mistake_at(in->found, nowhere, "%s is only for %s; remove it", option_table[i].name,
                   text_string(&takers));
        text_free(&takers);
    }
}

static void parse_command(parser *in, const char *name) {
    suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, command_table[i].name) != 0) {
            suggestion_offer(&nearest, command_table[i].name);
            continue;
        }
        in->out->command = (command)i;
        check_operands(in, name);
        return;
    }
    mistake_at(in->found, nowhere, "unknown command '%s'; %s", name,
               suggestion_advice(&nearest, "see wits --help"));
}

void options_parse(options *self, const char *const *args, mistakes *found) {
    *self = (options){.node = node_def_default(), .until = GAME_NEVER, .rounds = UINT64_MAX};
    parser in = {.out = self, .next = args, .found = found};
    const char *verb = NULL;
    for (bool options_ended = false; *in.next;) {
        const char *argument = *in.next++;
        if (!options_ended && strcmp(argument, "--") == 0)
            options_ended = true;
        else if (!options_ended && *argument == '-')
            parse_option(&in, argument);
        else if (verb)
            vec_push(&self->paths, argument);
        else
            verb = argument;
    }
    if (self->command == COMMAND_HELP || self->command == COMMAND_VERSION)
        return;
    if (!verb)
        mistake_at(found, nowhere, "no command; try wits run SCENARIO, or see wits --help");
    else if (strcmp(verb, "help") == 0)
        self->command = COMMAND_HELP;
    else
        parse_command(&in, verb);
}

const char *const usage_lines[] = {
    "COMMAND SCENARIO [OPTION...]",
    "test [PATH...] [OPTION...]",
    "replay TRACE",
    "repl ADDRESS [NPC]",
    "new DIR",
    "plan DOMAIN PROBLEM [--optimal]",
    "acl --to FORMAT [FILE]",
    "completion " SHELLS,
    NULL,
};
const char scenario_note[] =
    "SCENARIO is a YAML file, a folder that holds scenario.yaml, or the .clp files\nof one NPC.";
const char exit_status_note[] =
    "0 fine; 1 a run-time error or a failed test; 2 bad input, and nothing ran.";

static void write_row(text *out, const char *name, const char *operand, const char *help) {
    text_format(out, "  %s %-*s%s\n", name, 20 - (int)strlen(name), operand ? operand : "", help);
}

/* An option is described under the first command that takes it, and only named under the rest. */
static void write_options_of(text *out, size_t which) {
    text own = {0}, shared = {0};
    size_t line_start = 0;
    each_option (one) {
        if (one->takers == FOR_ANY || !(one->takers & 1U << which))
            continue;
        if (!(one->takers & ((1U << which) - 1))) {
            write_row(&own, one->name, one->operand, one->help);
            continue;
        }
        if (shared.length - line_start + strlen(one->name) > HELP_COLUMNS) {
            line_start = shared.length;
            text_add(&shared, "\n ");
        }
        text_format(&shared, " %s", one->name);
    }
    if (own.length || shared.length)
        text_format(out, "\nOptions of %s:\n%s", command_table[which].name, text_string(&own));
    if (shared.length)
        text_format(out, " %s\n", shared.chars);
    text_free(&own);
    text_free(&shared);
}

void options_write_help(text *out) {
    for (const char *const *line = usage_lines; *line; line++)
        text_format(out, "%6s wits %s\n", line == usage_lines ? "Usage:" : "", *line);
    text_format(out, "\n%s\n\nCommands:\n", scenario_note);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        write_row(out, command_table[i].name, NULL, command_table[i].help);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        write_options_of(out, i);
    text_add(out, "\nOther options:\n");
    each_option (one)
        if (one->takers == FOR_ANY)
            write_row(out, one->name, one->operand, one->help);
    text_format(out, "\nExit status: %s\n", exit_status_note);
}

void options_free(options *self) {
    vec_free(&self->paths);
    vec_free(&self->hosts);
    vec_free(&self->outsiders);
    vec_free(&self->given);
}
