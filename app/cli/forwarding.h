/* forwarding.h: which of the options given to `wits up` or `wits compose` go to which node. */
#ifndef WITS_APP_CLI_FORWARDING_H
#define WITS_APP_CLI_FORWARDING_H

#include "app/cli/options.h"
#include "app/deploy/folder.h"
#include "runtime/placement.h"

/* The options for one node's `wits run`, with values that are as given or in `store`. */
given_options forward_options(const options *asked, const placement *places, uint32_t which,
                              arena *store);
/* Appends each as one argument. */
void forward_as_arguments(const given_options *some, strings *out, arena *store);

#endif
