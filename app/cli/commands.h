/* commands.h: the function that does each command of COMMAND_TABLE. */
#ifndef WITS_APP_CLI_COMMANDS_H
#define WITS_APP_CLI_COMMANDS_H

#include "app/cli/console.h"
#include "app/cli/options.h"

typedef enum { STATUS_FINE, STATUS_FAILED, STATUS_BAD_INPUT, STATUS_GAVE_UP } exit_status;

/* `found` is an empty list for its own use. */
typedef exit_status command_function(const options *asked, console *user, mistakes *found);

#define COMMAND_DECLARATION(command, name, operands, function, help) command_function function;
COMMAND_TABLE(COMMAND_DECLARATION)
#undef COMMAND_DECLARATION

#endif
