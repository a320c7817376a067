#include "agents/brain/brains.h"

#include "agents/brain/abroad.h"
#include "agents/brain/keeping/moving.h"
#include "agents/brain/kinds.h"
#include "agents/brain/mind/turn.h"
#include "agents/brain/mind/voice.h"

brains *brains_create(node *home, const brains_def *def, mistakes *found) {
    brains *all = memory_new(brains);
    uint32_t errors = found->errors;
    all->home = home;
    all->def = *def;
    all->kinds = memory_zeroed(def->kind_count + 1, sizeof *all->kinds);
    for (uint32_t i = 0; i < def->kind_count; i++) {
        kind_load(&all->kinds[i], all, &def->kinds[i], found);
        map_add_named(&all->kinds_by_name, &all->kinds[i]);
    }
    if (found->errors == errors)
        return all;
    brains_destroy(all);
    return NULL;
}

void brains_embody_with(brains *all, npc_embodier *embody, void *context) {
    all->def.embody = embody;
    all->def.context = context;
}

const vocabulary *brains_vocabulary(const brains *all, const char *kind) {
    const npc_kind *named = map_find_named(&all->kinds_by_name, kind);
    return named ? &named->words : NULL;
}

void brains_populate(brains *all) {
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        kind_populate(kind, 0);
}

void brains_warm_up(brains *all) {
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        vec_each (pool, &kind->pools)
            brain_pool_open(*pool);
}

void brains_each_waiting(brains *all, waiting_visitor *visit, void *context) {
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        list_each (member, &kind->members, npc, member)
            mind_each_waiting(&member->mind, visit, context);
}

void brains_each_plan(const brains *all, const char *kind, plan_visitor *visit, void *context) {
    const npc_kind *found = map_find_named(&all->kinds_by_name, kind);
    vec_each (each, &found->book.constructs)
        if ((*each)->kind == CONSTRUCT_PLAN)
            visit(context, (*each)->name, (*each)->source->place, (*each)->is_builtin);
}

void brains_end_lines(brains *all) {
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        list_each (member, &kind->members, npc, member)
            voice_flush(&member->mind);
}

void brains_clear(brains *all) {
    for (uint32_t i = 0; i < all->def.kind_count; i++)
        kind_clear(&all->kinds[i]);
    all->pools_made = 0;
}

void brains_destroy(brains *all) {
    if (!all)
        return;
    for (uint32_t i = 0; i < all->def.kind_count; i++)
        kind_free(&all->kinds[i]);
    mover_free(all->mover);
    map_free(&all->kinds_by_name);
    map_free(&all->npcs_by_name);
    free(all->kinds);
    free(all);
}
