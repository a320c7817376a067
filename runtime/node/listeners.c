#include <string.h>

#include "runtime/node/state.h"
#include "runtime/node_view.h"

typedef struct {
    list_link link;
    event happened;
} waiting_event;

static void tell_pools(node *self) {
    self->wanted = 0;
    vec_each (each, &self->subscriptions)
        self->wanted |= each->wanted & EVENT_ALL;
    vec_each (pool, &self->pools)
        if (!((*pool)->tally.wanted & EVENT_OF_FOLLOWED))
            (*pool)->tally.wanted = self->wanted;
}

void node_follow(node *self, const char *const *names, uint32_t count) {
    vec_each (pool, &self->pools)
        (*pool)->tally.wanted = self->wanted;
    for (uint32_t i = 0; i < count; i++) {
        agent *followed = map_find_named(&self->roster.by_name, names[i]);
        if (followed)
            followed->pool->tally.wanted = EVENT_ALL | EVENT_OF_FOLLOWED;
    }
}

void node_listen(node *self, event_mask wanted, event_listener *listener, void *context) {
    vec_push(&self->subscriptions, (subscription){wanted, listener, context});
    tell_pools(self);
}

void node_unlisten(node *self, const void *context) {
    uint32_t kept = 0;
    vec_each (each, &self->subscriptions)
        if (each->context != context)
            self->subscriptions.items[kept++] = *each;
    self->subscriptions.count = kept;
    tell_pools(self);
}

void emit_for(const char *who, agent *through, const event *happened) {
    agent_pool *pool = through->pool;
    if (!(pool->tally.wanted & EVENT_BIT(happened->kind)))
        return;
    round_memory *memory = &pool->runner->memory;
    waiting_event *waiting = round_memory_take(memory, sizeof *waiting);
    waiting->happened = *happened;
    waiting->happened.time = through->node->clock.now;
    waiting->happened.who = who;
    waiting->happened.what = round_memory_string(memory, happened->what);
    waiting->happened.why = round_memory_string(memory, happened->why);
    if (happened->detail)
        waiting->happened.detail = memcpy(round_memory_take(memory, happened->detail->size),
                                          happened->detail, happened->detail->size);
    list_append(&pool->events, &waiting->link);
    pool_touch(through->node, pool);
}

void agent_emit(agent *self, const event *happened) {
    emit_for(self->name, self, happened);
}

void listeners_tell(node *home, agent_pool *from) {
    list taken = from->events;
    from->events = (list){0};
    list_each (waiting, &taken, waiting_event, link) {
        for (uint32_t at = 0; at < home->subscriptions.count; at++) {
            subscription one = home->subscriptions.items[at];
            if (one.wanted & (EVENT_BIT(waiting->happened.kind) | EVENT_OF_FOLLOWED))
                one.listener(one.context, &waiting->happened);
        }
    }
}
