#include "agents/brain/population.h"

#include "agents/brain/abroad.h"
#include "agents/brain/functions/functions.h"
#include "agents/brain/kinds.h"
#include "agents/brain/mind/prefetching.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/mind/turn.h"
#include "agents/brain/talk/directory.h"
#include "agents/brain/talk/post.h"
#include "agents/brain/talk/standing.h"

/* Usually on the pool's own thread, so that many engines load at once. The files have been checked.
 */
void brain_pool_open(brain_pool *pool) {
    if (pool->shop.program)
        return;
    mistakes repeated = {0};
    workshop_open(&pool->shop,
                  program_load(&pool->kind->book, pool->kind->mode, functions_define, &repeated));
    mistakes_free(&repeated);
}

static void take_turn(agent *member, const acl_message *mail, game_time now) {
    mind *self = container_of(member, mind, agent);
    brain_pool *pool = container_of(self->shop, brain_pool, shop);
    brain_pool_open(pool);
    pool->shop.program->engine.guard.stack_bytes = node_settings(member->node)->stack_bytes;
    mind_take_turn(self, mail, now);
}

static void note_room(brain_pool *pool) {
    bool has_room = pool->size < kind_pool_capacity(pool->kind, pool->serial);
    if (has_room != pool->has_room)
        (has_room ? list_append : list_remove)(&pool->kind->pools_with_room, &pool->with_room);
    pool->has_room = has_room;
}

void npc_take_seat(npc *self, brain_pool *pool) {
    if (self->kind->mode == PROGRAM_ALONE && pool->size)
        pool = brain_pool_add(self->kind, pool);
    self->pool = pool;
    self->mind.shop = &pool->shop;
    self->mind.seat = pool->free_seats.count ? vec_pop(&pool->free_seats) : pool->seats_made++;
    pool->size++;
    note_room(pool);
}

void npc_leave_seat(npc *self) {
    vec_push(&self->pool->free_seats, self->mind.seat);
    self->pool->size--;
    note_room(self->pool);
}

void npc_free(npc *self) {
    free(self->mind.first_beliefs);
    free(self->dna);
    standing_free(self);
    free(self);
}

static void release(agent *member) {
    npc *self = npc_of(container_of(member, mind, agent));
    npc_kind *kind = self->kind;
    mind_clear(&self->mind);
    if (kind->mode == PROGRAM_ALONE)
        workshop_close(&self->pool->shop);
    npc_leave_seat(self);
    list_remove(&kind->members, &self->member);
    kind->member_count--;
    map_remove_named(&kind->all->npcs_by_name, self);
    kind->all->npc_count--;
    if (kind->all->platform && !self->is_moving)
        platform_strike_npc(kind->all->platform, self->name);
    npc_free(self);
}

static const agent_class brain_class = {take_turn, release};

brain_pool *brain_pool_add(npc_kind *kind, const brain_pool *beside) {
    brain_pool *pool = memory_new(brain_pool);
    pool->kind = kind;
    pool->serial = beside ? beside->serial : kind->all->pools_made++;
    pool->agents = beside ? beside->agents : node_add_pool(kind->all->home, &brain_class);
    pool_prefetch_with(pool->agents, minds_prefetch);
    if (kind->checked)
        workshop_open(&pool->shop, kind->checked);
    kind->checked = NULL;
    vec_push(&kind->pools, pool);
    note_room(pool);
    return pool;
}

static brain_pool *pool_with_room(npc_kind *kind) {
    brain_pool *first = list_item(kind->pools_with_room.first, brain_pool, with_room);
    return first ? first : brain_pool_add(kind, NULL);
}

npc *npc_new(npc_kind *kind, const char *name, uint32_t index) {
    const node_def *settings = node_settings(kind->all->home);
    size_t size = strlen(name) + 1;
    npc *self = memory_zeroed(1, sizeof(npc) + size);
    self->name = memcpy(self + 1, name, size);
    self->kind = kind;
    self->mind.quotas = &settings->quotas;
    self->mind.kind_name = kind->name;
    self->mind.index = index;
    self->mind.dna = self->dna = memory_zeroed(kind->book.traits.count, sizeof(double));
    self->mind.luck = random_start(settings->seed, name);
    return self;
}

npc *npc_conceive(npc_kind *kind) {
    uint32_t index = kind->all->platform ? abroad_next_index(kind) : kind->last_index + 1;
    kind->last_index = index;
    text name = {0};
    placement_write_name(&(placed_kind){kind->name, .numbered = kind->def->numbered}, index, &name);
    npc *self = npc_new(kind, name.chars, index);
    text_free(&name);
    dna_draw(&kind->book.traits, &self->mind.luck, self->dna);
    kind->all->unborn_count++;
    return self;
}

bool npc_enrol(npc *self, brain_pool *pool) {
    npc_kind *kind = self->kind;
    brains *all = kind->all;
    pool = pool ? pool : pool_with_room(kind);
    if (!node_add_agent(all->home, pool->agents, &self->mind.agent, self->name)) {
        npc_free(self);
        return false;
    }
    npc_take_seat(self, pool);
    list_append(&kind->members, &self->member);
    kind->member_count++;
    map_add_named(&all->npcs_by_name, self);
    all->npc_count++;
    return true;
}

static void give_body(npc *self) {
    const brains *all = self->kind->all;
    all->def.embody(all->def.context, self->name, self->kind->name, &self->kind->words);
    self->mind.has_body = true;
    post_body(&self->mind);
}

void npc_admit(void *conceived) {
    npc *self = conceived;
    brains *all = self->kind->all;
    all->unborn_count--;
    if (all->platform && !abroad_keeps(self))
        npc_free(self);
    else
        npc_give_life(self);
}

void npc_give_life(npc *self) {
    if (!npc_enrol(self, NULL))
        return;
    if (self->kind->all->def.embody)
        give_body(self);
    directory_announce_birth(&self->mind);
    agent_continue(&self->mind.agent);
}

void kind_populate(npc_kind *kind, uint32_t born) {
    if (kind->all->platform)
        abroad_populate(kind, born);
    for (uint32_t i = born; !kind->all->platform && i < kind->def->count; i++)
        npc_admit(npc_conceive(kind));
}
