/* option_table.h: the tables of options.c, from which the help, the manual page and the shells'
 * completions are all written. */
#ifndef WITS_APP_CLI_OPTION_TABLE_H
#define WITS_APP_CLI_OPTION_TABLE_H

#include "app/cli/options.h"

enum { COMMAND_COUNT = COMMAND_HELP };

#define FOR_ANY UINT32_MAX
#define SHELLS "bash|zsh|fish"

typedef struct {
    const char *name, *help;
    operand_kind operands;
} command_row;

/* Returns NULL, or what it wants instead of `value`. */
typedef const char *option_setter(options *self, const char *value);

typedef struct {
    const char *name;
    const char *operand; /* NULL, FILE, DIR, choices between bars, or any other word */
    option_setter *set;
    uint32_t takers; /* a bit for each command */
    const char *help;
} option;

extern const command_row command_table[COMMAND_COUNT];
extern const option option_table[];
extern const size_t option_count;

/* The forms of the command line, without "wits", ending with NULL. */
extern const char *const usage_lines[];
extern const char scenario_note[], exit_status_note[];

/* As "run", "run and up" or "run, up and status". */
void option_write_takers(text *out, uint32_t takers);

#define each_option(one) \
    for (const option *one = option_table; one < option_table + option_count; one++)

#endif
