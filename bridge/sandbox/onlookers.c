/* The scenario's observers. Where one is follows from the time alone, so a save needs nothing. */
#include <math.h>

#include "bridge/sandbox/world.h"

static double leg_seconds(const onlooker *self, uint32_t leg) {
    const vector3 *path = self->path;
    return sqrt(ground_distance_squared(path[leg], path[(leg + 1) % self->path_count])) /
           self->speed;
}

/* It pauses at each point, and then goes to the next. False once it has come to rest. */
static bool locate(const onlooker *self, double seconds, vector3 *out) {
    uint32_t legs_in_all = self->path_count > 1 ? self->path_count - !self->loops : 0;
    double lap = 0;
    for (uint32_t leg = 0; leg < legs_in_all; leg++)
        lap += self->pause + leg_seconds(self, leg);
    if (self->loops && lap > 0)
        seconds = fmod(seconds, lap);
    for (uint32_t leg = 0; leg < legs_in_all; leg++) {
        double going = fmax(seconds - self->pause, 0), whole = leg_seconds(self, leg);
        vector3 from = self->path[leg], to = self->path[(leg + 1) % self->path_count];
        if (seconds < self->pause + whole) {
            double share = going > 0 ? going / whole : 0;
            *out = (vector3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, 0};
            return true;
        }
        seconds -= self->pause + whole;
    }
    *out = self->path[legs_in_all % self->path_count];
    return self->loops && lap > 0;
}

bool onlookers_move(sandbox *self) {
    double seconds = game_time_seconds(self->last_step > 0 ? self->last_step : 0);
    bool are_moving = false;
    vec_each (each, &self->plan.onlookers) {
        engine_observer placed = {each->name, each->npc,
                                  .ranges = {each->ranges[0], each->ranges[1]}};
        if (!each->npc)
            are_moving |= locate(each, seconds, &placed.at);
        engine_observe(self->link, &placed);
    }
    return are_moving;
}

void onlookers_gather(void *context, vector3 centre, double radius, body_visitor *visit,
                      void *visitor) {
    sandbox *self = context;
    spatial_within(&self->pawn_index, &(spatial_query){centre, .radius = radius}, &self->hits);
    vec_each (hit, &self->hits)
        visit(visitor, container_of(hit->point, pawn, figure.point)->body, hit->distance_squared);
}
