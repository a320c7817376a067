/* points.h: what is asked of an adapter, in the order in which it is asked. */
#ifndef WITS_BRIDGE_CONFORM_POINTS_H
#define WITS_BRIDGE_CONFORM_POINTS_H

#include "bridge/conform/steps.h"

typedef struct {
    const char *name, *advice;
    step steps[4];
    /* After the steps, if they went well. It adds what went wrong to `why`. May be NULL. */
    bool (*trial)(session *talk, text *why);
} point;

/* It ends with one that has no name. */
extern const point conform_points[];

#endif
