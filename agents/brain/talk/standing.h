/* standing.h: an NPC's offers, watches and memberships. On a platform the NPC remembers them, since
 * the directory drops them when either node is lost. */
#ifndef WITS_AGENTS_BRAIN_TALK_STANDING_H
#define WITS_AGENTS_BRAIN_TALK_STANDING_H

#include "agents/brain/population.h"
#include "runtime/record.h"

/* For each request to the directory: when it is made, and again when it has been granted. */
void standing_note(npc *self, const term *request, bool is_granted, game_time now);
/* Asks for them all again. For agent_defer. */
void standing_renew(void *holder);
void standing_free(npc *self);

/* Puts the field `standing`, if it has any: a list of (held REQUEST UNTIL). */
void standing_write(const npc *self, record_writer *out);
void standing_restore(npc *self, const term *written);

#endif
