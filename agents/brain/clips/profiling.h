/* profiling.h: CLIPS never frees what `profile` notes about a function. So those notes come from
 * the engine's store instead, and go with it. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_PROFILING_H
#define WITS_AGENTS_BRAIN_CLIPS_PROFILING_H

#include "agents/brain/clips/engine.h"

void profiling_install(engine *self);

#endif
