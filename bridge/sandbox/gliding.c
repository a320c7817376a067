/* Moves that a body resolves by itself. The pawn keeps to a real route, but covers it in the body's
 * strides and not in the world's steps. */
#include <math.h>

#include "bridge/sandbox/doors.h"
#include "bridge/sandbox/pedestrians.h"

const char *gliding_aim(void *context, void *own, const char *name, vector3 *to) {
    const sandbox *self = context;
    const pawn *actor = own;
    if (actor->vehicle)
        return "cannot-move";
    if (!name)
        return NULL;
    const place *area = map_find_named(&self->plan.places_by_name, name);
    const thing *item = area ? NULL : map_find_named(&self->things_by_id, name);
    if (item && !thing_is_on_ground(item))
        return item->holder ? "taken" : "gone";
    if (area || item)
        *to = area ? area->middle : item->at;
    return area || item ? NULL : "unknown-object";
}

static const char *lay_route(sandbox *self, pawn *actor, vector3 to) {
    actor->legs.goal = to;
    actor->legs.is_stale = false;
    const char *failure = walking_lay_route(self, actor);
    routing_forget(self, actor);
    return failure;
}

const char *gliding_chart(void *context, void *own, vector3 to, double *length) {
    sandbox *self = context;
    pawn *actor = own;
    if (ground_distance_squared(actor->at, to) == 0)
        return NULL;
    const char *failure = lay_route(self, actor, to);
    if (failure)
        return failure;
    *length = routing_length(actor);
    actor->legs.has_arrived = false;
    pawn_add_news(self, actor, NEWS_MOVING);
    if (actor->news)
        world_stir(self);
    return NULL;
}

static void settle(sandbox *self, pawn *actor, vector3 from) {
    if (pawn_is_pedestrian(actor))
        contact_find_room(self, actor);
    pawn_note_move(self, actor, sqrt(ground_distance_squared(from, actor->at)));
    world_stir(self);
}

/* A pedestrian may have been pushed off its route. */
static bool has_sound_route(const sandbox *self, const pawn *actor) {
    const terrain *land = &self->plan.land;
    return actor->legs.is_planned && actor->legs.route.count && !pawn_is_pedestrian(actor) &&
           (!land->gates.count || routing_is_clear(land, actor));
}

const char *gliding_glide(void *context, void *own, vector3 to, double share, bool tells_mind) {
    sandbox *self = context;
    pawn *actor = own;
    vector3 from = actor->at;
    if (ground_distance_squared(from, to) == 0)
        return NULL;
    const char *failure = has_sound_route(self, actor) ? NULL : lay_route(self, actor, to);
    if (failure)
        return failure;
    walking_cover(self, actor, share < 1 ? routing_length(actor) * share : INFINITY);
    if (actor->is_far && actor->wants & (NEWS_THINGS | NEWS_PAWNS))
        actor->swept += sqrt(ground_distance_squared(from, actor->at));
    uint8_t wants = actor->wants;
    actor->wants = tells_mind ? wants : 0;
    settle(self, actor, from);
    actor->wants = wants;
    return NULL;
}

/* The action's result follows at once, and so cannot wait for a step to bring the percepts. */
static void come_to_rest(sandbox *self, pawn *actor) {
    if (ground_distance_squared(actor->at, actor->shown_at) > 0) {
        pawn_show(self, actor);
        vec_push(&self->pawn_changes, (change){actor->at, self->widest_sight});
        world_stir(self);
    }
    if (actor->news)
        senses_tell(self, actor);
    if (actor->put_off)
        world_stir(self);
}

void gliding_halt(void *context, void *own) {
    walking_stop(context, own);
    pawn_add_news(context, own, NEWS_MOVED);
    come_to_rest(context, own);
}

bool gliding_pose(void *context, void *own, engine_pose *out) {
    const pawn *actor = own;
    (void)context;
    *out = (engine_pose){actor->at, actor->heading};
    return true;
}

void gliding_place(void *context, void *own, const engine_pose *pose) {
    sandbox *self = context;
    pawn *actor = own;
    const terrain *land = &self->plan.land;
    vector3 from = actor->at;
    /* Other actions have its legs, or a door has closed where it stood. */
    if (actor->vehicle || actor->legs.gait != GAIT_STILL || actor->legs.is_planned ||
        !terrain_contains(land, pose->at) || !terrain_is_free(land, pose->at))
        return;
    actor->at = pose->at;
    pawn_set_heading(actor, pose->heading);
    settle(self, actor, from);
    come_to_rest(self, actor);
}
