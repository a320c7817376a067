/* kinds.h: reads and checks one kind of NPC, and decides how its NPCs share engines. */
#ifndef WITS_AGENTS_BRAIN_KINDS_H
#define WITS_AGENTS_BRAIN_KINDS_H

#include "agents/brain/population.h"

/* `kind` starts as all zeroes. Call kind_free even after a mistake. */
void kind_load(npc_kind *kind, brains *all, const kind_def *def, mistakes *found);
/* Forgets its pools, once its NPCs have gone. */
void kind_clear(npc_kind *kind);
void kind_free(npc_kind *kind);
/* The most NPCs for the kind's pool with that serial. */
uint32_t kind_pool_capacity(const npc_kind *kind, uint32_t serial);

#endif
