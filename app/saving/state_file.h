/* state_file.h: a file that a simulation resumes from and keeps itself in. Call between rounds. */
#ifndef WITS_APP_SAVING_STATE_FILE_H
#define WITS_APP_SAVING_STATE_FILE_H

#include "app/simulation.h"

typedef struct state_file state_file;

/* All that it points to must outlive the state file. */
typedef struct {
    simulation *kept;
    const char *path;
    uint64_t interval_ms; /* of the wall clock, from the end of one save to the next */
    bool keeps_ties;      /* on a platform: it also saves before anything leaves the node */
    void *context;
    /* What NPCs have printed must be out before a save, which will not print it again. */
    void (*flush)(void *context);
    void (*complain)(void *context, const char *message);
    /* For tests, unless it is 0: a lone process also saves after so many rounds, each save of
     * changes is audited, and the one on exit is like any other. */
    uint64_t audit_rounds;
} state_file_def;

/* Takes the file for this process, and begins to resume from it if it holds a save. Call before the
 * simulation joins a platform. NULL, after a complaint and with the file untouched, if it cannot.
 */
state_file *state_file_open(const state_file_def *def);
/* Takes the place of simulation_populate. False after a complaint. */
bool state_file_begin(state_file *self);
/* Saves if it has begun, and frees it. Call before leaving a platform. False unless it has
 * saved. NULL is ignored. */
bool state_file_close(state_file *self);

#endif
