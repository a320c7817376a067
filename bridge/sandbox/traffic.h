/* traffic.h: the vehicles on the sandbox's roads. A pawn's position is its vehicle's front. */
#ifndef WITS_BRIDGE_SANDBOX_TRAFFIC_H
#define WITS_BRIDGE_SANDBOX_TRAFFIC_H

#include "bridge/sandbox/world.h"
#include "runtime/base/list.h"
#include "runtime/record.h"

typedef VEC(const lane *) itinerary;

/* It lasts while its pawn is on a road, or waits at a junction to join one. */
struct vehicle {
    pawn *actor;
    const driver *model;
    action_id action; /* 0: none */
    itinerary lanes;  /* in order, from those that its tail may still be on */
    uint32_t leg;     /* the one that its front is on */
    bool is_on_road;
    double offset, speed;
    double halting;                    /* its deceleration, if it is to stop short; else 0 */
    double acceleration, room;         /* decided for the next move, which `room` bounds */
    uint64_t told_driving, told_ahead; /* digests of what its brain believes; 0: nothing */
    list_link in_traffic, in_lane;
};

typedef struct {
    list vehicles; /* those whose fronts are on it, foremost first */
    /* As of `survey`: the hindmost whose front has left it and whose tail has not. */
    const vehicle *leaver;
    double leaver_tail;
    uint64_t survey;
} lane_state;

/* A vehicle that is about to cross a junction, or has not yet cleared it. */
typedef struct {
    vehicle *by;
    const lane *in, *out; /* NULL where it joins the road, or leaves it */
    double distance;      /* of its front; below 0 once that is past */
    double to_tangle; /* to the line before the first junction of this one's tangle; 0 within it */
} crossing;

typedef struct {
    VEC(crossing) crossings;
    bool is_busy; /* so nobody may join the road here */
    /* For the route search numbered `search`. */
    uint64_t search;
    double seconds;
    const lane *reached_by;
    heap_entry open;
} junction_state;

struct traffic {
    double longest_vehicle;
    list vehicles;
    lane_state *lanes;
    junction_state *junctions;
    VEC(const junction *) crossed; /* those with crossings */
    uint64_t survey, search;
    heap open;
};

typedef struct {
    const vehicle *who; /* NULL: the road is clear */
    double gap;
} leader;

static inline const lane *vehicle_lane(const vehicle *self) {
    return self->lanes.items[self->leg];
}

static inline list *vehicle_queue(const traffic *self, const vehicle *car) {
    return &self->lanes[vehicle_lane(car)->index].vehicles;
}

/* traffic.c */
traffic *traffic_create(const road_graph *graph);
void traffic_destroy(sandbox *self);
/* For drive-to and brake. */
void traffic_start(sandbox *self, pawn *actor, const engine_action *action);
/* Before the walkers' step, since a driver who sets off on foot leaves the road. */
void traffic_step(sandbox *self);
vehicle *vehicle_create(sandbox *self, pawn *actor);
/* Takes it off the road, ends its action and frees it. */
void vehicle_retire(sandbox *self, vehicle *car, const char *failure);

/* road_routes.c: appends the quickest way. False, with `out` unchanged, if there is none. */
bool traffic_find_route(traffic *self, const junction *from, const junction *to, double speed,
                        itinerary *out);

/* driving.c */
vector3 vehicle_position(const vehicle *car);
/* The nearest vehicle on its way. Beyond its own lane it looks only as far as it sees or needs. */
leader vehicle_leader(const traffic *self, const vehicle *car);
/* How far ahead it must know of a reason to stop. */
double vehicle_horizon(const vehicle *car);
/* The model's acceleration, `gap` behind something that goes at `speed`. */
double vehicle_follow(const vehicle *car, double gap, double speed);
void vehicle_decide(const traffic *self, vehicle *car);
/* True at the end of its itinerary. */
bool vehicle_move(traffic *self, vehicle *car, double seconds);

/* junctions.c */
/* Notes who is at each junction. Call it after any move, and before vehicle_leader. */
void junctions_survey(traffic *self);
/* Holds back those who must give way. Call it once all have decided. */
void junctions_give_way(traffic *self);
/* Puts a waiting vehicle on its first lane, if that hinders nobody. */
bool junctions_admit(traffic *self, vehicle *car);

/* road_percepts.c: the facts of ontology/roads.clp. One that is off the road loses them. */
void vehicle_tell(sandbox *self, vehicle *car);

/* traffic_saving.c */
void traffic_save(const sandbox *self, record_writer *out);
/* Once the pawns are restored. */
void traffic_restore(sandbox *self, record_reader *in, const record_set *saved);

#endif
