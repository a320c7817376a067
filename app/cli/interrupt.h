/* interrupt.h: Ctrl-C and SIGTERM. Signals belong to the process, so this has global state. */
#ifndef WITS_APP_CLI_INTERRUPT_H
#define WITS_APP_CLI_INTERRUPT_H

#include <uv.h>

#include "runtime/node.h"

/* From now on a signal stops this node, or nothing if it is NULL. One that comes again more than a
 * second later kills the process. */
void interrupt_stops(node *home);
/* The same for a command that runs no node: a signal sends to this handle. */
void interrupt_wakes(uv_async_t *handle);
bool interrupt_came(void);

#endif
