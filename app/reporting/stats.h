/* stats.h: the figures of a run, as JSON. Use from the node's thread. */
#ifndef WITS_APP_REPORTING_STATS_H
#define WITS_APP_REPORTING_STATS_H

#include "runtime/node.h"
#include "runtime/record.h"

/* All zeroes is an empty one. Spans of the wall clock are in seconds. */
typedef struct {
    const char *ended_by;
    double startup_seconds, wall_seconds;
    /* The module's own from here. */
    VEC(struct score *) scores;
    map scores_by_name;
    arena store;
} stats;

/* An event_listener for EVENT_SCORE, whose context is the stats. */
void stats_add_score(void *context, const event *happened);
/* Appends one object. Its CPU time and memory are those of the whole process. */
void stats_write(stats *self, const node *home, text *out);
/* The scores alone. The second replaces them. */
void stats_save(const stats *self, record_writer *out);
void stats_restore(stats *self, record_reader *in, const record_set *saved);
void stats_free(stats *self);

#endif
