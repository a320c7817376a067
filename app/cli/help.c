#include "app/cli/help.h"

#include <string.h>

#include "app/cli/option_table.h"

enum { HELP_COLUMNS = 76 };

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

void help_write(text *out) {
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
