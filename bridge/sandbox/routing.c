/* Which search finds a pawn's route, and which routes a door concerns. */
#include <math.h>

#include "bridge/sandbox/doors.h"

/* D* Lite visits far more cells than weighted A*, so a trip longer than this pays for it only once
 * a door concerns it. */
#define SHORT_TRIP 100.0

/* Past this many in all, a search is dropped after use. That changes no route. */
enum { MOST_REMEMBERED_CELLS = 1 << 20 };

static uint32_t remembered(const legs *own) {
    return own->search ? dstar_size(own->search) : 0;
}

void routing_forget(sandbox *self, pawn *actor) {
    self->remembered_cells -= remembered(&actor->legs);
    dstar_destroy(actor->legs.search);
    actor->legs.search = NULL;
}

bool routing_find(sandbox *self, pawn *actor) {
    legs *own = &actor->legs;
    const terrain *land = &self->plan.land;
    bool is_short = ground_distance_squared(actor->at, own->goal) <= SHORT_TRIP * SHORT_TRIP;
    if (!land->gates.count || !(is_short || own->is_stale))
        return pathfinder_find(&self->paths, land, actor->at, own->goal, &own->route);
    self->remembered_cells -= remembered(own);
    bool is_found =
        pathfinder_repair(&self->paths, &own->search, land, actor->at, own->goal, &own->route);
    self->remembered_cells += remembered(own);
    if (self->remembered_cells > MOST_REMEMBERED_CELLS)
        routing_forget(self, actor);
    return is_found;
}

double routing_length(const pawn *actor) {
    const route *points = &actor->legs.route;
    double length = actor->legs.to_next_point;
    for (uint32_t i = 1; i < points->count; i++)
        length += sqrt(ground_distance_squared(points->items[i - 1], points->items[i]));
    return length;
}

/* Whether a way through the door could be as short as the route. */
static bool is_near_route(const door *way, const pawn *actor) {
    double length = routing_length(actor) + 2;
    vec_each (point, &way->area.points)
        if (sqrt(ground_distance_squared(actor->at, *point)) +
                sqrt(ground_distance_squared(*point, actor->legs.goal)) <=
            length)
            return true;
    return false;
}

bool routing_is_clear(const terrain *land, const pawn *actor) {
    vector3 from = actor->at;
    for (uint32_t i = actor->legs.route.count; i--;) {
        vector3 to = actor->legs.route.items[i];
        if (!terrain_is_free(land, to) || !terrain_is_straight_walk(land, from, to))
            return false;
        from = to;
    }
    return true;
}

void routing_note_door(sandbox *self, const door *way) {
    const terrain *land = &self->plan.land;
    bool is_open = door_is_open(self, way);
    pathfinder_forget_survey(&self->paths);
    vec_each (actor, &self->walkers) {
        legs *own = &(*actor)->legs;
        self->remembered_cells -= remembered(own);
        for (uint32_t i = 0; own->search && i < way->area.points.count; i++)
            dstar_note_change(own->search, terrain_cell_at(land, way->area.points.items[i]));
        self->remembered_cells += remembered(own);
        if (own->is_planned && is_near_route(way, *actor))
            own->is_stale |= is_open || !routing_is_clear(land, *actor);
    }
}
