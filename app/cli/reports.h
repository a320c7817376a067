/* reports.h: the files of --trace and --stats. */
#ifndef WITS_APP_CLI_REPORTS_H
#define WITS_APP_CLI_REPORTS_H

#include "app/cli/run.h"

typedef struct {
    const char *option, *path; /* path: NULL when not asked for */
    output file;
} report;

typedef struct {
    report trace, figures;
} reports;

/* False, after telling the user, if either cannot be written. Both are then closed. */
bool reports_open(reports *self, const run_def *run);
/* False, after telling the user, if either is incomplete. All zeroes is ignored. */
bool reports_close(reports *self, console *user);

#endif
