/* The actions of ontology/roads.clp, and the order of the vehicles' step. */
#include <math.h>

#include "bridge/sandbox/traffic.h"

/* The model is unstable over longer moves, so a slow world takes several in a step. */
#define LONGEST_MOVE (GAME_SECOND / 10)

traffic *traffic_create(const road_graph *graph) {
    traffic *self = memory_new(traffic);
    self->lanes = memory_zeroed(graph->lanes.count, sizeof *self->lanes);
    self->junctions = memory_zeroed(graph->junctions.count, sizeof *self->junctions);
    self->longest_vehicle = graph->longest_vehicle;
    self->survey = 1;
    return self;
}

vehicle *vehicle_create(sandbox *self, pawn *actor) {
    vehicle *car = actor->vehicle = memory_new(vehicle);
    car->actor = actor;
    car->model = &actor->build->vehicle;
    list_append(&self->traffic->vehicles, &car->in_traffic);
    return car;
}

static void vehicle_free(vehicle *car) {
    vec_free(&car->lanes);
    free(car);
}

void traffic_destroy(sandbox *self) {
    traffic *roads = self->traffic;
    if (!roads)
        return;
    list_each (car, &roads->vehicles, vehicle, in_traffic)
        vehicle_free(car);
    for (uint32_t i = 0; i < self->plan.roads.junctions.count; i++)
        vec_free(&roads->junctions[i].crossings);
    free(roads->lanes);
    free(roads->junctions);
    vec_free(&roads->crossed);
    vec_free(&roads->open);
    free(roads);
}

static void end_action(sandbox *self, vehicle *car, const char *failure) {
    if (car->action)
        world_conclude(self, car->action, failure, NULL);
    car->action = 0;
}

void vehicle_retire(sandbox *self, vehicle *car, const char *failure) {
    if (car->is_on_road)
        list_remove(vehicle_queue(self->traffic, car), &car->in_lane);
    car->is_on_road = false;
    vehicle_tell(self, car);
    end_action(self, car, failure);
    list_remove(&self->traffic->vehicles, &car->in_traffic);
    car->actor->vehicle = NULL;
    vehicle_free(car);
}

static const junction *junction_in_reach(sandbox *self, const pawn *actor) {
    spatial_query near = {.centre = actor->at, .radius = INFINITY};
    spatial_nearest(&self->plan.roads.named_junctions, &near, 1, &self->hits);
    const junction *found = container_of(self->hits.items->point, junction, point);
    double reach = found->clearance + actor->build->reach;
    return ground_distance_squared(found->at, actor->at) <= reach * reach ? found : NULL;
}

/* The lanes that it is on, or has only just left. */
static itinerary lanes_underneath(const vehicle *car) {
    itinerary kept = {0};
    uint32_t first = car->leg;
    double past = car->offset;
    while (first && past < car->model->length + car->lanes.items[first]->from->clearance)
        past += car->lanes.items[--first]->length;
    for (; first <= car->leg; first++)
        vec_push(&kept, car->lanes.items[first]);
    return kept;
}

/* Returns why it cannot. It leaves `*out` alone if it is there already. */
static const char *plan_drive(sandbox *self, pawn *actor, const term *frame, vehicle **out) {
    const char *name = skill_argument_name(frame, "junction");
    if (!name)
        return "bad-argument";
    const junction *goal = map_find_named(&self->plan.roads.junctions_by_name, name);
    if (!goal)
        return "unknown-junction";
    vehicle *car = actor->vehicle;
    bool is_on_road = car && car->is_on_road;
    const junction *from = is_on_road ? vehicle_lane(car)->to : junction_in_reach(self, actor);
    if (!from)
        return "off-road";
    if (!is_on_road && from == goal)
        return NULL;
    itinerary lanes = is_on_road ? lanes_underneath(car) : (itinerary){0};
    uint32_t leg = is_on_road ? lanes.count - 1 : 0;
    if (!traffic_find_route(self->traffic, from, goal, actor->build->vehicle.speed, &lanes)) {
        vec_free(&lanes);
        return "unreachable";
    }
    *out = car = car ? car : vehicle_create(self, actor);
    vec_free(&car->lanes);
    car->lanes = lanes;
    car->leg = leg;
    car->halting = 0;
    return NULL;
}

static const char *plan_halt(const pawn *actor, const term *frame, vehicle **out) {
    double deceleration = 0;
    if (!skill_argument_number(frame, "deceleration", &deceleration) || deceleration <= 0)
        return "bad-argument";
    if (actor->vehicle && actor->vehicle->is_on_road) {
        *out = actor->vehicle;
        actor->vehicle->halting = deceleration;
    }
    return NULL;
}

void traffic_start(sandbox *self, pawn *actor, const engine_action *action) {
    vehicle *car = NULL;
    if (actor->vehicle)
        end_action(self, actor->vehicle, "preempted");
    if (actor->legs.action) /* its rule files declare these actions without (uses legs) */
        world_conclude(self, actor->legs.action, "preempted", NULL);
    walking_stop(self, actor);
    const char *failure = !actor->build->vehicle.length ? "no-vehicle"
                          : term_is(action->frame, "brake")
                              ? plan_halt(actor, action->frame, &car)
                              : plan_drive(self, actor, action->frame, &car);
    if (car)
        car->action = action->id;
    else
        world_conclude(self, action->id, failure, NULL);
}

/* One whose action has been cancelled comes to a stop where it is. */
static void heed_driver(sandbox *self, vehicle *car) {
    if (!engine_awaits(self->link, car->action))
        car->action = 0;
    else if (car->speed > 0)
        engine_note_progress(self->link, car->action);
    if (!car->actor->body || car->actor->legs.gait >= GAIT_STEER ||
        (!car->action && !car->is_on_road))
        vehicle_retire(self, car, "preempted");
    else if (!car->action && !car->halting)
        car->halting = car->model->braking;
}

static void place_pawn(sandbox *self, const vehicle *car, vector3 at) {
    pawn *actor = car->actor;
    double stride = sqrt(ground_distance_squared(actor->at, at));
    if (stride == 0)
        return;
    actor->at = at;
    pawn_set_heading(actor, vehicle_lane(car)->heading);
    pawn_note_move(self, actor, stride);
    if (!car->speed && ground_distance_squared(at, actor->shown_at) > 0)
        pawn_show(self, actor);
}

static void arrive(sandbox *self, vehicle *car) {
    car->speed = 0;
    place_pawn(self, car, vehicle_lane(car)->to->at);
    vehicle_retire(self, car, NULL);
}

/* All decide on the same picture, and then all move. False if nothing changed. */
static bool move_all(sandbox *self, double seconds) {
    traffic *roads = self->traffic;
    bool has_changed = false;
    list_each (car, &roads->vehicles, vehicle, in_traffic)
        has_changed |= !car->is_on_road && junctions_admit(roads, car);
    list_each (car, &roads->vehicles, vehicle, in_traffic)
        if (car->is_on_road)
            vehicle_decide(roads, car);
    junctions_give_way(roads);
    list_each (car, &roads->vehicles, vehicle, in_traffic) {
        if (!car->is_on_road)
            continue;
        double before = car->speed;
        bool has_arrived = vehicle_move(roads, car, seconds);
        has_changed |= has_arrived || before > 0 || car->speed > 0;
        if (has_arrived)
            arrive(self, car);
    }
    junctions_survey(roads);
    return has_changed;
}

void traffic_step(sandbox *self) {
    traffic *roads = self->traffic;
    list_each (car, &roads->vehicles, vehicle, in_traffic)
        heed_driver(self, car);
    junctions_survey(roads);
    game_time moves = (self->plan.period + LONGEST_MOVE - 1) / LONGEST_MOVE;
    bool is_flowing = true;
    for (game_time i = 0; i < moves && is_flowing; i++)
        is_flowing = move_all(self, game_time_seconds(self->plan.period) / (double)moves);
    list_each (car, &roads->vehicles, vehicle, in_traffic) {
        if (!car->is_on_road)
            continue;
        place_pawn(self, car, vehicle_position(car));
        vehicle_tell(self, car);
        if (car->halting && !car->speed)
            end_action(self, car, NULL);
    }
    if (is_flowing)
        world_stir(self);
}
