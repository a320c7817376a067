/* deployment.h: the sections of a scenario that spread it over several processes. */
#ifndef WITS_APP_SCENARIO_DEPLOYMENT_H
#define WITS_APP_SCENARIO_DEPLOYMENT_H

#include "app/scenario/scenario.h"
#include "runtime/link.h"
#include "runtime/placement.h"

enum { XMPP_USUAL_PORT = 5222 };

/* Fills in `out`: with `is_split`, a node for each brain and each body; else as `nodes:` says or,
 * without it, a node for the brains and one for the rest. It points into `plan`. Always call
 * placement_free. */
void deployment_place(placement *out, const scenario *plan, bool is_split, mistakes *found);

/* Takes the `xmpp:` section, which may be NULL. */
void deployment_check_xmpp(const setting *xmpp, mistakes *found);
/* The server that `xmpp:` and the WITS_XMPP_ variables name. Its strings are in `store` or `plan`.
 */
link_server deployment_server(const scenario *plan, const file_source *files, arena *store,
                              mistakes *found);
/* Only its domain and port, for a server that is yet to be set up. */
link_server deployment_address(const scenario *plan, uint16_t usual_port, arena *store,
                               mistakes *found);
bool deployment_has_password(void);
/* A WITS_XMPP_ variable that holds seconds, in milliseconds. */
uint32_t deployment_time_limit(const char *variable, uint32_t usual_ms, mistakes *found);

#endif
