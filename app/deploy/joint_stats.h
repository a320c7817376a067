/* joint_stats.h: the statistics of several nodes as those of one run. */
#ifndef WITS_APP_DEPLOY_JOINT_STATS_H
#define WITS_APP_DEPLOY_JOINT_STATS_H

#include <stdbool.h>

#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"

typedef struct figure {
    const char *name;
    double value;
    const char *word; /* or NULL */
    VEC(struct figure *) parts;
    map parts_by_name;
    bool is_group;
} figure;

/* All zeroes is an empty one. */
typedef struct {
    figure all;
    arena store;
} joint_stats;

/* Takes what one node wrote for --stats. Spans of time count by the longest, and other numbers add
 * up. Returns its `ended_by`, or NULL if it is not whole. */
const char *joint_stats_add(joint_stats *self, const text *report);
/* One of the outermost figures, to read or replace. */
figure *joint_stats_figure(joint_stats *self, const char *name);
void joint_stats_write(joint_stats *self, uint64_t seed, text *out);
void joint_stats_free(joint_stats *self);

#endif
