/* moving.h: takes brains to other nodes of a platform, when a plan or a visitor asks. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_MOVING_H
#define WITS_AGENTS_BRAIN_KEEPING_MOVING_H

#include "agents/brain/population.h"

/* What a node keeps about the moves that it has been asked for. */
typedef struct mover {
    brains *all;
    VEC(char *) migrants; /* NPCs whose plans wait at a migrate */
    list orders;          /* from visitors */
    map awaited;          /* the NPCs of those that have left, and not yet arrived */
} mover;

void mover_join(brains *all);
/* NULL is ignored. */
void mover_free(mover *self);

/* Gives NULL, and the NPC has gone, or a symbol that says why it stays. `wants_receipt` makes the
 * new node answer with ARRIVAL_TOPIC. Call between rounds. */
const char *npc_move(npc *leaver, uint32_t to, bool wants_receipt);

#define ARRIVAL_TOPIC "arrived"

/* orders.c: what `wits move` and `wits drain` ask. */
void orders_join(mover *self);
/* `where` is the node that now has the NPC, or NO_NODE. */
void orders_note_arrival(mover *self, const char *name, uint32_t where);
void orders_proceed(mover *self);
void orders_free(mover *self);

#endif
