/* Calls that others have asked for at moments between rounds. */
#include <string.h>

#include "runtime/node/state.h"

void node_hook(node *self, node_moment moment, node_callback *call, void *context) {
    vec_push(&self->hooks[moment], (hook){call, context});
}

void node_when_on_time(node *self, node_callback *call, void *context) {
    vec_push(&self->when_on_time, (hook){call, context});
    self->is_roused = true;
}

void node_when_quiet(node *self, node_callback *call, void *context) {
    vec_push(&self->when_quiet, (hook){call, context});
    self->is_roused = true;
}

void node_widen_quiet(node *self, bool (*is_quiet_elsewhere)(void *context), void *context) {
    self->is_quiet_elsewhere = is_quiet_elsewhere;
    self->elsewhere = context;
}

/* Blanked and not removed, since the list may be in the middle of being called. */
static void blank(hook_vec *hooks, const void *context) {
    vec_each (each, hooks)
        if (each->context == context)
            each->call = NULL;
}

void node_unhook(node *self, const void *context) {
    for (int moment = 0; moment < NODE_MOMENT_COUNT; moment++)
        blank(&self->hooks[moment], context);
    blank(&self->when_on_time, context);
    blank(&self->when_quiet, context);
}

static void call_first(hook_vec *hooks, uint32_t count) {
    for (uint32_t at = 0; at < count; at++)
        if (hooks->items[at].call)
            hooks->items[at].call(hooks->items[at].context);
}

void hooks_call(node *self, node_moment moment) {
    call_first(&self->hooks[moment], self->hooks[moment].count);
}

void hooks_spend(hook_vec *hooks) {
    uint32_t count = hooks->count;
    call_first(hooks, count);
    hooks->count -= count;
    memmove(hooks->items, hooks->items + count, hooks->count * sizeof(hook));
}

void hooks_free(node *self) {
    for (int moment = 0; moment < NODE_MOMENT_COUNT; moment++)
        vec_free(&self->hooks[moment]);
    vec_free(&self->when_on_time);
    vec_free(&self->when_quiet);
}
