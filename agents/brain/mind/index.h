/* index.h: finds one NPC's facts by a value, oldest first. A shelf gets an index the first time
 * that it is searched by some field while it holds more than a few facts. */
#ifndef WITS_AGENTS_BRAIN_MIND_INDEX_H
#define WITS_AGENTS_BRAIN_MIND_INDEX_H

#include "agents/brain/mind/mind.h"

enum { FEW_FACTS = 12 };

typedef struct {
    long long index;
    fact *filed; /* NULL once it has gone */
} bucket_entry;

/* The facts whose value has one hash, which nearly always means one value. */
typedef struct {
    VEC(bucket_entry) entries;
    uint32_t first, live;
} bucket;

/* `position` is a field of a multislot, or NO_POSITION for the whole slot. NULL if none match. */
const bucket *index_find_value(shelf *facts, const relation *type, uint32_t slot, int32_t position,
                               datum value);
/* The same by the fields of all the key's slots, in order. Adding facts has built that index. */
const bucket *index_find_key(shelf *facts, const relation *type, const datum *fields,
                             uint32_t count);
/* The fact that has the same key as `draft`, or NULL. */
fact *index_find_rival(shelf *facts, const relation *type, const fact *draft);
/* In those slots; or, with none given, in the first `count`. */
bool facts_agree(const fact *left, const fact *right, const uint32_t *slots, uint32_t count);

void indexes_add(shelf *facts, const relation *type, fact *added);
void indexes_remove(shelf *facts, const relation *type, const fact *removed);
void indexes_free(shelf *facts);

#endif
