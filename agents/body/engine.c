/* Which engine has which body, and when each engine steps. */

#include "agents/body/scripts.h"

static void offer(engine *world, body *newcomer) {
    newcomer->world = world;
    newcomer->actor = world->def.appear(world->def.context, newcomer);
    if (!newcomer->actor)
        newcomer->world = NULL;
    percepts_flush(world->all);
    if (!newcomer->world)
        return;
    bool is_restored = newcomer->detail.level != FULL_DETAIL;
    detail_enter_world(newcomer);
    actions_issue_again(newcomer);
    observers_welcome(newcomer, is_restored);
}

void body_enter_world(body *self) {
    list_each (world, &self->all->engines, engine, link)
        if (!self->world)
            offer(world, self);
}

void body_leave_world(body *self) {
    engine *world = self->world;
    if (!world)
        return;
    observers_forget(self);
    self->world = NULL;
    world->def.vanish(world->def.context, self->actor);
    self->actor = NULL;
    percepts_flush(self->all);
}

void engine_connect(bodies *all, const engine_def *def, engine **link) {
    engine *self = memory_new(engine);
    self->all = all;
    self->def = *def;
    self->def.skills = NULL;
    self->due = GAME_NEVER;
    engine_skill *skills = arena_new(&self->store, engine_skill, def->skill_count);
    for (uint32_t i = 0; i < def->skill_count; i++) {
        const char *name = def->skills[i];
        skills[i] = (engine_skill){arena_copy_string(&self->store, name), i};
        map_add_named(&self->skills, &skills[i]);
    }
    list_append(&all->engines, &self->link);
    *link = self;
    engine_claim_free_bodies(self);
    locator_ask(self);
}

void engine_claim_free_bodies(engine *self) {
    list_each (member, &self->all->members, body, link)
        if (!member->world)
            offer(self, member);
}

void engines_set_clock(bodies *all) {
    game_time first = game_time_earlier(all->scripts_due, all->patience_due);
    list_each (world, &all->engines, engine, link)
        if (world->due < first)
            first = world->due;
    agent_wake_at(&all->clock.agent, first);
}

static void engine_free(engine *self) {
    list_remove(&self->all->engines, &self->link);
    map_free(&self->skills);
    observers_free(self);
    arena_free(&self->store);
    free(self);
}

void engine_disconnect(engine *self) {
    bodies *all = self->all;
    percepts_flush(all);
    list_each (member, &all->members, body, link) {
        if (member->world != self)
            continue;
        member->world = NULL;
        actions_fail_all(member, REASON_DISCONNECTED);
        detail_lose_world(member);
        member->actor = NULL;
    }
    engine_free(self);
    engines_set_clock(all);
}

void engines_free(bodies *all) {
    list_each (world, &all->engines, engine, link)
        engine_free(world);
}

void engines_step(bodies *all, game_time now) {
    list_each (world, &all->engines, engine, link) {
        if (world->due > now)
            continue;
        world->due = GAME_NEVER;
        if (world->def.step)
            world->def.step(world->def.context, now);
        percepts_flush(all);
    }
    engines_set_clock(all);
}

bool engine_share_out(engine *self, uint32_t count, shared_work *work, void *context) {
    return agent_share_out(&self->all->clock.agent, count, work, context);
}

game_time engine_now(const engine *self) {
    return node_now(self->all->home);
}

void engine_wake_at(engine *self, game_time time) {
    self->due = time;
    engines_set_clock(self->all);
}

body *engine_find(const engine *self, const char *npc) {
    body *found = map_find_named(&self->all->by_npc, npc);
    return found && found->world == self ? found : NULL;
}
