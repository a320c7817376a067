/* run.h: `wits run`, once the scenario has loaded. */
#ifndef WITS_APP_CLI_RUN_H
#define WITS_APP_CLI_RUN_H

#include "app/cli/commands.h"
#include "app/disk.h"
#include "app/simulation.h"

typedef struct {
    const options *asked;
    const scenario *plan;
    simulation *loaded;
    const disk *inputs;
    console *user;
    uint64_t began; /* uv_hrtime when the command did */
} run_def;

/* The node cannot run again afterwards. */
exit_status run_to_end(const run_def *def);

#endif
