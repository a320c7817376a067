#include "app/saving/saving.h"
#include "app/saving/shared_slots.h"
#include "app/simulation_parts.h"
#include "runtime/node_saving.h"
#include "runtime/platform/resuming.h"
#include "runtime/platform/status.h"

static sandbox *create_world(const scenario *plan, uint64_t seed, mistakes *found) {
    VEC(const char *) names = {0};
    for (uint32_t i = 0; i < plan->kinds.all.count; i++)
        vec_push(&names, plan->kinds.all.items[i].name.text);
    sandbox *world =
        sandbox_create(&(sandbox_def){plan->world, names.items, names.count, seed}, found);
    vec_free(&names);
    return world;
}

static void check_world_actions(const simulation *self, mistakes *found) {
    VEC(const vocabulary *) words = {0};
    vec_each (kind, &self->plan->kinds.all)
        vec_push(&words, brains_vocabulary(self->brains, kind->name.text));
    sandbox_check_actions(self->sandbox, words.items, words.count, found);
    vec_free(&words);
}

static bool has_here(const simulation *self, uint32_t which) {
    return !self->part.places || which == self->part.here;
}

static void create_directory(simulation *self) {
    self->directory = directory_create(self->home);
    vec_each (kind, &self->plan->kinds.all)
        directory_reserve_kind(self->directory, kind->name.text);
}

static void create_agents(simulation *self, const scenario *plan, bool has_engine,
                          mistakes *found) {
    const placement *places = self->part.places ? self->part.places : &(placement){0};
    if (plan->world && !has_engine && has_here(self, places->world))
        self->sandbox = create_world(plan, node_settings(self->home)->seed, found);
    /* On a platform, another node may turn out to have an engine. */
    if (plan->world || has_engine || self->part.places) {
        self->bodies = bodies_create(self->home, has_here(self, places->world));
        self->minds.embody = plan->world || has_engine || places->has_bodies ? bodies_embody : NULL;
        self->minds.context = self->bodies;
    }
    if (has_here(self, places->directory))
        create_directory(self);
    self->brains = brains_create(self->home, &self->minds, found);
    if (self->sandbox && !found->errors)
        check_world_actions(self, found);
    if (has_here(self, places->space))
        space_create(self->home);
}

simulation *simulation_create(const scenario *plan, node_def def, simulation_role role,
                              const file_source *files, mistakes *found) {
    simulation *self = memory_new(simulation);
    def.quotas = plan->quotas;
    self->plan = plan;
    self->seed = def.seed;
    self->saves = role.saves ? role.saves : "saves";
    self->home = node_create(&def);
    if (!self->home) {
        mistake_at(found, (source_place){0},
                   "the system refused an event loop; allow more open files");
        free(self);
        return NULL;
    }
    self->minds = (brains_def){
        .kinds = plan->kinds.all.items, .kind_count = plan->kinds.all.count, .files = *files};
    if (role.node) {
        self->part = *role.node;
        self->part.home = self->home;
        self->part.has_engine_port = role.has_engine;
    }
    create_agents(self, plan, role.has_engine, found);
    if (found->errors) {
        simulation_destroy(self);
        return NULL;
    }
    if (self->sandbox)
        sandbox_connect(self->sandbox, self->bodies);
    return self;
}

node *simulation_node(const simulation *self) {
    return self->home;
}

brains *simulation_brains(const simulation *self) {
    return self->brains;
}

bodies *simulation_bodies(const simulation *self) {
    return self->bodies;
}

const vocabulary *simulation_words_of(void *context, const char *kind) {
    return brains_vocabulary(context, kind);
}

static bool has_bodies_anywhere(const simulation *self) {
    bool has_any = self->minds.embody != NULL;
    for (uint32_t which = 0; which < self->part.places->nodes.count; which++)
        has_any |= platform_peer(self->others, which).has_engine_port;
    return has_any;
}

static void join_bodies(simulation *self) {
    if (!has_bodies_anywhere(self))
        return;
    bodies_join(self->bodies, self->others, simulation_words_of, self->brains);
    brains_embody_with(self->brains, bodies_embody_abroad, self->bodies);
}

void simulation_clear(simulation *self) {
    const placement *places = self->part.places ? self->part.places : &(placement){0};
    if (self->others) {
        platform_clear(self->others, self->seed);
        platform_forget(self->others, self->bodies);
    } else {
        node_clear(self->home, self->seed);
    }
    brains_clear(self->brains);
    bodies_destroy(self->bodies);
    self->bodies = bodies_create(self->home, has_here(self, places->world));
    brains_embody_with(self->brains, bodies_embody, self->bodies);
    if (has_here(self, places->directory))
        create_directory(self);
    if (has_here(self, places->space))
        space_create(self->home);
    if (self->others && has_here(self, places->space))
        space_join(self->home, self->others);
    if (self->others)
        join_bodies(self);
    if (self->scores)
        stats_free(self->scores);
}

bool simulation_join(simulation *self) {
    self->others = platform_open(&self->part);
    status_answer_on(self->others);
    brains_join(self->brains, self->others);
    shared_slots_open(self);
    if (has_here(self, self->part.places->space))
        space_join(self->home, self->others);
    if (self->resuming)
        resumption_restore_platform(self->resuming);
    if (!platform_has_kept_ties(self->others) && !platform_gather(self->others))
        return false;
    join_bodies(self);
    return true;
}

platform *simulation_platform(const simulation *self) {
    return self->others;
}

bool simulation_has_space(const simulation *self) {
    return has_here(self, self->part.places ? self->part.places->space : 0);
}

void simulation_keep_scores(simulation *self, stats *totals) {
    self->scores = totals;
    node_listen(self->home, EVENT_BIT(EVENT_SCORE), stats_add_score, totals);
}

void simulation_embody_others(simulation *self) {
    if (self->others && has_bodies_anywhere(self))
        bodies_populate(self->bodies);
}

void simulation_populate(simulation *self) {
    brains_populate(self->brains);
    simulation_embody_others(self);
}

void simulation_reload(simulation *self, kind_visitor *reloaded, void *context, mistakes *found) {
    brains_reload(self->brains, reloaded, context, found);
    if (self->bodies)
        bodies_relearn(self->bodies);
}

void simulation_finish(simulation *self) {
    brains_end_lines(self->brains);
    node_settle(self->home);
}

void simulation_each_waiting(simulation *self, waiting_visitor *visit, void *context) {
    brains_each_waiting(self->brains, visit, context);
}

void simulation_destroy(simulation *self) {
    if (!self)
        return;
    node_destroy(self->home);
    platform_destroy(self->others);
    sandbox_destroy(self->sandbox);
    bodies_destroy(self->bodies);
    if (self->brains)
        brains_destroy(self->brains);
    free(self);
}
