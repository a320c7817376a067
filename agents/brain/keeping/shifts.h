/* shifts.h: writes or reads the minds of many pools at once, on as many threads as the node has. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_SHIFTS_H
#define WITS_AGENTS_BRAIN_KEEPING_SHIFTS_H

#include "agents/brain/keeping/npcs.h"

/* The NPCs of one of the node's pools, and their minds as stored bytes. */
typedef struct {
    VEC(npc *) members;
    VEC(text) batches;
    bool is_borrowed; /* the batches' bytes */
    record_reader in;
    record_writer out; /* only for its mentions */
    bool has_rules;    /* the save has their kind's, from here or from before */
} shift;

typedef struct {
    brains *all;
    shift *by_serial;
    uint32_t count, npc_count;
    bool is_kept_up; /* as of a record_writer */
    bool is_loading; /* no game is running, so reading may take its time */
} shifts;

shifts shifts_open(brains *all);
void shifts_add(shifts *self, npc *member);
void shifts_add_kind(shifts *self, const npc_kind *kind);
/* With `ends_minds`, they are to be read back in this same node, and meanwhile the minds are blank
 * and their engines closed. */
void shifts_write(shifts *self, bool ends_minds);
/* The first fault is left in `in`. */
void shifts_read(shifts *self, record_reader *in);
void shifts_close(shifts *self);

#endif
