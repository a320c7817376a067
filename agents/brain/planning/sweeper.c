#include "agents/brain/planning/sweeper.h"

#include <stdlib.h>
#include <uv.h>

#include "runtime/base/memory.h"

/* Each thread joins the one before it, so no turn ever waits for one. */
typedef struct sweeping {
    uv_thread_t thread;
    void (*release)(void *litter);
    void *litter;
    sweeper earlier;
} sweeping;

static void sweep(void *context) {
    sweeping *self = context;
    self->release(self->litter);
    sweeper_close(&self->earlier);
}

void sweeper_take(sweeper *self, void (*release)(void *litter), void *litter) {
    sweeping *begun = memory_new(sweeping);
    *begun = (sweeping){.release = release, .litter = litter, .earlier = *self};
    if (uv_thread_create(&begun->thread, sweep, begun) == 0) {
        self->newest = begun;
        return;
    }
    free(begun);
    release(litter);
}

void sweeper_close(sweeper *self) {
    if (self->newest)
        uv_thread_join(&self->newest->thread);
    free(self->newest);
    self->newest = NULL;
}
