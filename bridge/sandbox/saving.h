/* saving.h: what saving.c and restoring.c agree on. Things are kept by name. Pawns are kept by
 * number, since one that has left may share its name: those present first, then the departed. */
#ifndef WITS_BRIDGE_SANDBOX_SAVING_H
#define WITS_BRIDGE_SANDBOX_SAVING_H

#include "bridge/sandbox/traffic.h"
#include "runtime/spatial_saving.h"

enum { GAIT_COUNT = GAIT_APPROACH + 1, NEWS_KIND_COUNT = 6 };

extern const char *const gait_names[GAIT_COUNT];
/* For each NEWS bit, lowest first. */
extern const char *const news_bit_names[NEWS_KIND_COUNT];

#endif
