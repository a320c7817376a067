#include "app/cli/options.h"

#include <string.h>

#include "app/cli/option_table.h"

typedef struct {
    options *out;
    const char *const *next;
    mistakes *found;
} parser;

static const source_place nowhere = {0};

static const option *find_option(const char *name, mistakes *found) {
    suggestion nearest = {.wanted = name};
    each_option (one) {
        if (strcmp(strcmp(name, "-h") == 0 ? "--help" : name, one->name) == 0)
            return one;
        suggestion_offer(&nearest, one->name);
    }
    mistake_at(found, nowhere, "unknown option '%s'; %s", name,
               suggestion_advice(&nearest, "see wits --help"));
    return NULL;
}

static void apply_option(parser *in, const option *known, const char *value) {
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

static bool is_given(const options *asked, const char *name) {
    vec_each (one, &asked->given)
        if (strcmp(one->name, name) == 0)
            return true;
    return false;
}

static void check_operands(parser *in, const char *name) {
    const options *asked = in->out;
    if (command_table[asked->command].operands == TAKES_SCENARIO && asked->paths.count == 0)
        mistake_at(in->found, nowhere,
                   "%s needs a scenario; give a YAML file, its folder, or .clp files", name);
    if (asked->command == COMMAND_ACL && !is_given(asked, "--to"))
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
    each_option (one) {
        if (!is_given(asked, one->name) || one->takers & 1U << asked->command)
            continue;
        text takers = {0};
        option_write_takers(&takers, one->takers);
        mistake_at(in->found, nowhere, "%s is only for %s; remove it", one->name,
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
    const char *otherwise =
        strpbrk(name, "./") ? "put run before a scenario or a rule file" : "see wits --help";
    mistake_at(in->found, nowhere, "unknown command '%s'; %s", name,
               suggestion_advice(&nearest, otherwise));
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

void options_free(options *self) {
    vec_free(&self->paths);
    vec_free(&self->hosts);
    vec_free(&self->outsiders);
    vec_free(&self->given);
}
