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
    uint64_t began;           /* uv_hrtime when the command did */
    const mistakes *warnings; /* which have been shown */
} run_def;

typedef exit_status scenario_user(const run_def *def);

/* Loads and checks the scenario, shows its mistakes and, if none is an error, calls `use`. */
exit_status with_scenario(const options *asked, console *user, mistakes *found, scenario_user *use);
double run_seconds_so_far(const run_def *def);

/* The node cannot run again afterwards. */
exit_status run_to_end(const run_def *def);

#endif
