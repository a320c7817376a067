#include "runtime/node/state.h"

bool roster_add(roster *all, agent *newcomer, const char *name) {
    if (map_find_named(&all->by_name, name))
        return false;
    if (!all->vacant_slots.count) {
        vec_push(&all->vacant_slots, all->slots.count);
        vec_push(&all->slots, (agent_slot){.generation = 1});
    }
    uint32_t index = vec_pop(&all->vacant_slots);
    agent_slot *slot = &all->slots.items[index];
    slot->holder = newcomer;
    slot->name = memory_copy_string(name);
    *newcomer = (agent){.name = slot->name, .id = {index, slot->generation}};
    map_add_named(&all->by_name, newcomer);
    return true;
}

void roster_remove(roster *all, agent *leaver) {
    agent_slot *slot = &all->slots.items[leaver->id.slot];
    map_remove_named(&all->by_name, leaver);
    vec_push(&all->retired, (char *)slot->name);
    *slot = (agent_slot){.generation = slot->generation + 1};
    /* A slot that has used up its generations is not used again. */
    if (slot->generation)
        vec_push(&all->vacant_slots, leaver->id.slot);
}

static void free_names(name_vec *names) {
    while (names->count)
        free(vec_pop(names));
}

void roster_begin_round(roster *all) {
    name_vec empty = all->aging;
    all->aging = all->retired;
    all->retired = empty;
}

void roster_end_round(roster *all) {
    free_names(&all->aging);
}

void roster_free(roster *all) {
    free_names(&all->retired);
    vec_free(&all->retired);
    vec_free(&all->aging);
    vec_free(&all->slots);
    vec_free(&all->vacant_slots);
    map_free(&all->by_name);
}

agent_id node_find(const node *self, const char *name) {
    const agent *found = map_find_named(&self->roster.by_name, name);
    return found ? found->id : (agent_id){0};
}

agent *node_agent(node *self, agent_id id) {
    const agent_slot *slot = roster_slot(&self->roster, id);
    return slot ? slot->holder : NULL;
}

void agent_renew(agent *stand_in) {
    changes_note_stale(stand_in->node, stand_in->id);
    stand_in->id.generation = ++stand_in->node->roster.slots.items[stand_in->id.slot].generation;
}

bool node_has(const node *self, agent_id id) {
    return roster_slot(&self->roster, id) != NULL;
}

void node_each_agent(const node *self, void (*visit)(void *context, const agent *one),
                     void *context) {
    vec_each (slot, &self->roster.slots)
        if (slot->holder && !slot->holder->ended && !slot->holder->pool->carry)
            visit(context, slot->holder);
}
