/* Vehicles in a save. One whose roads have changed since is left beside them, and its drive
 * fails. */
#include "bridge/sandbox/saving.h"

void traffic_save(const sandbox *self, record_writer *out) {
    list_each (car, &self->traffic->vehicles, vehicle, in_traffic) {
        if (!car->actor->body)
            continue;
        record_begin(out, "vehicle");
        record_put_text(out, "npc", car->actor->figure.name);
        record_put_bits(out, "action", car->action);
        record_open_list(out, "lanes");
        vec_each (way, &car->lanes)
            record_put_text(out, NULL, (*way)->name);
        record_close(out);
        record_put_integer(out, "leg", car->leg);
        record_put_flag(out, "is-on-road", car->is_on_road);
        record_put_vector(out, "at", vehicle_position(car));
        record_put_real(out, "offset", car->offset);
        record_put_real(out, "speed", car->speed);
        record_put_real(out, "halting", car->halting);
        record_put_text(out, "goal", vec_last(&car->lanes)->to->name);
        record_put_bits(out, "told-driving", car->told_driving);
        record_put_bits(out, "told-ahead", car->told_ahead);
        record_end(out);
    }
}

/* False if they no longer join up, or lead elsewhere. */
static bool restore_lanes(const road_graph *graph, record_reader *in, const term *saved,
                          vehicle *car) {
    const junction *end = NULL;
    term_each (name, record_list(in, saved, "lanes")) {
        const lane *way = map_find_named(&graph->lanes_by_name, record_text(in, name, NULL));
        if (!way || (end && way->from != end))
            return false;
        vec_push(&car->lanes, way);
        end = way->to;
    }
    return end && end == map_find_named(&graph->junctions_by_name, record_text(in, saved, "goal"));
}

static bool is_measure(double number) {
    return number >= 0 && number <= TERRAIN_EXTENT;
}

/* False if it no longer fits the world. */
static bool restore_vehicle(const sandbox *self, record_reader *in, const term *saved,
                            vehicle *car) {
    car->action = record_bits(in, saved, "action");
    car->leg = record_count(in, saved, "leg");
    car->offset = record_real(in, saved, "offset");
    car->speed = record_real(in, saved, "speed");
    car->halting = record_real(in, saved, "halting");
    car->told_driving = record_bits(in, saved, "told-driving");
    car->told_ahead = record_bits(in, saved, "told-ahead");
    if (!car->model->length || !restore_lanes(&self->plan.roads, in, saved, car) ||
        car->leg >= car->lanes.count || !is_measure(car->offset) || !is_measure(car->speed) ||
        !(car->halting >= 0) || car->offset >= vehicle_lane(car)->length)
        return false;
    if (!record_flag(in, saved, "is-on-road"))
        return !car->leg && !car->offset;
    vector3 at = record_vector(in, saved, "at");
    car->is_on_road = ground_distance_squared(vehicle_position(car), at) < 1e-6;
    return car->is_on_road;
}

static int foremost_first(const void *left, const void *right) {
    double one = (*(vehicle *const *)left)->offset, other = (*(vehicle *const *)right)->offset;
    return COMPARE(other, one);
}

void traffic_restore(sandbox *self, record_reader *in, const record_set *saved) {
    VEC(vehicle *) on_road = {0};
    record_each (record, in, saved, "vehicle") {
        pawn *actor = world_find_pawn(self, record_text(in, *record, "npc"));
        if (!actor || actor->vehicle)
            continue;
        vehicle *car = vehicle_create(self, actor);
        if (!restore_vehicle(self, in, *record, car)) {
            vehicle_retire(self, car, "off-road");
            world_stir(self);
        } else if (car->is_on_road) {
            vec_push(&on_road, car);
        }
    }
    vec_sort(&on_road, foremost_first);
    vec_each (car, &on_road)
        list_append(vehicle_queue(self->traffic, *car), &(*car)->in_lane);
    vec_free(&on_road);
}
