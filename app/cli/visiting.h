/* visiting.h: how a command finds the running nodes of a scenario: on the server that the scenario
 * and the environment name if a password is set, and otherwise under this user's `wits up`. */
#ifndef WITS_APP_CLI_VISITING_H
#define WITS_APP_CLI_VISITING_H

#include "app/cli/commands.h"
#include "app/scenario/scenario.h"
#include "runtime/platform/visit.h"

typedef struct {
    scenario plan;
    placement places;
    /* It asks the node of --node, or all. The question and its handler are the caller's to add. */
    visit_def visit;
    console *user;
    arena store;
} visiting;

/* Reads the scenario, but not its rule files. On a failure it tells the user. `self` is the context
 * of the visit, and must stay in place. Always call visiting_free. */
exit_status visiting_prepare(visiting *self, const options *asked, const char *const *paths,
                             uint32_t path_count, console *user, mistakes *found);
void visiting_free(visiting *self);

#endif
