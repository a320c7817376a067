/* steps.h: one answer to the adapter, and what must come of it. JSON is written with ' for ". */
#ifndef WITS_BRIDGE_CONFORM_STEPS_H
#define WITS_BRIDGE_CONFORM_STEPS_H

#include "bridge/conform/session.h"

typedef struct {
    const char *answer; /* its members; NULL for none */
    /* The items that later frames must hold between them, written as one frame. Percepts must come
     * in that order. */
    const char *wanted;
    bool allows_other_percepts;
} step;

/* Each adds what went wrong to `why`. */
bool step_take(session *talk, const step *next, text *why);
/* The second half of step_take: it judges all that has been seen since session_forget. */
bool step_await(session *talk, const step *taken, text *why);
/* Waits until the answer has gone. */
void step_send(session *talk, const char *answer);

#endif
