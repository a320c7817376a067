/* pedestrians.h: pawns whose bodies have a radius. They take up room, which other pawns ignore. */
#ifndef WITS_BRIDGE_SANDBOX_PEDESTRIANS_H
#define WITS_BRIDGE_SANDBOX_PEDESTRIANS_H

#include "bridge/sandbox/world.h"

/* Bodies with no more than this between them touch. */
#define TOUCHING_GAP 0.1
/* The longest that one move may be. */
#define LONGEST_PACE 0.25

enum { MOST_NEIGHBOURS = 12 };

typedef struct {
    pawn *items[MOST_NEIGHBOURS];
    uint32_t count;
} neighbours;

static inline bool pawn_is_pedestrian(const pawn *actor) {
    return actor->build->radius > 0 && !actor->vehicle;
}

/* Whether it is on a walk that began before the other's. */
static inline bool pawn_is_senior(const pawn *actor, const pawn *other) {
    return actor->legs.gait >= GAIT_WALK && actor->legs.action < other->legs.action;
}

static inline bool pedestrians_touch(const pawn *one, const pawn *other) {
    double apart = one->build->radius + other->build->radius + TOUCHING_GAP;
    return ground_distance_squared(one->at, other->at) <= apart * apart;
}

/* contact.c: nobody ever moves into a wall or another pedestrian. */
typedef enum { PUSH_MOVED, PUSH_GAVE_WAY, PUSH_JAMMED } push_result;

/* The nearest pedestrians that may be within `gap` of its body, nearest first. */
neighbours contact_neighbours(sandbox *self, const pawn *actor, double gap);
/* The same within a range of its centre, into self->hits. */
void contact_survey(sandbox *self, const pawn *actor, double range, uint32_t most);
/* The nearest point at which its body clears the walls. `at` must be free. */
vector3 contact_off_walls(const sandbox *self, const pawn *actor, vector3 at);
/* Moves a newcomer, which is in no index yet, to where there is room for it. */
void contact_find_room(sandbox *self, pawn *actor);
/* One pace, sliding along walls. False if someone is in the way. The caller reports the move. */
bool contact_step(sandbox *self, pawn *actor, vector3 pace);
/* The same, but those in the way step aside, unless one has been walking for longer. */
push_result contact_push(sandbox *self, pawn *actor, vector3 pace);

/* pedestrians.c. The caller reports these moves too. */
/* Follows its route for that long. True at the end, or as near it as others leave room for. */
bool pedestrian_advance(sandbox *self, pawn *actor, double seconds);
void pedestrian_steer(sandbox *self, pawn *actor, vector3 way);
/* Whether it has been carried to where a wall hides the next point of its route. */
bool pedestrian_is_astray(const sandbox *self, const pawn *actor);
/* Whether it has pushed for long at what will not yield. */
bool pedestrian_is_stuck(const pawn *actor);

/* walking.c */
/* For a pawn that another has moved. */
void walking_note_push(sandbox *self, pawn *actor);

static inline vector3 ground_sum(vector3 from, vector3 way, double times) {
    return (vector3){from.x + way.x * times, from.y + way.y * times, 0};
}

static inline double ground_dot(vector3 one, vector3 other) {
    return one.x * other.x + one.y * other.y;
}

static inline vector3 ground_scaled(vector3 way, double times) {
    return (vector3){way.x * times, way.y * times, 0};
}

static inline vector3 ground_right_of(vector3 way) {
    return (vector3){-way.y, way.x, 0};
}

/* Zero stays zero. */
vector3 ground_unit(vector3 way);
/* To the right, in degrees. */
vector3 ground_turned(vector3 way, double degrees);

#endif
