/* Puts a save into a newly made world, whose scenario may have changed since. A new thing stays
 * where it was made, and so does one whose saved place is off the map or in a wall. */
#include <math.h>

#include "bridge/sandbox/doors.h"
#include "bridge/sandbox/pedestrians.h"
#include "bridge/sandbox/saving.h"

typedef struct {
    sandbox *world;
    record_reader *in;
    VEC(pawn *) pawns; /* by their saved numbers */
    bool has_changed;  /* so everyone must look again */
} restoration;

static bool can_hold(const sandbox *self, vector3 at) {
    return terrain_contains(&self->plan.land, at) && terrain_is_free(&self->plan.land, at);
}

static thing *thing_named(restoration *job, const term *from, const char *key) {
    return map_find_named(&job->world->things_by_id, record_text(job->in, from, key));
}

/* NULL after a fault. */
static pawn *pawn_numbered(restoration *job, const term *from, const char *key) {
    int64_t number = record_integer(job->in, from, key, 0, (int64_t)job->pawns.count - 1);
    return record_ok(job->in) && job->pawns.items ? job->pawns.items[number] : NULL;
}

static void restore_thing(restoration *job, const term *saved) {
    sandbox *self = job->world;
    record_reader *in = job->in;
    thing *item = thing_named(job, saved, "name");
    if (!item)
        return;
    vector3 at = record_vector(in, saved, "at");
    double value = record_real(in, saved, "value");
    game_time respawn = record_time(in, saved, "respawn");
    bool is_there = item->origin ? terrain_contains(&self->plan.land, at) : can_hold(self, at);
    item->figure.version = record_count(in, saved, "version") + !is_there;
    item->value = fabs(value) < 0x1p63 ? value : 0;
    item->at = is_there ? at : item->at;
    job->has_changed |= !is_there;
    if (item->type->is_depot)
        spatial_place(&self->depot_index, &item->depot_point, item->at);
    if (record_flag(in, saved, "is-on-ground"))
        spatial_place(&self->thing_index, &item->figure.point, item->at);
    else
        spatial_remove(&self->thing_index, &item->figure.point);
    if (respawn != GAME_NEVER && !thing_is_on_ground(item))
        heap_set(&self->respawns, &item->respawn, respawn, (uint64_t)(item - self->things));
}

/* False if it no longer lies on the map. */
static bool restore_route(restoration *job, pawn *actor, const term *saved) {
    legs *own = &actor->legs;
    own->to_next_point = record_real(job->in, saved, "to-next-point");
    term_each (point, record_list(job->in, saved, "route")) {
        vec_push(&own->route, record_vector(job->in, point, NULL));
        if (!can_hold(job->world, vec_last(&own->route)))
            return false;
    }
    if (!own->route.count)
        return own->gait == GAIT_APPROACH;
    own->next_point = vec_last(&own->route);
    if (pawn_is_pedestrian(actor)) /* who need not face that point */
        return true;
    vector3 at = {own->next_point.x - actor->ahead_x * own->to_next_point,
                  own->next_point.y - actor->ahead_y * own->to_next_point, 0};
    return own->to_next_point >= 0 && ground_distance_squared(at, actor->at) < 1;
}

static void restore_legs(restoration *job, pawn *actor, const term *saved) {
    record_reader *in = job->in;
    legs *own = &actor->legs;
    own->action = record_bits(in, saved, "action");
    own->gait = record_choice(in, saved, "gait", gait_names, GAIT_COUNT);
    own->moved_at = record_integer(in, saved, "moved-at", 0, engine_now(job->world->link));
    own->goal = record_vector(in, saved, "goal");
    own->has_arrived = record_flag(in, saved, "has-arrived");
    actor->feet.velocity.x = record_real(in, saved, "velocity-x");
    actor->feet.velocity.y = record_real(in, saved, "velocity-y");
    actor->feet.held_up = record_real(in, saved, "held-up");
    actor->feet.jammed = record_real(in, saved, "jammed");
    actor->feet.standing_back = record_real(in, saved, "standing-back");
    actor->feet.jammed_at.x = record_real(in, saved, "jammed-x");
    actor->feet.jammed_at.y = record_real(in, saved, "jammed-y");
    if (own->gait == GAIT_APPROACH)
        own->quarry = memory_copy_string(record_text(in, saved, "quarry"));
    own->is_planned = record_optional_term(saved, "route") && restore_route(job, actor, saved);
}

static void restore_load(restoration *job, pawn *actor, const term *saved) {
    term_each (name, record_list(job->in, saved, "load")) {
        thing *item = thing_named(job, name, NULL);
        if (!item || item->holder || thing_is_on_ground(item) || item->respawn.position)
            continue;
        item->holder = actor;
        vec_push(&actor->load, item);
    }
}

static void restore_pose(restoration *job, pawn *actor, const term *saved) {
    record_reader *in = job->in;
    vector3 ahead = record_vector(in, saved, "ahead");
    actor->ahead_x = ahead.x;
    actor->ahead_y = ahead.y;
    actor->heading = record_real(in, saved, "heading");
    if (!(actor->heading >= 0 && actor->heading < 360))
        record_fault(in, "'%s' has no valid heading", actor->figure.name);
    actor->at = record_vector(in, saved, "shown-at");
    if (actor->body)
        pawn_show(job->world, actor);
    actor->at = record_vector(in, saved, "at");
    actor->figure.version = record_count(in, saved, "version");
    actor->swept = fmin(fmax(record_real(in, saved, "swept"), 0), TERRAIN_EXTENT);
    actor->is_known_moving = record_flag(in, saved, "is-known-moving");
    if (can_hold(job->world, actor->at))
        return;
    actor->at = pawn_draw_start(job->world, actor);
    job->has_changed = true;
}

/* One whose body has gone with its kind leaves now. */
static void restore_pawn(restoration *job, const term *saved) {
    sandbox *self = job->world;
    pawn *actor = memory_new(pawn);
    bool has_left = record_flag(job->in, saved, "has-left");
    actor->figure.name = memory_copy_string(record_text(job->in, saved, "name"));
    actor->build = &self->plan.usual;
    body *own = has_left ? NULL : engine_reclaim(self->link, actor->figure.name, actor);
    vec_push(&job->pawns, actor);
    if (own)
        pawn_enter(self, actor, own);
    else
        vec_push(&self->departed, actor);
    restore_pose(job, actor, saved);
    restore_load(job, actor, saved);
    if (own) {
        restore_legs(job, actor, record_optional_term(saved, "legs"));
        spatial_place(&self->pawn_index, &actor->figure.point, actor->at);
    } else if (!has_left) {
        pawn_spill_load(self, actor);
        job->has_changed = true;
    }
}

static void restore_sightings(restoration *job, const term *saved, sightings *known,
                              bool are_pawns) {
    term_each (each, saved) {
        figure *seen = are_pawns ? (figure *)pawn_numbered(job, each, "pawn")
                                 : (figure *)thing_named(job, each, "thing");
        if (seen)
            vec_push(known, (sighting){seen, record_count(job->in, each, "version")});
    }
}

static void restore_pawns(restoration *job, const record_set *saved) {
    record_reader *in = job->in;
    uint32_t number = 0;
    record_each (record, in, saved, "pawn")
        restore_pawn(job, *record);
    record_each (record, in, saved, "pawn") {
        if (number == job->pawns.count)
            break;
        pawn *actor = job->pawns.items[number++];
        restore_sightings(job, record_list(in, *record, "seen-things"), &actor->seen_things, false);
        restore_sightings(job, record_list(in, *record, "known-load"), &actor->known_load, false);
        restore_sightings(job, record_list(in, *record, "seen-pawns"), &actor->seen_pawns, true);
    }
}

static void restore_news(restoration *job, const term *saved) {
    pawn *actor = pawn_numbered(job, saved, "pawn");
    for (int bit = 0; actor && bit < NEWS_KIND_COUNT; bit++)
        if (record_flag(job->in, saved, news_bit_names[bit]))
            pawn_add_news(job->world, actor, (uint8_t)(1 << bit));
}

/* It keeps its place among the glancers even if it has looked since. */
static void restore_glance(restoration *job, const term *saved) {
    pawn *actor = pawn_numbered(job, saved, "pawn");
    if (!actor || actor->is_glancer)
        return;
    actor->is_glancer = true;
    vec_push(&job->world->glancers, actor);
    for (int bit = 0; bit < NEWS_KIND_COUNT; bit++)
        actor->put_off |= (uint8_t)(record_flag(job->in, saved, news_bit_names[bit]) << bit);
}

static void restore_influence(restoration *job, const term *saved) {
    const term *frame = record_term(job->in, saved, "frame");
    pawn *actor = pawn_numbered(job, saved, "pawn");
    deed *perform = skill_deed(term_text(frame));
    if (!perform)
        record_fault(job->in, "the sandbox has no action '%s'", term_text(frame));
    else if (actor)
        vec_push(&job->world->influences,
                 (influence){actor->body ? record_bits(job->in, saved, "action") : 0, actor,
                             perform, term_copy(frame)});
}

static void restore_outcome(restoration *job, const term *saved) {
    const char *failure = record_optional_text(job->in, saved, "failure");
    if (failure)
        failure = arena_copy_string(&job->world->plan.store, failure);
    world_conclude(job->world, record_bits(job->in, saved, "action"), failure, NULL);
}

static void restore_changes(record_reader *in, const term *saved, changes *all) {
    term_each (each, saved)
        vec_push(all, (change){record_vector(in, each, "at"), record_real(in, each, "radius")});
}

static spatial_point *find_thing(void *context, const char *name) {
    thing *found = map_find_named(&((sandbox *)context)->things_by_id, name);
    return found ? &found->figure.point : NULL;
}

static spatial_point *find_depot(void *context, const char *name) {
    thing *found = map_find_named(&((sandbox *)context)->things_by_id, name);
    return found ? &found->depot_point : NULL;
}

static spatial_point *find_pawn(void *context, const char *name) {
    pawn *found = world_find_pawn(context, name);
    return found ? &found->figure.point : NULL;
}

static const term *arrangement_of(restoration *job, const record_set *all, const term *world,
                                  const char *of) {
    record_each (record, job->in, all, "arrangement")
        if (term_is(term_slot(*record, "of"), of))
            return term_slot(*record, "is");
    return term_slot(world, of); /* version 1 */
}

static void restore_order(restoration *job, const record_set *all, const term *saved) {
    sandbox *self = job->world;
    record_reader *in = job->in;
    term_each (number, record_list(in, saved, "walkers")) {
        pawn *actor = pawn_numbered(job, number, NULL);
        if (actor && !actor->legs.is_listed) {
            actor->legs.is_listed = true;
            vec_push(&self->walkers, actor);
        }
    }
    restore_changes(in, record_list(in, saved, "thing-changes"), &self->thing_changes);
    restore_changes(in, record_list(in, saved, "pawn-changes"), &self->pawn_changes);
    spatial_rearrange(&self->thing_index, in, arrangement_of(job, all, saved, "things"), find_thing,
                      self);
    spatial_rearrange(&self->depot_index, in, arrangement_of(job, all, saved, "depots"), find_depot,
                      self);
    spatial_rearrange(&self->pawn_index, in, arrangement_of(job, all, saved, "pawns"), find_pawn,
                      self);
}

static void restore_world(sandbox *self, record_reader *in, const term *saved) {
    self->seed = record_bits(in, saved, "seed");
    self->conflicts.state = record_bits(in, saved, "conflicts");
    self->scatter.state = record_bits(in, saved, "scatter");
    if (record_optional_term(saved, "misfortune"))
        self->misfortune.state = record_bits(in, saved, "misfortune");
    self->next_step = record_time(in, saved, "next-step");
    self->last_step = record_integer(in, saved, "last-step", -1, engine_now(self->link));
    self->is_located = record_flag(in, saved, "is-located");
    self->widest_sight = record_real(in, saved, "widest-sight");
    self->widest_hearing = record_real(in, saved, "widest-hearing");
    self->steps_with_many_walkers = record_count(in, saved, "steps-with-many-walkers");
    self->paths.wasted_visits = record_bits(in, saved, "wasted-visits");
    if (record_flag(in, saved, "has-landmarks") && self->plan.land.mainland.count)
        self->paths.landmarks = landmarks_survey(&self->plan.land);
    engine_wake_at(self->link, self->next_step);
}

static void let_all_look_again(sandbox *self) {
    vec_each (actor, &self->pawns)
        pawn_add_news(self, *actor, NEWS_MOVED | NEWS_LOAD);
    if (self->is_located)
        world_locate_all(self);
    world_stir(self);
}

static void catch_up(restoration *job, const record_set *saved, const term *world) {
    bool is_altered = record_optional_term(world, "layout") &&
                      record_bits(job->in, world, "layout") != job->world->plan.fingerprint;
    job->has_changed |= is_altered;
    uint32_t number = 0;
    record_each (record, job->in, saved, "pawn") {
        pawn *actor = job->pawns.items[number++];
        const term *reads = record_optional_term(*record, "reads");
        uint16_t was_read = 0;
        for (int i = 0; i < PERCEPT_SOURCE_COUNT; i++)
            was_read |= (uint16_t)(record_flag(job->in, reads, percept_sources[i].belief) << i);
        if (actor->body)
            percepts_catch_up(job->world, actor, is_altered ? 0 : was_read);
    }
    engine_flush(job->world->link);
}

void sandbox_restore(sandbox *self, record_reader *in, const record_set *saved) {
    restoration job = {.world = self, .in = in};
    const term *world = record_single(in, saved, "world");
    uint32_t thing_count = 0;
    doors_restore(self, in, saved);
    restore_world(self, in, world);
    record_each (record, in, saved, "thing") {
        restore_thing(&job, *record);
        thing_count++;
    }
    restore_pawns(&job, saved);
    record_each (record, in, saved, "news")
        restore_news(&job, *record);
    record_each (record, in, saved, "glance")
        restore_glance(&job, *record);
    record_each (record, in, saved, "influence")
        restore_influence(&job, *record);
    record_each (record, in, saved, "outcome")
        restore_outcome(&job, *record);
    restore_order(&job, saved, world);
    traffic_restore(self, in, saved);
    catch_up(&job, saved, world);
    onlookers_move(self);
    if (job.has_changed || thing_count != self->things_by_id.count)
        let_all_look_again(self);
    vec_free(&job.pawns);
}
