/* repeats.h: folds the remarks that NPCs make again and again, or in chorus. Its memory follows the
 * number of places in the rule files, and not the number of remarks or of NPCs. */
#ifndef WITS_APP_REPORTING_REPEATS_H
#define WITS_APP_REPORTING_REPEATS_H

#include "runtime/base/list.h"
#include "runtime/mistakes.h"

/* For one place: how many different remarks are kept, and how many NPCs each of them names. */
enum { REPEATS_PER_PLACE = 5, REPEATS_NAMES = 3 };

/* All zeroes but `level` is an empty one. Use from one thread. */
typedef struct {
    mistake_level level;
    uint64_t total;
    list places; /* in the order first met */
    map by_place;
    arena store;
} repeats;

/* Counts a remark. If it is new and kept, appends its line to `out`, which may be NULL. */
void repeats_add(repeats *self, source_place place, const char *npc, const char *remark, text *out);
/* Appends a line with the count of each remark that repeats_add held back. */
void repeats_write_folded(const repeats *self, text *out);
/* Appends a line for every remark, up to `most_lines`, and returns how many remarks they cover. */
uint64_t repeats_write_all(const repeats *self, uint32_t most_lines, text *out);
void repeats_free(repeats *self);

#endif
