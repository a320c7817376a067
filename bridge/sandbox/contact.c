/* Bodies that take up room. Of two that want the same room, the one that set out first has it, and
 * lends that right to those whom it pushes. So the first of all always gets on, and jams clear. */
#include <math.h>

#include "bridge/sandbox/pedestrians.h"

#define CONTACT_SLACK 1e-6

enum { MOST_PUSHED = 24, MOST_PUSH_TRIES = 120, MOST_TRIES_FOR_ROOM = 400 };

vector3 ground_unit(vector3 way) {
    double length = sqrt(ground_dot(way, way));
    return length > 0 ? ground_scaled(way, 1 / length) : way;
}

vector3 ground_turned(vector3 way, double degrees) {
    double angle = degrees * RADIANS_PER_DEGREE;
    return ground_sum(ground_scaled(way, cos(angle)), ground_right_of(way), sin(angle));
}

static spatial_verdict is_other_pedestrian(void *context, spatial_point *point, const vector3 *at) {
    const pawn *other = container_of(point, pawn, figure.point);
    (void)at;
    return other != context && pawn_is_pedestrian(other) ? SPATIAL_TAKE : SPATIAL_SKIP;
}

void contact_survey(sandbox *self, const pawn *actor, double range, uint32_t most) {
    spatial_query near = {actor->at, range, is_other_pedestrian, (void *)actor};
    spatial_nearest(&self->pawn_index, &near, most, &self->hits);
}

neighbours contact_neighbours(sandbox *self, const pawn *actor, double gap) {
    neighbours found = {0};
    contact_survey(self, actor, actor->build->radius + self->widest_radius + gap, MOST_NEIGHBOURS);
    vec_each (hit, &self->hits)
        found.items[found.count++] = container_of(hit->point, pawn, figure.point);
    return found;
}

vector3 contact_off_walls(const sandbox *self, const pawn *actor, vector3 at) {
    /* Sides go first, or the seams of a straight wall would act as corners. */
    static const vector3 around[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0},  {0, -1, 0},
                                     {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}};
    const terrain *land = &self->plan.land;
    if (!land->stops)
        return at;
    vector3 centre = terrain_centre_of(land, terrain_cell_at(land, at));
    for (size_t i = 0; i < count_of(around); i++) {
        vector3 wall = ground_sum(centre, around[i], 1);
        if (terrain_is_free(land, wall))
            continue;
        vector3 edge = {fmin(fmax(at.x, wall.x - 0.5), wall.x + 0.5),
                        fmin(fmax(at.y, wall.y - 0.5), wall.y + 0.5), 0};
        double distance = sqrt(ground_distance_squared(edge, at));
        vector3 out = distance > 0 ? ground_sum(at, edge, -1) : ground_scaled(around[i], -1);
        if (distance < actor->build->radius)
            at = ground_sum(edge, ground_unit(out), actor->build->radius);
    }
    return at;
}

/* Where that move ends. False if it ends in a wall, or leads through one. */
static bool slide(const sandbox *self, const pawn *actor, vector3 way, vector3 *out) {
    const terrain *land = &self->plan.land;
    vector3 to = ground_sum(actor->at, way, 1);
    if (!terrain_contains(land, to) || !terrain_is_free(land, to))
        return false;
    *out = contact_off_walls(self, actor, to);
    return terrain_lets_through(land, actor->at, *out, STOPS_WALK);
}

/* Whether going from `from` to where it now is took it into the other. Two that already overlap
 * may part. */
static bool runs_into(const pawn *actor, vector3 from, const pawn *other) {
    vector3 way = ground_sum(actor->at, from, -1);
    double along = ground_dot(ground_sum(other->at, from, -1), way);
    if (along <= 0)
        return false;
    vector3 nearest = ground_sum(from, way, fmin(along / ground_dot(way, way), 1));
    double apart = actor->build->radius + other->build->radius - CONTACT_SLACK;
    return ground_distance_squared(nearest, other->at) < apart * apart;
}

static bool has_room(sandbox *self, const pawn *actor) {
    neighbours near = contact_neighbours(self, actor, 0);
    for (uint32_t i = 0; i < near.count; i++) {
        double apart = actor->build->radius + near.items[i]->build->radius;
        if (ground_distance_squared(actor->at, near.items[i]->at) < apart * apart)
            return false;
    }
    return true;
}

/* It wanders off in hops, which grow so that it gets clear of a large crowd. */
void contact_find_room(sandbox *self, pawn *actor) {
    random_stream dice = random_start(self->seed ^ hash_string("room"), actor->figure.name);
    for (int tries = 0; tries < MOST_TRIES_FOR_ROOM && !has_room(self, actor); tries++) {
        vector3 hop = {actor->build->radius * (2 + tries * random_unit(&dice) / 4), 0, 0}, to;
        if (slide(self, actor, ground_turned(hop, 360 * random_unit(&dice)), &to))
            actor->at = to;
    }
}

/* Moves that are made on trial, and undone if they lead nowhere. */
typedef struct {
    sandbox *world;
    const pawn *leader;
    struct {
        pawn *who;
        vector3 from;
    } moves[MOST_PUSHED];
    uint32_t count, tries_left;
    bool has_given_way;
} push;

static void put(sandbox *self, pawn *actor, vector3 at) {
    actor->at = at;
    spatial_place(&self->pawn_index, &actor->figure.point, at);
}

static bool will_yield(push *job, const pawn *other) {
    for (uint32_t i = 0; i < job->count; i++)
        if (job->moves[i].who == other)
            return false;
    bool is_senior = pawn_is_senior(other, job->leader);
    job->has_given_way |= is_senior;
    return !is_senior && other->build->speed > 0;
}

static bool try_move(push *job, pawn *actor, vector3 way);

/* Straight back is the shortest way clear of the pusher, and the others lead round obstacles. */
static bool step_aside(push *job, pawn *other, const pawn *pusher) {
    static const double angles[] = {25, -25, 0, 60, -60, 90, -90};
    vector3 offset = ground_sum(other->at, pusher->at, -1);
    double apart = pusher->build->radius + other->build->radius;
    double overlap = fmax(apart * apart - ground_dot(offset, offset), 0);
    vector3 ahead = ground_sum(job->leader->at, job->moves[0].from, -1);
    double side = ground_dot(ground_right_of(ahead), offset) < 0 ? -1 : 1;
    for (size_t i = 0; i < count_of(angles) && job->tries_left && job->count < MOST_PUSHED; i++) {
        vector3 way = ground_turned(ground_unit(offset), side * angles[i]), to;
        double along = ground_dot(way, offset);
        way = ground_scaled(way, fmin(sqrt(along * along + overlap) - along, 2 * LONGEST_PACE));
        job->tries_left--;
        if (slide(job->world, other, way, &to) &&
            sqrt(ground_distance_squared(to, pusher->at)) >= apart - CONTACT_SLACK &&
            try_move(job, other, way))
            return true;
    }
    return false;
}

static bool try_move(push *job, pawn *actor, vector3 way) {
    vector3 from = actor->at, to;
    if (!slide(job->world, actor, way, &to))
        return false;
    uint32_t before = job->count++;
    job->moves[before].who = actor;
    job->moves[before].from = from;
    put(job->world, actor, to);
    neighbours near = contact_neighbours(job->world, actor, LONGEST_PACE);
    bool is_clear = true;
    for (uint32_t i = 0; is_clear && i < near.count; i++)
        is_clear = !runs_into(actor, from, near.items[i]) ||
                   (will_yield(job, near.items[i]) && step_aside(job, near.items[i], actor));
    for (; !is_clear && job->count > before; job->count--)
        put(job->world, job->moves[job->count - 1].who, job->moves[job->count - 1].from);
    return is_clear;
}

bool contact_step(sandbox *self, pawn *actor, vector3 pace) {
    return try_move(&(push){.world = self, .leader = actor}, actor, pace);
}

push_result contact_push(sandbox *self, pawn *actor, vector3 pace) {
    push job = {.world = self, .leader = actor, .tries_left = MOST_PUSH_TRIES};
    if (!try_move(&job, actor, pace))
        return job.has_given_way ? PUSH_GAVE_WAY : PUSH_JAMMED;
    for (uint32_t i = 1; i < job.count; i++)
        walking_note_push(self, job.moves[i].who);
    return PUSH_MOVED;
}
