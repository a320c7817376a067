/* conform.h: plays the node's side of the bridge against an adapter's test game, and judges it. */
#ifndef WITS_BRIDGE_CONFORM_CONFORM_H
#define WITS_BRIDGE_CONFORM_CONFORM_H

#include "bridge/server/port.h"

typedef enum { POINT_HOLDS, POINT_FAILS, POINT_UNCHECKED } point_verdict;

/* Its strings last for the call that is given it. */
typedef struct {
    const char *name;
    point_verdict verdict;
    const char *fault, *advice; /* for one that fails: what happened, and how to mend it */
} point_report;

typedef struct {
    port_kind kind;
    const char *address;
    const char *const *command; /* starts the game, and ends with NULL. NULL: someone else does */
    void *context;
    void (*listening)(void *context, const char *address);
    void (*judged)(void *context, const point_report *point);
} conform_def;

/* Returns when every point is judged and the game that it started has ended. False, with the cause
 * added to `why`, if it cannot listen or cannot start the game. */
bool conform_run(const conform_def *def, text *why);

#endif
