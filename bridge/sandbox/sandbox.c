/* The sandbox as an engine: who is in it, and the order of a step. */
#include <math.h>

#include "bridge/sandbox/doors.h"
#include "bridge/sandbox/pedestrians.h"
#include "bridge/sandbox/traffic.h"

pawn *world_find_pawn(const sandbox *self, const char *name) {
    const body *found = engine_find(self->link, name);
    return found ? body_actor(found) : NULL;
}

/* Steps fall on multiples of the period, so that when a run is idle makes no difference. */
static void step_no_later_than(sandbox *self, game_time time) {
    game_time period = self->plan.period;
    if (time <= self->last_step)
        time = self->last_step + 1;
    time = time < GAME_NEVER - period ? (time + period - 1) / period * period : GAME_NEVER;
    if (time < self->next_step) {
        self->next_step = time;
        engine_wake_at(self->link, time);
    }
}

void world_stir(sandbox *self) {
    game_time now = engine_now(self->link);
    if (self->next_step - now > self->plan.period)
        step_no_later_than(self, now + 1);
}

void world_conclude(sandbox *self, action_id action, const char *failure, const char *value) {
    vec_push(&self->outcomes, (outcome){action, failure, value});
}

void pawn_enter(sandbox *self, pawn *actor, body *own) {
    const physique *build = map_find_named(&self->plan.physiques, body_kind(own));
    actor->body = own;
    actor->build = build = build ? build : &self->plan.usual;
    percepts_find_wanted(actor);
    self->news_wanted |= actor->wants;
    actor->is_far = body_detail(own) == 0;
    body_set_abilities(own, (body_abilities){build->speed, build->reach, build->sight});
    actor->index = self->pawns.count;
    vec_push(&self->pawns, actor);
    self->widest_sight = fmax(self->widest_sight, build->sight);
    self->widest_hearing = fmax(self->widest_hearing, build->hearing);
    self->widest_radius = fmax(self->widest_radius, build->radius);
}

vector3 pawn_draw_start(const sandbox *self, const pawn *actor) {
    random_stream dice = random_start(self->seed ^ hash_string("start"), actor->figure.name);
    return layout_draw_spot(&self->plan, actor->build->start, &dice);
}

static void relearn(void *context, void *own) {
    pawn *actor = own;
    uint16_t was_read = actor->reads;
    percepts_find_wanted(actor);
    ((sandbox *)context)->news_wanted |= actor->wants;
    percepts_catch_up(context, actor, was_read);
    if (actor->vehicle)
        world_stir(context);
}

static void *appear(void *context, body *newcomer) {
    sandbox *self = context;
    pawn *actor = memory_new(pawn);
    actor->figure.name = memory_copy_string(body_npc(newcomer));
    pawn_enter(self, actor, newcomer);
    actor->at = pawn_draw_start(self, actor);
    if (pawn_is_pedestrian(actor))
        contact_find_room(self, actor);
    pawn_set_heading(actor, actor->build->heading);
    spatial_place(&self->pawn_index, &actor->figure.point, actor->at);
    pawn_locate(self, actor);
    percepts_at_birth(self, actor);
    pawn_show(self, actor);
    vec_push(&self->pawn_changes, (change){actor->at, self->widest_sight});
    pawn_add_news(self, actor, NEWS_THINGS | NEWS_PAWNS);
    step_no_later_than(self, engine_now(self->link));
    return actor;
}

/* The pawn itself lasts until the next step has told those who saw it. */
static void vanish(void *context, void *leaver) {
    sandbox *self = context;
    pawn *actor = leaver;
    pawn_spill_load(self, actor);
    actor->legs.gait = GAIT_STILL;
    routing_forget(self, actor);
    spatial_remove(&self->pawn_index, &actor->figure.point);
    vec_push(&self->pawn_changes, (change){actor->at, self->widest_sight});
    pawn *last = vec_pop(&self->pawns);
    self->pawns.items[actor->index] = last;
    last->index = actor->index;
    actor->body = NULL;
    vec_push(&self->departed, actor);
    world_stir(self);
}

/* A cancelled influence stays in the queue, and is passed over when its step comes. */
static void cancel(void *context, void *actor, action_id id) {
    if (((pawn *)actor)->legs.action == id)
        walking_stop(context, actor);
}

/* They take effect one by one, in an order drawn by lot: so all who want one thing have the same
 * chance, and the first leaves nothing for the rest. */
static void settle_influences(sandbox *self) {
    while (self->influences.count) {
        influence *lot =
            &self->influences.items[random_below(&self->conflicts, self->influences.count)];
        influence next = *lot;
        *lot = vec_pop(&self->influences);
        if (engine_awaits(self->link, next.action)) {
            const char *value = NULL;
            const char *failure = next.perform(self, next.actor, next.frame, &value);
            world_conclude(self, next.action, failure, value);
        }
        free(next.frame);
    }
}

static const term *symbol_of(sandbox *self, const char *name) {
    term_begin(&self->scratch);
    term_add_symbol(&self->scratch, name);
    return term_built(&self->scratch);
}

static void give_results(sandbox *self) {
    vec_each (result, &self->outcomes) {
        if (result->failure)
            engine_fail(self->link, result->action, result->failure);
        else
            engine_succeed(self->link, result->action,
                           result->value ? symbol_of(self, result->value) : NULL);
    }
    self->outcomes.count = 0;
}

static void pawn_free(pawn *actor) {
    free((char *)actor->figure.name);
    free(actor->card);
    free(actor->legs.quarry);
    dstar_destroy(actor->legs.search);
    vec_free(&actor->legs.route);
    vec_free(&actor->seen_things);
    vec_free(&actor->seen_pawns);
    vec_free(&actor->known_load);
    vec_free(&actor->load);
    free(actor);
}

static void free_the_departed(sandbox *self) {
    while (self->departed.count)
        pawn_free(vec_pop(&self->departed));
}

static void step(void *context, game_time now) {
    sandbox *self = context;
    self->last_step = now;
    self->next_step = GAME_NEVER;
    things_respawn(self, now);
    settle_influences(self);
    traffic_step(self);
    walking_step(self, now);
    senses_step(self);
    give_results(self);
    bool is_watched_on_the_move = onlookers_move(self);
    engine_review_detail(self->link);
    free_the_departed(self);
    if (self->walkers.count || is_watched_on_the_move)
        world_stir(self);
    if (self->respawns.count)
        step_no_later_than(self, heap_first(&self->respawns)->key);
    step_no_later_than(self, glances_due(self));
}

sandbox *sandbox_create(const sandbox_def *def, mistakes *found) {
    sandbox *self = memory_new(sandbox);
    uint32_t errors = found->errors;
    layout_load(&self->plan, def, found);
    if (found->errors != errors) {
        sandbox_destroy(self);
        return NULL;
    }
    self->seed = def->seed;
    self->conflicts = random_start(def->seed, "sandbox conflicts");
    self->scatter = random_start(def->seed, "sandbox scatter");
    self->misfortune = random_start(def->seed, "sandbox mishaps");
    self->next_step = GAME_NEVER;
    self->last_step = -1;
    doors_create(self);
    self->traffic = traffic_create(&self->plan.roads);
    things_create(self);
    self->kind_stamps = memory_zeroed(self->plan.objects.count + 1, sizeof *self->kind_stamps);
    percepts_prepare(self);
    return self;
}

static vector3 position_of(void *context, void *actor) {
    (void)context;
    return ((const pawn *)actor)->at;
}

static bool sees(void *context, vector3 from, vector3 to) {
    const terrain *land = &((const sandbox *)context)->plan.land;
    return terrain_contains(land, to) && terrain_lets_through(land, from, to, STOPS_SIGHT);
}

static bool walks(void *context, vector3 from, vector3 to) {
    const terrain *land = &((const sandbox *)context)->plan.land;
    return terrain_contains(land, to) && terrain_is_free(land, to) &&
           terrain_lets_through(land, from, to, STOPS_WALK);
}

void sandbox_connect(sandbox *self, bodies *all) {
    skill_names names = {0};
    skills_list(self, &names);
    engine_def def = {.skills = names.items,
                      .skill_count = names.count,
                      .context = self,
                      .appear = appear,
                      .vanish = vanish,
                      .relearn = relearn,
                      .start = skill_start,
                      .cancel = cancel,
                      .step = step,
                      .locate = world_locate_all,
                      .position = position_of,
                      .steer = walking_steer,
                      .sees = sees,
                      .walks = walks,
                      .period = self->plan.period,
                      .detail = glances_follow_level,
                      .gather = onlookers_gather,
                      .pose = gliding_pose,
                      .place = gliding_place,
                      .aim = gliding_aim,
                      .chart = gliding_chart,
                      .glide = gliding_glide,
                      .halt = gliding_halt,
                      .find = walking_find,
                      .improvises = true,
                      .is_namesake = skill_is_namesake,
                      .mishap = self->plan.mishaps.count ? mishaps_draw : NULL};
    engine_connect(all, &def, &self->link);
    onlookers_move(self);
    vec_free(&names);
}

static void free_pawns(sandbox *self) {
    free_the_departed(self);
    vec_each (actor, &self->pawns)
        pawn_free(*actor);
    vec_free(&self->pawns);
    vec_free(&self->walkers);
    vec_free(&self->with_news);
    vec_free(&self->glancers);
    vec_free(&self->departed);
    spatial_free(&self->pawn_index);
}

static void free_things(sandbox *self) {
    free(self->things);
    free(self->kind_stamps);
    map_free(&self->things_by_id);
    spatial_free(&self->thing_index);
    spatial_free(&self->depot_index);
    vec_free(&self->respawns);
}

void sandbox_destroy(sandbox *self) {
    if (!self)
        return;
    traffic_destroy(self);
    free_pawns(self);
    free_things(self);
    vec_each (waiting, &self->influences)
        free(waiting->frame);
    vec_free(&self->influences);
    vec_free(&self->outcomes);
    vec_free(&self->sounds);
    vec_free(&self->thing_changes);
    vec_free(&self->pawn_changes);
    vec_free(&self->sound_changes);
    vec_free(&self->hits);
    vec_free(&self->saved.things);
    vec_free(&self->saved.pawns);
    pathfinder_free(&self->paths);
    term_builder_free(&self->scratch);
    free(self->position.frame);
    layout_free(&self->plan);
    free(self);
}
