/* saving.h: what the files that save and restore the space share. */
#ifndef WITS_AGENTS_SPACE_SAVING_H
#define WITS_AGENTS_SPACE_SAVING_H

#include "agents/space/keeper.h"
#include "agents/space/space.h"
#include "runtime/node_saving.h"
#include "runtime/services.h"
#include "runtime/spatial_saving.h"

enum { SITE_SORT_COUNT = SITE_REGION + 1, POSITIONS_STATE_COUNT = POSITIONS_KNOWN + 1 };

extern const char *const site_sort_names[SITE_SORT_COUNT];
extern const char *const positions_state_names[POSITIONS_STATE_COUNT];

keeper *keeper_of(const node *home);

#endif
