/* attachments.h: what the options attach to a run, such as a port or a file to watch. */
#ifndef WITS_APP_CLI_ATTACHMENTS_H
#define WITS_APP_CLI_ATTACHMENTS_H

#include "app/cli/run.h"

typedef struct {
    /* Before the first NPCs are born. Leaves *state NULL if the options do not ask for it. False,
     * after telling the user why, if the run cannot begin. */
    bool (*open)(const run_def *run, void **state);
    /* When the run is over, if there is a state. False, after telling the user, on a failure. */
    bool (*close)(void *state, node_outcome outcome);
} attachment;

/* The states of those that have been opened. All zeroes is none. */
typedef VEC(void *) attachments;

/* Opens them in order. Always call attachments_close, which goes backward. */
bool attachments_open(attachments *self, const run_def *run);
bool attachments_close(attachments *self, node_outcome outcome);

#endif
