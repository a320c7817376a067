/* prefetching.h: brings what a mind's turn will touch into the cache while others take theirs. */
#ifndef WITS_AGENTS_BRAIN_MIND_PREFETCHING_H
#define WITS_AGENTS_BRAIN_MIND_PREFETCHING_H

#include "runtime/node.h"

agent_prefetcher minds_prefetch;

#endif
