/* One vehicle on its lanes, by the Intelligent Driver Model (Treiber, Hennecke and Helbing). */
#include <math.h>

#include "bridge/sandbox/traffic.h"

/* The model only ever nears a standstill. Below this speed and acceleration it has reached one. */
#define CREEP 0.005
#define LEAST_GAP 0.001

static vector3 between(vector3 from, vector3 to, double share) {
    return (vector3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, 0};
}

static vector3 point_on(const lane *way, double offset) {
    return between(way->start, way->end, offset / way->length);
}

/* The lanes of two-way roads do not meet at a turn, so it cuts across from one to the other. */
vector3 vehicle_position(const vehicle *car) {
    const lane *way = vehicle_lane(car);
    bool is_leaving = car->offset > way->length / 2;
    uint32_t next = car->leg + is_leaving;
    if (!next || next == car->lanes.count)
        return point_on(way, car->offset);
    const lane *in = car->lanes.items[next - 1], *out = car->lanes.items[next];
    double past = is_leaving ? car->offset - way->length : car->offset;
    double radius = fmin(in->to->clearance, fmin(in->length, out->length) / 2);
    if (fabs(past) >= radius || !(in->opposite || out->opposite))
        return point_on(way, car->offset);
    return between(point_on(in, in->length - radius), point_on(out, radius),
                   (1 + past / radius) / 2);
}

double vehicle_horizon(const vehicle *car) {
    const driver *model = car->model;
    return 2 * model->gap + model->acceleration + car->speed * (2 * model->headway + 1) +
           car->speed * car->speed / model->braking;
}

leader vehicle_leader(const traffic *self, const vehicle *car) {
    const vehicle *next = list_item(car->in_lane.previous, vehicle, in_lane);
    if (next)
        return (leader){next, next->offset - next->model->length - car->offset};
    double range = fmax(car->model->sight, vehicle_horizon(car));
    double to_start = -car->offset;
    for (uint32_t leg = car->leg; leg < car->lanes.count && to_start <= range; leg++) {
        const lane *way = car->lanes.items[leg];
        const lane_state *state = &self->lanes[way->index];
        next = leg > car->leg ? list_item(state->vehicles.last, vehicle, in_lane) : NULL;
        /* A tail that juts out of this lane is on another road, or it would have been found. */
        if (next && next != car)
            return (leader){next, to_start + fmax(next->offset - next->model->length, 0)};
        if (state->survey == self->survey && state->leaver != car)
            return (leader){state->leaver, to_start + fmax(state->leaver_tail, 0)};
        to_start += way->length;
    }
    return (leader){NULL, INFINITY};
}

double vehicle_follow(const vehicle *car, double gap, double speed) {
    const driver *model = car->model;
    double share = car->speed / fmin(model->speed, vehicle_lane(car)->limit);
    /* A lower limit is no emergency. */
    double freely =
        fmax(model->acceleration * (1 - share * share * share * share), -model->braking);
    double closing = (car->speed - speed) / (2 * sqrt(model->acceleration * model->braking));
    double wanted = model->gap + car->speed * fmax(model->headway + closing, 0);
    double pressure = wanted / fmax(gap, LEAST_GAP);
    return freely - model->acceleration * pressure * pressure;
}

/* Infinite if that is beyond its horizon. */
static double distance_to_go(const vehicle *car) {
    double distance = -car->offset, horizon = vehicle_horizon(car);
    for (uint32_t leg = car->leg; leg < car->lanes.count && distance <= horizon; leg++)
        distance += car->lanes.items[leg]->length;
    return distance <= horizon ? distance : INFINITY;
}

void vehicle_decide(const traffic *self, vehicle *car) {
    leader ahead = vehicle_leader(self, car);
    /* It aims a little past its goal, which it would otherwise never quite reach. */
    double arriving = vehicle_follow(car, distance_to_go(car) + 2 * car->model->gap, 0);
    car->acceleration =
        fmin(arriving, vehicle_follow(car, ahead.gap, ahead.who ? ahead.who->speed : 0));
    if (car->halting)
        car->acceleration = fmin(car->acceleration, -car->halting);
    car->room = ahead.gap - LEAST_GAP;
}

/* Sets its new speed, and returns how far it has gone. */
static double accelerate(vehicle *car, double seconds) {
    double before = car->speed, rate = car->acceleration;
    if (before < CREEP && rate < CREEP * car->model->acceleration) {
        car->speed = 0;
        return 0;
    }
    double top = fmax(before, fmin(car->model->speed, vehicle_lane(car)->limit));
    car->speed = fmin(fmax(before + rate * seconds, 0), top);
    double stride =
        car->speed > 0 ? (before + car->speed) / 2 * seconds : before * before / (-2 * rate);
    if (stride <= car->room)
        return stride;
    stride = fmax(car->room, 0);
    car->speed = fmin(car->speed, stride / seconds);
    return stride;
}

bool vehicle_move(traffic *self, vehicle *car, double seconds) {
    car->offset += accelerate(car, seconds);
    while (car->offset >= vehicle_lane(car)->length) {
        if (car->leg + 1 == car->lanes.count)
            return true;
        list_remove(vehicle_queue(self, car), &car->in_lane);
        car->offset -= car->lanes.items[car->leg++]->length;
        list_append(vehicle_queue(self, car), &car->in_lane);
    }
    return false;
}
