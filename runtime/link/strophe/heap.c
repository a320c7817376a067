#include "runtime/link/strophe/heap.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/base/memory.h"

#define STREAM_TAG "<stream:stream"

/* Keeps the length, which libstrophe has noted already. */
static void drop_declaration(char *queued) {
    static const char header[] = "<?xml version=\"1.0\"?>" STREAM_TAG;
    if (strncmp(queued, header, sizeof header - 1) != 0)
        return;
    memset(queued, ' ', sizeof header - 1);
    memcpy(queued, STREAM_TAG,
           sizeof STREAM_TAG - 1); // NOLINT(bugprone-not-null-terminated-result)
}

/* A header has been copied, but not sent, when its place in the queue is allocated. */
static void *allocate(size_t size, void *context) {
    strophe_heap *self = context;
    if (!self->is_logging_in)
        return memory_alloc(size);
    if (self->newest)
        drop_declaration(self->newest);
    return self->newest = memory_zeroed(1, size + 1);
}

static void release(void *block, void *context) {
    ((strophe_heap *)context)->newest = NULL;
    free(block);
}

static void *resize(void *block, size_t size, void *context) {
    ((strophe_heap *)context)->newest = NULL;
    return memory_resize(block, size);
}

void strophe_heap_init(strophe_heap *self) {
    *self = (strophe_heap){{allocate, release, resize, self}, .is_logging_in = true};
}
