/* npcs.h: NPCs as records. One mechanism serves saving, reloading and moving. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_NPCS_H
#define WITS_AGENTS_BRAIN_KEEPING_NPCS_H

#include "agents/brain/keeping/edition.h"
#include "agents/brain/population.h"

/* Writes NPCs of one kind. Start with {.out = writer}. */
typedef struct {
    record_writer *out;
    catalogue names;
    bool has_written_rules;
} npc_writer;

/* Adds a `brain` record, after a `rules` record for the first that has a mind to save. `pool` is
 * only for the caller to read back, as :pool. */
void npc_write(npc_writer *self, npc *saved, uint32_t pool);
void npc_writer_close(npc_writer *self);

/* Start with {.in = reader}. */
typedef struct {
    record_reader *in;
    const term *rules;
    catalogue names;
    revision changes;
} npc_reader;

/* Give it the records in order. A `brain` is restored into the NPC of its name, if there is one. It
 * must have a seat and a mind that is new or blank. Other records than these two are passed over.
 */
void npc_read(npc_reader *self, brains *all, const term *record);
void npc_reader_close(npc_reader *self);

/* A `brain` record's NPC, not yet in the node. NULL, with a fault, if its kind is unknown. */
npc *npc_from_record(brains *all, record_reader *in, const term *record);
/* Frees its thoughts, with nothing run or sent, and leaves its mind as a new one. */
void npc_blank(npc *self);

#endif
