/* How a pedestrian picks its way: by the sliding force of Buisson and others (2013), which turns it
 * aside from each body that it would hit, the harder the sooner that would be. */
#include "bridge/sandbox/pedestrians.h"

#include <math.h>
#include <string.h>

/* In seconds. */
#define ANTICIPATION 2.5
#define SOONEST 0.1
#define PATIENCE_TO_PUSH 0.4
#define PATIENCE_TO_SETTLE 0.3
#define PATIENCE_TO_CIRCLE 5.0
#define STANDING_BACK 0.5
#define LONGEST_GRUDGE 1.0
#define PATIENCE_TO_GIVE_UP 30.0

#define FORCE_SCALE 0.8
#define CORNER_RANGE 3.0
#define JAM_RANGE 3.0
/* The sine of the angle within which one who comes the other way counts as head on. */
#define HEAD_ON 0.3
#define ARRIVAL_RANGE 1e-6

enum { MOST_PACES = 400, MOST_CALLED = 256 };

static double distance_to(const pawn *actor, vector3 point) {
    return sqrt(ground_distance_squared(actor->at, point));
}

/* Infinite if the two discs would never touch. */
static double time_to_collision(vector3 offset, vector3 closing, double apart) {
    double along = ground_dot(offset, closing), rate = ground_dot(closing, closing);
    double room = along * along - rate * (ground_dot(offset, offset) - apart * apart);
    return along > 0 && room > 0 ? (along - sqrt(room)) / rate : INFINITY;
}

/* `wish` is the direction to its target. Those who meet head on both keep right. */
static vector3 sliding_force(sandbox *self, const pawn *actor, vector3 wish, double horizon) {
    double speed = actor->build->speed;
    neighbours near = contact_neighbours(self, actor, 2 * speed * horizon);
    vector3 force = {0, 0, 0};
    for (uint32_t i = 0; i < near.count; i++) {
        const pawn *other = near.items[i];
        vector3 offset = ground_sum(other->at, actor->at, -1);
        double time = time_to_collision(
            offset, ground_sum(ground_scaled(wish, speed), other->feet.velocity, -1),
            actor->build->radius + other->build->radius + TOUCHING_GAP);
        bool is_quarry = actor->legs.quarry && strcmp(actor->legs.quarry, other->figure.name) == 0;
        if (is_quarry || time >= horizon || ground_dot(offset, wish) <= 0 ||
            !terrain_lets_through(&self->plan.land, actor->at, other->at, STOPS_WALK))
            continue;
        vector3 slide = ground_right_of(ground_unit(offset));
        double urgency = FORCE_SCALE / fmax(time, SOONEST) - FORCE_SCALE / ANTICIPATION;
        double bias = ground_dot(other->feet.velocity, wish) < -speed / 2 ? HEAD_ON : 0;
        force = ground_sum(force, slide, ground_dot(slide, wish) + bias < 0 ? -urgency : urgency);
    }
    return force;
}

/* Ever shorter and more sideways, as the room runs out. Negative angles are to the left. */
static const struct {
    double degrees, share;
} dodges[] = {{0, 1}, {30, 1}, {-30, 1}, {0, 0.4}, {60, 0.6}, {-60, 0.6}, {85, 0.4}, {-85, 0.4}};

/* It never steps back from where it wishes to go. */
static void dodge(sandbox *self, pawn *actor, vector3 pace, vector3 wish) {
    for (size_t i = 0; i < count_of(dodges); i++) {
        vector3 way = ground_scaled(ground_turned(pace, dodges[i].degrees), dodges[i].share);
        if (ground_dot(way, wish) >= 0 && contact_step(self, actor, way))
            return;
    }
}

static bool is_pressing(const pawn *actor) {
    return actor->feet.held_up >= PATIENCE_TO_PUSH || actor->feet.jammed >= PATIENCE_TO_CIRCLE;
}

static push_result press_on(sandbox *self, pawn *actor, vector3 pace) {
    push_result result = PUSH_JAMMED;
    for (size_t i = 0; i < count_of(dodges) && result == PUSH_JAMMED; i++)
        result = contact_push(
            self, actor,
            ground_scaled(ground_turned(pace, dodges[i].degrees), dodges[i].share / 2));
    return result;
}

/* A packed crowd cannot be pushed. So the first in it has the others step back, from the outside
 * in, and from further off the longer it has waited. */
static void call_for_room(sandbox *self, const pawn *actor, double seconds) {
    pawn *called[MOST_CALLED];
    uint32_t count = 0;
    contact_survey(self, actor, 1 + actor->feet.jammed, MOST_CALLED);
    vec_each (hit, &self->hits) {
        pawn *other = container_of(hit->point, pawn, figure.point);
        if (pawn_is_senior(other, actor))
            return;
        if (other->legs.is_planned)
            called[count++] = other;
    }
    while (count--) {
        pawn *other = called[count];
        vector3 away = ground_unit(ground_sum(other->at, actor->at, -1));
        double length = fmin(other->build->speed * seconds / 2, LONGEST_PACE);
        dodge(self, other, ground_scaled(away, length), away);
        other->feet.standing_back = STANDING_BACK;
        walking_note_push(self, other);
    }
}

/* A crowd cannot all tread on a corner, so each makes for the next as soon as it sees the way. */
static vector3 pick_target(const sandbox *self, pawn *actor) {
    const terrain *land = &self->plan.land;
    route *points = &actor->legs.route;
    for (; points->count > 1; points->count--) {
        double distance = distance_to(actor, vec_last(points));
        vector3 after = points->items[points->count - 2];
        bool is_past =
            distance <= LONGEST_PACE
                ? terrain_lets_through(land, actor->at, after, STOPS_WALK)
                : distance < CORNER_RANGE && terrain_is_straight_walk(land, actor->at, after);
        if (!is_past)
            return vec_last(points);
    }
    return contact_off_walls(self, actor, vec_last(points));
}

/* Whether it touches one who stands on its goal, or who has stopped short of it in the same way. */
static bool is_goal_taken(sandbox *self, const pawn *actor) {
    neighbours near = contact_neighbours(self, actor, TOUCHING_GAP);
    vector3 goal = actor->legs.goal;
    for (uint32_t i = 0; i < near.count; i++) {
        const pawn *other = near.items[i];
        double apart = actor->build->radius + other->build->radius;
        if (other->legs.gait != GAIT_STILL || !pedestrians_touch(actor, other))
            continue;
        if (distance_to(other, goal) < apart ||
            (other->legs.has_arrived && distance_to(other, goal) < distance_to(actor, goal) &&
             ground_distance_squared(other->legs.goal, goal) < apart * apart))
            return true;
    }
    return false;
}

/* `gain` is the share of its pace by which it came nearer. */
static void take_stock(pawn *actor, double seconds, double gain, bool has_given_way) {
    footwork *feet = &actor->feet;
    bool is_held_up = gain < (is_pressing(actor) ? 0.6 : 0.3);
    feet->held_up += is_held_up ? seconds : -seconds;
    feet->held_up = fmin(fmax(feet->held_up, 0), LONGEST_GRUDGE);
    feet->jammed += seconds * fmin(actor->build->speed, 1);
    if (has_given_way || distance_to(actor, feet->jammed_at) > JAM_RANGE) {
        feet->jammed = 0;
        feet->jammed_at = actor->at;
    }
}

/* True if that ends its walk. */
static bool take_pace(sandbox *self, pawn *actor, double seconds) {
    if (actor->feet.standing_back > 0) {
        actor->feet.standing_back -= seconds;
        return false;
    }
    vector3 target = pick_target(self, actor);
    bool is_last_leg = actor->legs.route.count == 1;
    if (is_last_leg && actor->legs.gait == GAIT_WALK && actor->feet.held_up >= PATIENCE_TO_SETTLE &&
        is_goal_taken(self, actor))
        return true;

    double speed = actor->build->speed, distance = distance_to(actor, target);
    double length = fmin(speed * seconds, distance);
    vector3 wish = ground_unit(ground_sum(target, actor->at, -1));
    push_result result = PUSH_MOVED;
    if (!is_pressing(actor)) {
        double horizon = is_last_leg ? fmin(distance / speed, ANTICIPATION) : ANTICIPATION;
        vector3 way = ground_sum(wish, sliding_force(self, actor, wish, horizon), 1);
        dodge(self, actor, ground_scaled(ground_unit(way), length), wish);
    } else if (!contact_step(self, actor, ground_scaled(wish, length))) {
        result = press_on(self, actor, ground_scaled(wish, length));
        if (result != PUSH_MOVED)
            dodge(self, actor, ground_scaled(wish, length), wish);
    }

    double gain = (distance - distance_to(actor, target)) / fmax(length, ARRIVAL_RANGE);
    if (is_pressing(actor) && result != PUSH_GAVE_WAY && gain < 0.2)
        call_for_room(self, actor, seconds);
    take_stock(actor, seconds, gain, result == PUSH_GAVE_WAY);
    return is_last_leg && distance_to(actor, target) <= ARRIVAL_RANGE;
}

static uint32_t count_paces(double length) {
    return (uint32_t)fmin(ceil(length / LONGEST_PACE), MOST_PACES);
}

bool pedestrian_advance(sandbox *self, pawn *actor, double seconds) {
    legs *own = &actor->legs;
    uint32_t paces = count_paces(actor->build->speed * seconds);
    bool has_arrived = false;
    for (uint32_t i = 0; i < paces && !has_arrived; i++)
        has_arrived =
            take_pace(self, actor, fmin(seconds / paces, LONGEST_PACE / actor->build->speed));
    own->next_point = vec_last(&own->route);
    own->to_next_point = distance_to(actor, own->next_point);
    if (has_arrived)
        own->route.count = 0;
    return has_arrived;
}

void pedestrian_steer(sandbox *self, pawn *actor, vector3 way) {
    double length = sqrt(ground_dot(way, way));
    uint32_t paces = count_paces(length);
    for (uint32_t i = 0; i < paces; i++)
        dodge(self, actor, ground_scaled(ground_unit(way), fmin(length / paces, LONGEST_PACE)),
              way);
}

bool pedestrian_is_astray(const sandbox *self, const pawn *actor) {
    return !terrain_lets_through(&self->plan.land, actor->at, actor->legs.next_point, STOPS_WALK);
}

bool pedestrian_is_stuck(const pawn *actor) {
    return actor->feet.jammed >= PATIENCE_TO_GIVE_UP;
}
