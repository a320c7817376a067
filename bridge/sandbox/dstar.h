/* dstar.h: D* Lite (Koenig and Likhachev, 2002). It searches from the goal and keeps what it has
 * learnt, so that when the walker moves or cells change it redoes only what that spoils. The path
 * is a shortest one, and depends on the terrain and its two ends alone: never on that history. */
#ifndef WITS_BRIDGE_SANDBOX_DSTAR_H
#define WITS_BRIDGE_SANDBOX_DSTAR_H

#include "bridge/sandbox/terrain.h"

typedef struct dstar dstar;

/* The terrain has a map, and outlives the search. */
dstar *dstar_create(const terrain *land, uint32_t goal);
/* NULL is ignored. */
void dstar_destroy(dstar *self);
uint32_t dstar_goal(const dstar *self);
/* How many cells it remembers. */
uint32_t dstar_size(const dstar *self);

/* Call for each cell that has begun or ceased to stop walking. */
void dstar_note_change(dstar *self, uint32_t cell);
/* `start` must be in the goal's region. Returns how many cells it had to expand. */
uint32_t dstar_search(dstar *self, uint32_t start);
/* The cell after this one, which is on the path of the last search and is not the goal. */
uint32_t dstar_next(const dstar *self, uint32_t cell);

#endif
