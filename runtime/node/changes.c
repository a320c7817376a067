/* Which agents may have changed since the last save. The node works it out from their turns and
 * from what is done in their name, so that no kind of agent can forget to say. */
#include "runtime/node/state.h"
#include "runtime/node_saving.h"

/* With more departures than agents, and this many to spare, a whole save is the smaller. */
enum { SPARE_DEPARTURES = 1000 };

void pool_note_turns(agent_pool *pool, const number_vec *places) {
    bitset_reserve(&pool->changes.members, pool->places.count);
    vec_each (place, places)
        bitset_add(&pool->changes.members, *place);
}

void agent_touch(agent *self) {
    if (!self->node->changes.are_noted)
        return;
    pool_note_turns(self->pool, &(number_vec){&self->place_in_pool, 1, 1});
    self->pool->changes.is_stirred = true;
}

void changes_note_newcomer(agent *newcomer) {
    pool_changes *own = &newcomer->pool->changes;
    if (!newcomer->node->changes.are_noted)
        return;
    agent_touch(newcomer);
    bitset_reserve(&own->newcomers, newcomer->pool->places.count);
    bitset_add(&own->newcomers, newcomer->place_in_pool);
    own->has_new_order = true;
}

bool agent_is_new(const agent *self) {
    const bitset *newcomers = &self->pool->changes.newcomers;
    return self->place_in_pool / BITSET_WORD_BITS < newcomers->words &&
           bitset_has(newcomers, self->place_in_pool);
}

void changes_note_stale(node *home, agent_id stale) {
    node_changes *all = &home->changes;
    if (!all->are_noted || stale.slot >= all->last_mentions.count)
        return;
    for (uint32_t at = all->last_mentions.items[stale.slot]; at;
         at = all->mentions.items[at - 1].earlier) {
        agent *speaker = node_agent(home, all->mentions.items[at - 1].by);
        if (speaker) {
            agent_touch(speaker);
            speaker->pool->changes.has_stale_mentions = true;
        }
    }
    all->last_mentions.items[stale.slot] = 0;
}

void changes_note_leaver(node *home, agent *leaver) {
    node_changes *all = &home->changes;
    if (all->departed.count > home->roster.by_name.count + SPARE_DEPARTURES)
        node_outdate_save(home);
    if (!all->are_noted)
        return;
    changes_note_stale(home, leaver->id);
    vec_push(&all->departed, memory_copy_string(leaver->name));
    leaver->pool->changes.is_stirred = leaver->pool->changes.has_new_order = true;
}

void node_note_mentions(node *self, record_writer *from) {
    node_changes *all = &self->changes;
    while (all->last_mentions.count < self->roster.slots.count)
        vec_push(&all->last_mentions, 0);
    vec_each (each, &from->mentions) {
        uint32_t *last = &all->last_mentions.items[each->of.slot];
        if (*last && agent_id_equal(all->mentions.items[*last - 1].by, each->by))
            continue;
        vec_push(&all->mentions, (noted_mention){each->by, *last});
        *last = all->mentions.count;
    }
    from->mentions.count = 0;
}

void node_outdate_save(node *self) {
    self->changes.are_noted = false;
}

bool node_collect_changes(node *self) {
    node_changes *all = &self->changes;
    node_settle(self);
    vec_each (each, &self->pools) {
        agent_pool *pool = *each;
        if (!pool->changes.members.count)
            continue;
        bitset_drain(&pool->changes.members, &self->own.places);
        vec_each (place, &self->own.places)
            if (pool->places.items[*place])
                vec_push(&all->agents, pool->places.items[*place]);
    }
    return all->are_noted;
}

const agent_vec *node_changed_agents(const node *self) {
    return &self->changes.agents;
}

bool pool_has_changed(const agent_pool *pool) {
    return pool->changes.is_stirred;
}

bool pool_has_stale_mentions(const agent_pool *pool) {
    return pool->changes.has_stale_mentions;
}

void node_forget_departed(const node *self, const char *record, record_writer *out) {
    vec_each (name, &self->changes.departed)
        record_forget_named(out, record, *name);
}

void node_spend_changes(node *self) {
    node_changes *all = &self->changes;
    vec_each (pool, &self->pools) {
        pool_changes *own = &(*pool)->changes;
        if (own->newcomers.count)
            bitset_drain(&own->newcomers, &self->own.places);
        own->is_stirred = own->has_new_order = own->has_stale_mentions = false;
    }
    while (all->departed.count)
        free(vec_pop(&all->departed));
    all->agents.count = 0;
}

void node_begin_changes(node *self) {
    node_changes *all = &self->changes;
    node_collect_changes(self);
    node_spend_changes(self);
    all->mentions.count = all->last_mentions.count = 0;
    all->since = node_now(self);
    all->are_noted = true;
}

void changes_free(node_changes *self) {
    vec_each (name, &self->departed)
        free(*name);
    vec_free(&self->departed);
    vec_free(&self->agents);
    vec_free(&self->mentions);
    vec_free(&self->last_mentions);
}
