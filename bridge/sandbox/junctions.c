/* Who goes first at a junction: the nearest. One whose way conflicts with its way stays behind the
 * junction's clearance until its tail is clear. Nothing is reserved, so nothing needs saving.
 *
 * Junctions with no room to wait between them are a tangle, and count as one: a vehicle gives way
 * before the first, for all of them. Otherwise two could each stand in the other's way. */
#include <math.h>

#include "bridge/sandbox/traffic.h"

/* Those who give way aim to stand this share of the clearance short of it. */
#define MARGIN 0.25
/* So that no rounding takes one over the line. */
#define SHORT_OF_LINE 1e-6

static bool is_in_tangle(const traffic *self, const lane *way) {
    return way->between < self->longest_vehicle + (2 + MARGIN) * way->toward->clearance;
}

/* To the line at which it can still wait. */
static double distance_to_line(const crossing *self, double clearance) {
    return self->to_tangle > 0 ? self->to_tangle : self->distance - clearance;
}

static void note_crossing(traffic *self, const junction *at, crossing seen) {
    junction_state *state = &self->junctions[at->index];
    const vehicle *car = seen.by;
    double to_line = distance_to_line(&seen, at->clearance);
    if (!at->name || (car->halting && !car->speed && to_line >= 0))
        return;
    if (!state->crossings.count)
        vec_push(&self->crossed, at);
    vec_push(&state->crossings, seen);
    double stopping = car->speed * (car->model->headway + car->speed / (2 * car->model->braking));
    state->is_busy |= seen.to_tangle < stopping + 2 * MARGIN * at->clearance;
}

static void note_leaver(traffic *self, const lane *way, const vehicle *car, double tail) {
    lane_state *state = &self->lanes[way->index];
    if (state->survey == self->survey && state->leaver_tail <= tail)
        return;
    state->survey = self->survey;
    state->leaver = car;
    state->leaver_tail = tail;
}

static void survey_behind(traffic *self, vehicle *car) {
    double past = car->offset, length = car->model->length;
    for (uint32_t leg = car->leg;; leg--) {
        const lane *out = car->lanes.items[leg], *in = leg ? car->lanes.items[leg - 1] : NULL;
        if (past >= length + out->from->clearance)
            return;
        note_crossing(self, out->from, (crossing){car, in, out, -past, 0});
        if (!in)
            return;
        /* Roads that part still overlap within the clearance. */
        note_leaver(self, in, car, in->length + past - length);
        past += in->length;
    }
}

static void survey_ahead(traffic *self, vehicle *car) {
    double distance = -car->offset, horizon = vehicle_horizon(car), to_tangle = 0;
    for (uint32_t leg = car->leg; leg < car->lanes.count; leg++) {
        const lane *in = car->lanes.items[leg];
        const lane *out = leg + 1 < car->lanes.count ? car->lanes.items[leg + 1] : NULL;
        distance += in->length;
        if (!is_in_tangle(self, in))
            to_tangle = fmax(distance - in->to->clearance, 0);
        if (to_tangle > horizon)
            return;
        note_crossing(self, in->to, (crossing){car, in, out, distance, to_tangle});
    }
}

void junctions_survey(traffic *self) {
    self->survey++;
    while (self->crossed.count) {
        junction_state *state = &self->junctions[vec_pop(&self->crossed)->index];
        state->crossings.count = 0;
        state->is_busy = false;
    }
    list_each (car, &self->vehicles, vehicle, in_traffic) {
        if (!car->is_on_road)
            continue;
        survey_behind(self, car);
        survey_ahead(self, car);
    }
}

/* Those in one lane just follow each other, and those that swap lanes pass side by side. */
static bool conflict(const crossing *one, const crossing *other) {
    if (one->by == other->by || one->in == other->in)
        return false;
    return !(one->in && other->in && one->out && other->out && one->in->opposite == other->out &&
             other->in->opposite == one->out);
}

/* It stops at the line, or falls in behind as if on the same road, whichever is gentler. */
static void give_way(const crossing *later, const crossing *first, double clearance) {
    vehicle *car = later->by;
    double to_line = distance_to_line(later, clearance);
    double behind = to_line - first->distance - first->by->model->length - clearance;
    double stopping = vehicle_follow(car, to_line - MARGIN * clearance + car->model->gap, 0);
    double following = behind > 0 ? vehicle_follow(car, behind, first->by->speed) : -INFINITY;
    car->acceleration = fmin(car->acceleration, fmax(stopping, following));
    car->room = fmin(car->room, to_line - SHORT_OF_LINE);
}

static bool goes_before(const crossing *one, const crossing *other) {
    if (one->to_tangle != other->to_tangle)
        return one->to_tangle < other->to_tangle;
    return one->distance != other->distance ? one->distance < other->distance : one < other;
}

void junctions_give_way(traffic *self) {
    vec_each (at, &self->crossed) {
        const junction_state *state = &self->junctions[(*at)->index];
        vec_each (later, &state->crossings)
            vec_each (first, &state->crossings)
                if (later->distance > 0 && conflict(later, first) && goes_before(first, later))
                    give_way(later, first, (*at)->clearance);
    }
}

bool junctions_admit(traffic *self, vehicle *car) {
    const lane *way = vehicle_lane(car);
    if (self->junctions[way->from->index].is_busy)
        return false;
    for (uint32_t leg = 0; leg < car->lanes.count && is_in_tangle(self, car->lanes.items[leg]);
         leg++)
        if (self->junctions[car->lanes.items[leg]->to->index].is_busy)
            return false;
    car->is_on_road = true;
    list_append(vehicle_queue(self, car), &car->in_lane);
    survey_behind(self, car);
    survey_ahead(self, car);
    return true;
}
