/* snapshot.h: a whole save in memory, as the records of each part that saves itself. */
#ifndef WITS_RUNTIME_SNAPSHOT_H
#define WITS_RUNTIME_SNAPSHOT_H

#include "runtime/base/text.h"
#include "runtime/base/vec.h"

typedef struct {
    char *name;
    text bytes; /* as a record_writer makes them */
} snapshot_part;

typedef VEC(snapshot_part) snapshot; /* All zeroes is an empty one. */

/* NULL if there is none of that name. Valid until a part is added. */
text *snapshot_find(const snapshot *self, const char *name);
/* The same, but a missing part is added. */
text *snapshot_extend(snapshot *self, const char *name);
size_t snapshot_bytes(const snapshot *self);
void snapshot_free(snapshot *self);

#endif
