#include "bridge/sandbox/doors.h"

#include <math.h>

door *door_named(const sandbox *self, const char *name) {
    return self->plan.doors.count ? map_find_named(&self->plan.doors_by_name, name) : NULL;
}

bool door_is_open(const sandbox *self, const door *way) {
    return terrain_is_free(&self->plan.land, way->area.middle);
}

static void set_cells(sandbox *self, const door *way, bool is_open) {
    terrain *land = &self->plan.land;
    vec_each (point, &way->area.points)
        terrain_set_gate(land, terrain_cell_at(land, *point), is_open ? 0 : way->stops);
}

void doors_create(sandbox *self) {
    vec_each (way, &self->plan.doors)
        set_cells(self, *way, !(*way)->starts_closed);
    terrain_link_regions(&self->plan.land);
}

/* However short its arms, a pawn reaches the cell beside its own. */
bool door_is_in_reach(const sandbox *self, const door *way, const pawn *actor) {
    double reach = fmax(actor->build->reach, 1);
    vec_each (point, &way->area.points)
        if (ground_distance_squared(actor->at, *point) <= reach * reach &&
            terrain_lets_through(&self->plan.land, actor->at, *point, STOPS_WALK))
            return true;
    return false;
}

vector3 door_threshold(const sandbox *self, const door *way, const pawn *actor) {
    const terrain *land = &self->plan.land;
    uint32_t region = terrain_region_of(land, terrain_cell_at(land, actor->at));
    vector3 nearest = way->area.middle;
    double least = INFINITY;
    vec_each (point, &way->area.points) {
        terrain_step steps[TERRAIN_MOST_STEPS];
        size_t count = terrain_steps_from(land, terrain_cell_at(land, *point), steps);
        for (size_t i = 0; i < count; i++) {
            vector3 side = terrain_centre_of(land, steps[i].cell);
            double distance = ground_distance_squared(actor->at, side);
            if (!steps[i].is_diagonal && distance < least &&
                terrain_region_of(land, steps[i].cell) == region) {
                least = distance;
                nearest = side;
            }
        }
    }
    return nearest;
}

static bool overlaps_cell(vector3 at, double radius, vector3 centre) {
    return fmax(fabs(at.x - centre.x), fabs(at.y - centre.y)) <= 0.5 + radius;
}

static bool is_occupied(sandbox *self, vector3 centre) {
    spatial_query near = {.centre = centre, .radius = 1.5};
    spatial_within(&self->pawn_index, &near, &self->hits);
    vec_each (hit, &self->hits) {
        const pawn *other = container_of(hit->point, pawn, figure.point);
        if (overlaps_cell(other->at, other->build->radius / 2, centre))
            return true;
    }
    spatial_within(&self->thing_index, &near, &self->hits);
    vec_each (hit, &self->hits)
        if (overlaps_cell(spatial_position(hit->point), 0, centre))
            return true;
    return false;
}

static void swing(sandbox *self, const door *way, bool is_open) {
    set_cells(self, way, is_open);
    terrain_link_regions(&self->plan.land);
    routing_note_door(self, way);
    vec_each (point, &way->area.points) {
        vec_push(&self->thing_changes, (change){*point, self->widest_sight + 1});
        vec_push(&self->pawn_changes, (change){*point, self->widest_sight + 1});
    }
    vec_each (actor, &self->pawns)
        percept_door(self, *actor, way);
    engine_flush(self->link);
}

static const char *work(sandbox *self, const pawn *actor, const term *frame, bool is_open) {
    const char *name = skill_argument_name(frame, "name");
    const door *way = name ? door_named(self, name) : NULL;
    if (!way)
        return name ? "unknown-door" : "bad-argument";
    if (!door_is_in_reach(self, way, actor))
        return "too-far";
    if (door_is_open(self, way) == is_open)
        return NULL;
    vec_each (point, &way->area.points)
        if (!is_open && is_occupied(self, *point))
            return "occupied";
    swing(self, way, is_open);
    return NULL;
}

const char *deed_open_door(sandbox *self, pawn *actor, const term *frame, const char **value) {
    (void)value;
    return work(self, actor, frame, true);
}

const char *deed_close_door(sandbox *self, pawn *actor, const term *frame, const char **value) {
    (void)value;
    return work(self, actor, frame, false);
}

void doors_save(const sandbox *self, record_writer *out) {
    vec_each (way, &self->plan.doors) {
        record_begin(out, "door");
        record_put_text(out, "name", (*way)->area.name);
        record_put_flag(out, "is-open", door_is_open(self, *way));
        record_end(out);
    }
}

void doors_restore(sandbox *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "door") {
        const door *way = door_named(self, record_text(in, *record, "name"));
        if (way)
            set_cells(self, way, record_flag(in, *record, "is-open"));
    }
    terrain_link_regions(&self->plan.land);
}
