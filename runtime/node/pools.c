#include "runtime/base/prefetch.h"
#include "runtime/node/state.h"

/* How many turns ahead to fetch an agent's mail into the cache, and twice that the agent. */
enum { FEWEST_TO_PREFETCH = 64, FETCH_AHEAD = 4 };
/* Between looks at the wall clock, in a round with a deadline. */
enum { TURNS_PER_SLICE = 16 };

static inline void note_change(agent *self) {
    if (__builtin_expect(self->node->changes.are_noted, false))
        agent_touch(self);
}

typedef struct {
    list_link link;
    void (*action)(void *argument);
    void *argument;
} deferred_action;

agent_pool *node_add_pool(node *self, const agent_class *class) {
    agent_pool *pool = memory_new(agent_pool);
    pool->tally.wanted = self->wanted;
    pool->class = class;
    pool->index = self->pools.count;
    pool->runner = &self->own;
    pool->sent_end = &pool->first_sent;
    pool->changes.has_new_order = true;
    vec_push(&self->pools, pool);
    bitset_reserve(&self->ready, self->pools.count);
    bitset_reserve(&self->touched, self->pools.count);
    return pool;
}

bool node_add_agent(node *self, agent_pool *pool, agent *newcomer, const char *name) {
    if (!roster_add(&self->roster, newcomer, name))
        return false;
    if (!pool->vacant_places.count) {
        vec_push(&pool->vacant_places, pool->places.count);
        vec_push(&pool->places, NULL);
        bitset_reserve(&pool->ready, pool->places.count);
    }
    newcomer->node = self;
    newcomer->pool = pool;
    newcomer->place_in_pool = vec_pop(&pool->vacant_places);
    pool->places.items[newcomer->place_in_pool] = newcomer;
    changes_note_newcomer(newcomer);
    return true;
}

void agent_continue(agent *self) {
    if (self->ended)
        return;
    bitset_add(&self->pool->ready, self->place_in_pool);
    note_change(self);
    pool_touch(self->node, self->pool);
}

void agent_wake_at(agent *self, game_time time) {
    if (time == (self->alarm.position ? self->alarm.key : GAME_NEVER) || self->ended)
        return;
    /* Equal alarms need no order: their agents take turns by place. */
    if (time == GAME_NEVER)
        heap_remove(&self->pool->alarms, &self->alarm);
    else
        heap_set(&self->pool->alarms, &self->alarm, time, 0);
    note_change(self);
    pool_touch(self->node, self->pool);
}

void agent_end(agent *self) {
    if (self->ended)
        return;
    agent_pool *pool = self->pool;
    self->ended = true;
    heap_remove(&pool->alarms, &self->alarm);
    bitset_remove(&pool->ready, self->place_in_pool);
    vec_push(&pool->ended, self->place_in_pool);
    pool_touch(self->node, pool);
}

void agent_defer(agent *self, void (*action)(void *argument), void *argument) {
    agent_pool *pool = self->pool;
    deferred_action *later = round_memory_take(&pool->runner->memory, sizeof *later);
    later->action = action;
    later->argument = argument;
    list_append(&pool->deferred, &later->link);
    note_change(self);
    pool_touch(self->node, pool);
}

void pool_prefetch_with(agent_pool *pool, agent_prefetcher *prefetch) {
    pool->prefetch = prefetch;
}

void pool_carry_with(agent_pool *pool, mail_carrier *carry) {
    pool->carry = carry;
}

/* It is the likeliest to be written to. */
static void prefetch_sender(const agent *next) {
    const roster *all = &next->node->roster;
    if (next->first_mail && next->first_mail->sender.slot < all->slots.count)
        prefetch_line(&all->slots.items[next->first_mail->sender.slot]);
}

/* The first `most` of `count`. */
static void take_turns(agent_pool *pool, const uint32_t *places, uint32_t count, uint32_t most,
                       game_time now) {
    agent *const *agents = pool->places.items;
    const uint32_t *end = places + count;
    agent_prefetcher *prefetch = count >= FEWEST_TO_PREFETCH ? pool->prefetch : NULL;
    for (const uint32_t *place = places; place < places + most; place++) {
        if (end - place > 2 * FETCH_AHEAD) {
            prefetch_line(&agents[place[2 * FETCH_AHEAD]]->first_mail);
            prefetch_line(agents[place[FETCH_AHEAD]]->first_mail);
            prefetch_sender(agents[place[1]]);
        }
        if (prefetch && end - place > 3)
            prefetch(agents[place[1]], agents[place[2]], agents[place[3]]);
        agent *member = agents[*place];
        if (member->ended)
            continue;
        const acl_message *mail = member->first_mail;
        member->first_mail = NULL;
        pool->turns++;
        pool->class->turn(member, mail, now);
    }
}

static void list_ready(const node *home, agent_pool *pool, number_vec *places) {
    bitset_drain(&pool->ready, places);
    if (home->changes.are_noted)
        pool_note_turns(pool, places);
}

static inline void run_on(worker *runner, agent_pool *pool, const uint32_t *places, uint32_t count,
                          uint32_t most) {
    node *home = runner->node;
    pool->runner = runner;
    pool->is_running = true;
    pool->follows_earlier_pools = false;
    take_turns(pool, places, count, most, home->clock.now);
    pool->is_running = false;
    pool->runner = &home->own;
}

void pool_run(agent_pool *pool, worker *runner) {
    list_ready(runner->node, pool, &runner->places);
    run_on(runner, pool, runner->places.items, runner->places.count, runner->places.count);
}

void pool_run_slice(agent_pool *pool, worker *runner) {
    if (!pool->turns_taken)
        list_ready(runner->node, pool, &pool->due);
    uint32_t left = pool->due.count - pool->turns_taken;
    uint32_t slice = left < TURNS_PER_SLICE ? left : TURNS_PER_SLICE;
    run_on(runner, pool, pool->due.items + pool->turns_taken, left, slice);
    pool->is_through = slice == left;
    pool->turns_taken = pool->is_through ? 0 : pool->turns_taken + slice;
}

void pool_run_deferred(agent_pool *pool) {
    list taken = pool->deferred;
    pool->deferred = (list){0};
    list_each (later, &taken, deferred_action, link)
        later->action(later->argument);
}

/* A release may end more of the pool's agents, or add some. */
void pool_release_ended(node *home, agent_pool *pool) {
    for (uint32_t at = 0; at < pool->ended.count; at++) {
        uint32_t place = pool->ended.items[at];
        agent *leaver = pool->places.items[place];
        changes_note_leaver(home, leaver);
        pool->places.items[place] = NULL;
        vec_push(&pool->vacant_places, place);
        roster_remove(&home->roster, leaver);
        mail_return_unread(home, leaver);
        pool->class->release(leaver);
    }
    pool->ended.count = 0;
}

void agent_end_at_once(agent *stand_in) {
    agent_end(stand_in);
    pool_release_ended(stand_in->node, stand_in->pool);
}

void agent_make_way(agent *leaver) {
    roster *all = &leaver->node->roster;
    agent_id id = leaver->id;
    leaver->first_mail = NULL;
    agent_end_at_once(leaver);
    all->slots.items[id.slot].generation = id.generation;
}

static void report_alarm(node *home, agent_pool *pool) {
    const heap_entry *first = heap_first(&pool->alarms);
    if (first && (!pool->first_alarm.position || pool->first_alarm.key != first->key))
        heap_set(&home->alarms, &pool->first_alarm, first->key, 0);
    else if (!first && pool->first_alarm.position)
        heap_remove(&home->alarms, &pool->first_alarm);
}

void pool_report(node *home, agent_pool *pool) {
    if (pool->ready.count)
        bitset_add(&home->ready, pool->index);
    else
        bitset_remove(&home->ready, pool->index);
    report_alarm(home, pool);
    pool->changes.is_stirred = true;
    home->turns += pool->turns;
    pool->turns = 0;
}

void pool_ring_alarms(node *home, agent_pool *pool) {
    for (heap_entry *first; (first = heap_first(&pool->alarms)) && first->key <= home->clock.now;) {
        heap_remove(&pool->alarms, first);
        make_ready(home, container_of(first, agent, alarm));
    }
    report_alarm(home, pool);
}

void pool_free(agent_pool *pool) {
    vec_free(&pool->places);
    vec_free(&pool->vacant_places);
    vec_free(&pool->due);
    vec_free(&pool->alarms);
    vec_free(&pool->ended);
    bitset_free(&pool->ready);
    bitset_free(&pool->changes.members);
    bitset_free(&pool->changes.newcomers);
    free(pool);
}
