/* option_table.h: the commands and options. The parser, the help, the manual page and the shells'
 * completions all follow from these tables. */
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

/* As "run", "run and up" or "run, up and status". */
void option_write_takers(text *out, uint32_t takers);

#define each_option(one) \
    for (const option *one = option_table; one < option_table + option_count; one++)

#endif
