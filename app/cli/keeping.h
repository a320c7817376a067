/* keeping.h: --state. */
#ifndef WITS_APP_CLI_KEEPING_H
#define WITS_APP_CLI_KEEPING_H

#include "app/cli/run.h"
#include "app/saving/state_file.h"

/* Sets *out to NULL if it is not asked for. False, after telling the user why, if the run cannot
 * begin. */
bool keeping_open(const run_def *run, state_file **out);

#endif
