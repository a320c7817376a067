/* summit.h: all nodes stand still, with no mail between them, and each does the same tasks. So a
 * whole platform is saved or loaded at one moment. */
#ifndef WITS_RUNTIME_PLATFORM_SUMMIT_H
#define WITS_RUNTIME_PLATFORM_SUMMIT_H

#include "runtime/platform.h"

typedef struct {
    void *context;
    /* Called on every node, and last on the one that leads. It may replace every agent, and what
     * those then send waits until the summit is over. False, with `why`, ends the summit. */
    bool (*perform)(void *context, const term *task, bool leads, text *why);
    /* On the node that leads. `fault` is NULL if every node has done every task. */
    void (*conclude)(void *context, const char *fault);
} summit_def;

/* On every node, before it begins. */
void summit_open(platform *self, const summit_def *def);
/* Copies the list of tasks. False, with `why`, unless every node is up and none is in a summit. */
bool summit_call(platform *self, const term *tasks, text *why);

#endif
