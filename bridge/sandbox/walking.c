/* Legs: walking along routes, following, and turning. */
#include <math.h>

#include "bridge/sandbox/doors.h"
#include "bridge/sandbox/pedestrians.h"

#define ARRIVAL_SLACK 1e-9

enum { WALKERS_WORTH_ORDERING = 512, STEPS_BETWEEN_ORDERINGS = 16 };

/* Rounds to a thousandth, for numbers that people will read. */
static double tidy(double number) {
    return (double)(int64_t)(number * 1000 + (number < 0 ? -0.5 : 0.5)) / 1000;
}

static double tidy_heading(double degrees) {
    double heading = tidy(degrees - 360 * floor(degrees / 360));
    return heading < 360 ? heading : 0;
}

void pawn_set_heading(pawn *actor, double degrees) {
    actor->heading = tidy_heading(degrees);
    actor->ahead_x = cos(actor->heading * RADIANS_PER_DEGREE);
    actor->ahead_y = sin(actor->heading * RADIANS_PER_DEGREE);
}

/* Returns the distance. */
static double turn_toward(pawn *actor, vector3 from, vector3 to) {
    double distance = sqrt(ground_distance_squared(from, to));
    if (distance > ARRIVAL_SLACK) {
        actor->ahead_x = (to.x - from.x) / distance;
        actor->ahead_y = (to.y - from.y) / distance;
        actor->heading = tidy_heading(atan2(actor->ahead_y, actor->ahead_x) / RADIANS_PER_DEGREE);
    }
    return distance;
}

void walking_stop(sandbox *self, pawn *actor) {
    legs *own = &actor->legs;
    own->action = 0;
    own->gait = GAIT_STILL;
    own->is_planned = own->is_stale = false;
    actor->feet = (footwork){0};
    routing_forget(self, actor);
    free(own->quarry);
    own->quarry = NULL;
    if (actor->is_known_moving)
        pawn_add_news(self, actor, NEWS_MOVING);
}

static void finish(sandbox *self, pawn *actor, const char *failure) {
    world_conclude(self, actor->legs.action, failure, NULL);
    walking_stop(self, actor);
}

static bool read_arguments(legs *own, const term *frame) {
    if (own->gait == GAIT_TURN)
        return skill_argument_number(frame, "degrees", &own->goal.x);
    if (own->gait != GAIT_APPROACH)
        return skill_argument_number(frame, "x", &own->goal.x) &&
               skill_argument_number(frame, "y", &own->goal.y);
    const char *name = skill_argument_name(frame, "id");
    own->quarry = name ? memory_copy_string(name) : NULL;
    return name != NULL;
}

static void enlist(sandbox *self, pawn *actor) {
    legs *own = &actor->legs;
    own->has_arrived = false;
    if (own->is_listed)
        return;
    own->is_listed = true;
    own->moved_at = engine_now(self->link);
    vec_push(&self->walkers, actor);
}

void walking_steer(void *context, void *own, const vector3 *velocity) {
    pawn *actor = own;
    if (!velocity) {
        if (actor->legs.gait == GAIT_STEER)
            walking_stop(context, actor);
        return;
    }
    if (actor->legs.action)
        finish(context, actor, "preempted");
    actor->legs.gait = GAIT_STEER;
    actor->legs.goal = (vector3){velocity->x, velocity->y, 0};
    enlist(context, actor);
    world_stir(context);
}

void walking_start(sandbox *self, pawn *actor, gait how, const engine_action *action) {
    legs *own = &actor->legs;
    if (own->action) /* its rule files declare these actions without (uses legs) */
        finish(self, actor, "preempted");
    own->action = action->id;
    own->gait = how;
    if (read_arguments(own, action->frame))
        enlist(self, actor);
    else
        finish(self, actor, "bad-argument");
}

static void estimate_arrival(sandbox *self, const pawn *actor) {
    engine_estimate(self->link, actor->legs.action,
                    routing_length(actor) / actor->build->speed +
                        game_time_seconds(self->plan.period));
}

static void start_leg(pawn *actor, vector3 from) {
    legs *own = &actor->legs;
    own->next_point = vec_last(&own->route);
    own->to_next_point = turn_toward(actor, from, own->next_point);
}

const char *walking_lay_route(sandbox *self, pawn *actor) {
    legs *own = &actor->legs;
    if (!terrain_contains(&self->plan.land, own->goal))
        return "out-of-bounds";
    if (actor->build->speed == 0)
        return "cannot-move";
    if (!routing_find(self, actor))
        return "unreachable";
    own->is_planned = true;
    own->is_stale = false;
    start_leg(actor, actor->at);
    return NULL;
}

static const char *plan_route(sandbox *self, pawn *actor) {
    const char *failure = walking_lay_route(self, actor);
    if (failure)
        return failure;
    estimate_arrival(self, actor);
    pawn_add_news(self, actor, NEWS_MOVING);
    return NULL;
}

/* Goes `stride` further along the route. True at its end. */
static bool stride_on(pawn *actor, double stride) {
    legs *own = &actor->legs;
    while (stride + ARRIVAL_SLACK >= own->to_next_point) {
        stride -= own->to_next_point;
        if (!--own->route.count)
            return true;
        start_leg(actor, own->next_point);
    }
    own->to_next_point -= stride;
    return false;
}

/* It looks at the map only on entering another cell. */
static bool can_stand(const terrain *land, vector3 before, vector3 at) {
    return !land->stops || terrain_cell_at(land, at) == terrain_cell_at(land, before) ||
           terrain_is_free(land, at);
}

void pawn_note_move(sandbox *self, pawn *actor, double stride) {
    spatial_place(&self->pawn_index, &actor->figure.point, actor->at);
    pawn_locate(self, actor);
    vec_push(&self->pawn_changes, (change){actor->at, self->widest_sight + stride + 1});
    pawn_add_news(self, actor, NEWS_MOVED);
    double tracking = self->plan.tracking;
    if (ground_distance_squared(actor->at, actor->shown_at) >= tracking * tracking)
        pawn_show(self, actor);
}

void walking_note_push(sandbox *self, pawn *actor) {
    actor->feet.jammed = 0;
    pawn_note_move(self, actor, 2 * LONGEST_PACE);
    if (!actor->legs.is_listed)
        pawn_show(self, actor);
}

static void note_paces(sandbox *self, pawn *actor, vector3 from, game_time now) {
    double seconds = game_time_seconds(now - actor->legs.moved_at);
    double stride = turn_toward(actor, from, actor->at);
    actor->feet.velocity =
        ground_scaled(ground_sum(actor->at, from, -1), stride > 0 ? 1 / seconds : 0);
    if (stride > 0)
        pawn_note_move(self, actor, stride);
}

/* At its own speed at most. It slides along what is in its way. */
static void go_as_steered(sandbox *self, pawn *actor, game_time now) {
    const terrain *land = &self->plan.land;
    vector3 from = actor->at, velocity = actor->legs.goal;
    double speed = hypot(velocity.x, velocity.y),
           seconds = game_time_seconds(now - actor->legs.moved_at);
    if (speed > actor->build->speed)
        seconds *= actor->build->speed / speed;
    if (pawn_is_pedestrian(actor)) {
        pedestrian_steer(self, actor, ground_scaled(velocity, seconds));
        note_paces(self, actor, from, now);
        return;
    }
    vector3 to = {from.x + velocity.x * seconds, from.y + velocity.y * seconds, 0};
    const vector3 ways[] = {to, {to.x, from.y, 0}, {from.x, to.y, 0}};
    for (size_t i = 0; speed > 0 && i < count_of(ways); i++) {
        if (!terrain_is_free(land, ways[i]) ||
            !terrain_lets_through(land, from, ways[i], STOPS_WALK))
            continue;
        actor->at = ways[i];
        pawn_note_move(self, actor, turn_toward(actor, from, actor->at));
        return;
    }
}

/* Its time limit moves with it, so that being held up is no failure. */
static bool advance_among_others(sandbox *self, pawn *actor, game_time now) {
    vector3 from = actor->at;
    bool has_arrived =
        pedestrian_advance(self, actor, game_time_seconds(now - actor->legs.moved_at));
    note_paces(self, actor, from, now);
    estimate_arrival(self, actor);
    return has_arrived;
}

static bool needs_route(const sandbox *self, const pawn *actor) {
    return !actor->legs.is_planned || actor->legs.is_stale ||
           (pawn_is_pedestrian(actor) && pedestrian_is_astray(self, actor));
}

bool walking_cover(const sandbox *self, pawn *actor, double stride) {
    legs *own = &actor->legs;
    const terrain *land = &self->plan.land;
    bool has_arrived = stride_on(actor, stride);
    vector3 at = own->next_point;
    if (!has_arrived)
        at = (vector3){tidy(at.x - actor->ahead_x * own->to_next_point),
                       tidy(at.y - actor->ahead_y * own->to_next_point), 0};
    /* Rounding could put one who brushes a wall inside it. */
    if (has_arrived || can_stand(land, actor->at, at))
        actor->at = at;
    return has_arrived;
}

/* True at the end of the route. */
static bool advance(sandbox *self, pawn *actor, game_time now) {
    if (pawn_is_pedestrian(actor))
        return advance_among_others(self, actor, now);
    double stride = actor->build->speed * game_time_seconds(now - actor->legs.moved_at);
    bool has_arrived = walking_cover(self, actor, stride);
    pawn_note_move(self, actor, stride);
    return has_arrived;
}

static void walk(sandbox *self, pawn *actor, game_time now) {
    legs *own = &actor->legs;
    if (!own->is_planned && ground_distance_squared(actor->at, own->goal) == 0) {
        finish(self, actor, NULL);
        return;
    }
    const char *failure = needs_route(self, actor) ? plan_route(self, actor) : NULL;
    if (failure) {
        finish(self, actor, failure);
    } else if (advance(self, actor, now)) {
        own->has_arrived = pawn_is_pedestrian(actor);
        finish(self, actor, NULL);
    }
}

static const char *locate(const sandbox *self, const pawn *seeker, const char *name, vector3 *out) {
    const thing *item = map_find_named(&self->things_by_id, name);
    if (item && thing_is_on_ground(item)) {
        *out = item->at;
        return NULL;
    }
    if (item && item->holder != seeker)
        return item->holder ? "taken" : "gone";
    const door *way = door_named(self, name);
    if (way) {
        *out = door_threshold(self, way, seeker);
        return NULL;
    }
    const pawn *other = item ? seeker : world_find_pawn(self, name);
    if (!other)
        return seeker->legs.is_planned ? "gone" : "unknown-object";
    if (other->is_far)
        body_catch_up(other->body);
    *out = other->at;
    return NULL;
}

bool walking_find(void *context, void *own, const char *name, vector3 *out) {
    return !((const pawn *)own)->vehicle && !locate(context, own, name, out);
}

/* A far quarry may stray further before the route is worth finding again. */
static bool has_strayed(const pawn *actor, vector3 quarry) {
    double strayed = ground_distance_squared(actor->legs.goal, quarry);
    return strayed * 16 > ground_distance_squared(actor->at, quarry);
}

/* Two pedestrians that touch can get no nearer, whatever their reach. */
static bool has_caught_up(const sandbox *self, const pawn *actor, vector3 quarry) {
    const door *way = door_named(self, actor->legs.quarry);
    if (way)
        return door_is_in_reach(self, way, actor);
    const pawn *other =
        pawn_is_pedestrian(actor) ? world_find_pawn(self, actor->legs.quarry) : NULL;
    return pawn_can_reach(self, actor, quarry) ||
           (other && pawn_is_pedestrian(other) && pedestrians_touch(actor, other));
}

static void approach(sandbox *self, pawn *actor, game_time now) {
    legs *own = &actor->legs;
    vector3 quarry = {0, 0, 0};
    const char *failure = locate(self, actor, own->quarry, &quarry);
    if (failure || has_caught_up(self, actor, quarry)) {
        finish(self, actor, failure);
        return;
    }
    if (needs_route(self, actor) || !own->route.count || has_strayed(actor, quarry)) {
        own->goal = quarry;
        failure = plan_route(self, actor);
    }
    if (!failure)
        advance(self, actor, now);
    if (failure || has_caught_up(self, actor, quarry))
        finish(self, actor, failure);
}

static void turn(sandbox *self, pawn *actor) {
    vector3 goal = actor->legs.goal;
    double before = actor->heading;
    if (actor->legs.gait == GAIT_TURN) {
        pawn_set_heading(actor, before + fmod(goal.x, 360));
    } else if (fabs(goal.x) <= SPATIAL_LIMIT && fabs(goal.y) <= SPATIAL_LIMIT) {
        turn_toward(actor, actor->at, goal);
    } else {
        finish(self, actor, "bad-argument");
        return;
    }
    if (actor->heading != before)
        pawn_add_news(self, actor, NEWS_MOVED);
    finish(self, actor, NULL);
}

static void come_to_rest(sandbox *self, pawn *actor) {
    actor->legs.is_listed = false;
    if (actor->body && ground_distance_squared(actor->at, actor->shown_at) > 0) {
        pawn_show(self, actor);
        vec_push(&self->pawn_changes, (change){actor->at, self->widest_sight});
    }
}

/* Neighbours that take their turns together find the map and each other still in the cache. */
static void order_walkers_by_place(sandbox *self) {
    spatial_within(&self->pawn_index, &(spatial_query){.radius = INFINITY}, &self->hits);
    self->walkers.count = 0;
    vec_each (hit, &self->hits) {
        pawn *actor = container_of(hit->point, pawn, figure.point);
        if (actor->legs.is_listed)
            vec_push(&self->walkers, actor);
    }
}

void walking_step(sandbox *self, game_time now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->walkers.count; i++) {
        const pawn *soon = pawns_fetch_ahead(&self->walkers.items[i], self->walkers.count - i);
        if (soon) {
            __builtin_prefetch(soon->figure.point.cube);
            __builtin_prefetch(soon->card);
        }
        pawn *actor = self->walkers.items[i];
        if (pawn_is_pedestrian(actor) && pedestrian_is_stuck(actor))
            finish(self, actor, "blocked");
        else if (actor->legs.gait == GAIT_WALK)
            walk(self, actor, now);
        else if (actor->legs.gait == GAIT_APPROACH)
            approach(self, actor, now);
        else if (actor->legs.gait == GAIT_STEER)
            go_as_steered(self, actor, now);
        else if (actor->legs.gait != GAIT_STILL)
            turn(self, actor);
        actor->legs.moved_at = now;
        if (actor->legs.gait == GAIT_STILL)
            come_to_rest(self, actor);
        else
            self->walkers.items[kept++] = actor;
    }
    self->walkers.count = kept;
    if (kept >= WALKERS_WORTH_ORDERING && kept >= self->pawns.count / 4 &&
        self->steps_with_many_walkers++ % STEPS_BETWEEN_ORDERINGS == 0)
        order_walkers_by_place(self);
}
