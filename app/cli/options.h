/* options.h: the command line. */
#ifndef WITS_APP_CLI_OPTIONS_H
#define WITS_APP_CLI_OPTIONS_H

#include "runtime/node.h"

/* What a command's arguments are, besides options. */
typedef enum { TAKES_SCENARIO, TAKES_OTHER } operand_kind;

/* X(enumerator, name, operand_kind, the function in commands.h that does it, help) */
#define COMMAND_TABLE(X)                                                                           \
    X(COMMAND_RUN, "run", TAKES_SCENARIO, run_scenario, "Run the NPCs of a scenario")              \
    X(COMMAND_CHECK, "check", TAKES_SCENARIO, check_scenario,                                      \
      "Report every mistake that can be found without running")                                    \
    X(COMMAND_TEST, "test", TAKES_OTHER, test_rules, "Run the deftests in rule files and folders") \
    X(COMMAND_REPLAY, "replay", TAKES_OTHER, replay_trace, "Open a trace in the inspector")        \
    X(COMMAND_REPL, "repl", TAKES_OTHER, run_repl,                                                 \
      "Query and prod the NPCs of a run with --inspect")                                           \
    X(COMMAND_NEW, "new", TAKES_OTHER, new_project, "Write a small working project")               \
    X(COMMAND_UP, "up", TAKES_SCENARIO, up_scenario,                                               \
      "Run each node as a process, with a private XMPP server")                                    \
    X(COMMAND_STATUS, "status", TAKES_SCENARIO, show_status,                                       \
      "List the running nodes, their agents and their backlogs")                                   \
    X(COMMAND_MOVE, "move", TAKES_OTHER, move_npc,                                                 \
      "Move a running NPC's brain: move NPC NODE [SCENARIO]")                                      \
    X(COMMAND_DRAIN, "drain", TAKES_OTHER, drain_node,                                             \
      "Move every brain off a node: drain NODE [SCENARIO]")                                        \
    X(COMMAND_COMPOSE, "compose", TAKES_SCENARIO, compose_scenario,                                \
      "Write a docker-compose deployment")                                                         \
    X(COMMAND_CONFORM, "conform", TAKES_OTHER, conform_adapter,                                    \
      "Check an engine's adapter; what follows -- starts its test game")                           \
    X(COMMAND_PLAN, "plan", TAKES_OTHER, plan_problem, "Print a plan for a PDDL problem")          \
    X(COMMAND_ACL, "acl", TAKES_OTHER, convert_message,                                            \
      "Convert one FIPA-ACL message, string or XML, from FILE or stdin")                           \
    X(COMMAND_COMPLETION, "completion", TAKES_OTHER, write_completion,                             \
      "Print a shell's script for completing commands")                                            \
    X(COMMAND_MANUAL, "manual", TAKES_OTHER, write_manual, "Print the manual page, in roff")

typedef enum {
#define COMMAND_ENUMERATOR(command, name, operands, function, help) command,
    COMMAND_TABLE(COMMAND_ENUMERATOR)
#undef COMMAND_ENUMERATOR
        COMMAND_HELP,
    COMMAND_VERSION
} command;

typedef enum { FORMAT_STRING, FORMAT_XML, FORMAT_JSON } acl_format;

typedef struct {
    const char *name, *value; /* value: or NULL */
} given_option;

typedef VEC(given_option) given_options;

/* Its strings are those of the arguments. */
typedef struct {
    command command;
    VEC(const char *) paths;
    node_def node;
    game_time until;
    uint64_t rounds;                                   /* UINT64_MAX: no limit */
    uint64_t save_every_ms;                            /* 0: as usual */
    const char *trace, *stats, *junit, *state, *saves; /* or NULL */
    const char *node_name;                             /* or NULL */
    bool is_split, ends_when_idle, watches;
    const char *tcp, *zmq; /* addresses, or NULL */
    bool exits_with_engine;
    const char *inspect; /* an address, or NULL */
    bool is_inspected, is_paused;
    acl_format format;
    const char *destination; /* of compose */
    VEC(const char *) hosts, outsiders;
    uint32_t ejabberds;
    bool is_optimal;
    uint32_t mebibytes;  /* for plan; 0: as usual */
    given_options given; /* all of them, in order, for commands that pass them on */
} options;

/* `args` begins after the program's name and ends with NULL. Always call options_free. */
void options_parse(options *self, const char *const *args, mistakes *found);
void options_free(options *self);

static inline bool options_have_port(const options *self) {
    return self->tcp || self->zmq;
}

#endif
