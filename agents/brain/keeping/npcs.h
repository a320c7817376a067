/* npcs.h: NPCs as records. One mechanism serves saving, reloading and moving. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_NPCS_H
#define WITS_AGENTS_BRAIN_KEEPING_NPCS_H

#include <uv.h>

#include "agents/brain/keeping/edition.h"
#include "agents/brain/population.h"

/* Writes NPCs of one kind. Start with {.out = writer}. */
typedef struct {
    record_writer *out;
    catalogue names;
    bool has_written_rules;
} npc_writer;

/* Adds a `mind` record, after a `rules` record for the first that has been born. */
void npc_write(npc_writer *self, npc *saved);
void npc_writer_close(npc_writer *self);

/* Start with {.in = reader}. */
typedef struct {
    record_reader *in;
    /* Where other threads read other pools: the lock on the node, and this thread's NPCs, in the
     * order in which their minds must come. */
    uv_mutex_t *gate;
    npc *const *due;
    uint32_t due_count, minds_read;
    term *rules;
    catalogue names;
    revision changes;
} npc_reader;

/* Takes what a writer made, in order. Each mind is restored into the NPC of its name, if there is
 * one, which must have a seat and a mind that is new or blank. */
void npcs_read(npc_reader *self, brains *all, const char *bytes, size_t length);
void npc_reader_close(npc_reader *self);

/* Adds to the frame at hand what is needed to make the NPC again, before its mind is read. */
void npc_identify(const npc *saved, record_writer *out);
/* That NPC, not yet in the node. NULL, with a fault, if its kind is unknown. */
npc *npc_from_record(brains *all, record_reader *in, const term *record);
/* Frees its thoughts, with nothing run or sent, and leaves its mind as a new one. */
void npc_blank(npc *self);

#endif
