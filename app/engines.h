/* engines.h: wires the bridge to a simulation's bodies and brains. */
#ifndef WITS_APP_ENGINES_H
#define WITS_APP_ENGINES_H

#include "app/simulation.h"
#include "bridge/protocol/bridge.h"

/* For a simulation whose role has an engine, before it is populated. `ends_with_engine` stops the
 * node once the last engine has gone. */
bridge *engines_bridge(simulation *loaded, const scenario *plan, bool is_embedded,
                       bool ends_with_engine);

#endif
