#include "runtime/snapshot.h"

#include <string.h>

text *snapshot_find(const snapshot *self, const char *name) {
    vec_each (part, self)
        if (strcmp(part->name, name) == 0)
            return &part->bytes;
    return NULL;
}

text *snapshot_extend(snapshot *self, const char *name) {
    text *found = snapshot_find(self, name);
    if (found)
        return found;
    vec_push(self, (snapshot_part){.name = memory_copy_string(name)});
    return &vec_last(self).bytes;
}

size_t snapshot_bytes(const snapshot *self) {
    size_t bytes = 0;
    vec_each (part, self)
        bytes += part->bytes.length;
    return bytes;
}

void snapshot_free(snapshot *self) {
    vec_each (part, self) {
        free(part->name);
        text_free(&part->bytes);
    }
    vec_free(self);
}
