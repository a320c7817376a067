/* abroad.h: brains on a platform, where an NPC may be born on another node, and partners may be
 * lost. Each needs brains.platform. */
#ifndef WITS_AGENTS_BRAIN_ABROAD_H
#define WITS_AGENTS_BRAIN_ABROAD_H

#include "agents/brain/population.h"
#include "runtime/platform.h"

const placed_kind *abroad_kind(const npc_kind *kind);
/* Gives birth to those of the kind's first NPCs that belong here, but for so many. */
void abroad_populate(npc_kind *kind, uint32_t born);
/* An index that no other node will give out. */
uint32_t abroad_next_index(const npc_kind *kind);
/* Enters a newly conceived NPC in the census. False if it has been sent to another node. */
bool abroad_keeps(const npc *conceived);
/* Enters one from a save in the census. False if it has since moved to another node. */
bool abroad_reclaims(const npc *restored);
/* For agent_defer: an NPC that the other nodes have counted as lost takes up its life again. */
void abroad_rejoin(void *latecomer);
/* Fills in the DNA that an NPC of another node was born with. NULL if there is no such NPC. */
const npc_kind *abroad_dna(const brains *all, const char *name, arena *store, const double **dna);

#endif
