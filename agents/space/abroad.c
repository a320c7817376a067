/* The space on a platform, where the node that tells it positions can be lost and come back. */
#include "agents/space/saving.h"
#include "agents/space/space.h"
#include "runtime/platform.h"

static bool follows(const keeper *self, uint32_t which) {
    return self->positions != POSITIONS_UNWANTED && which == platform_places(self->others)->world;
}

static void on_arrival(void *context, uint32_t which) {
    if (follows(context, which))
        positions_ask(context);
}

static void on_loss(void *context, uint32_t which) {
    if (follows(context, which))
        positions_stop_waiting(context);
}

void space_join(node *home, platform *others) {
    keeper *self = keeper_of(home);
    self->others = others;
    platform_watch(others, &(peer_watcher){self, on_arrival, on_loss});
}
