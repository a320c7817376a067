/* help.h: the text of --help, and the parts of it that the manual page shares. */
#ifndef WITS_APP_CLI_HELP_H
#define WITS_APP_CLI_HELP_H

#include "runtime/base/text.h"

/* The forms of the command line, without "wits", ending with NULL. */
extern const char *const usage_lines[];
extern const char scenario_note[], exit_status_note[];

void help_write(text *out);

#endif
