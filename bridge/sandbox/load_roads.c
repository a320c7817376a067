/* What is under `roads:`, and a kind's `vehicle:`. */
#include <math.h>

#include "bridge/sandbox/loader.h"

#define USUAL_LANE_WIDTH 3.5
#define LEAST 0.01
#define MOST 10000.0

typedef struct {
    const place *where;
    const setting *written;
} waypoint;

typedef struct {
    const char *name;
    VEC(waypoint) points;
    double width, limit;
    bool is_two_way;
} road;

static junction *junction_at(loader *self, const place *where) {
    road_graph *graph = &self->out->roads;
    junction *found = where->name ? map_find_named(&graph->junctions_by_name, where->name) : NULL;
    if (found)
        return found;
    found = arena_new(&self->out->store, junction, 1);
    *found = (junction){where->name, where->points.count > 1 ? where->middle : *where->points.items,
                        .index = graph->junctions.count};
    vec_push(&graph->junctions, found);
    if (found->name) {
        map_add_named(&graph->junctions_by_name, found);
        spatial_place(&graph->named_junctions, &found->point, found->at);
    }
    return found;
}

static void check_ground(loader *self, const lane *way, const setting *written) {
    const terrain *land = &self->out->land;
    if (way->length < LEAST)
        mistake_at(self->found, written->place,
                   "the road '%s' has the same point twice in a row; remove one", way->road);
    else if (!self->ground_failed &&
             !(terrain_contains(land, way->start) && terrain_contains(land, way->end) &&
               terrain_is_free(land, way->start) && terrain_is_free(land, way->end) &&
               terrain_lets_through(land, way->start, way->end, STOPS_WALK)))
        mistake_at(self->found, written->place,
                   "the road '%s' meets an obstacle or the world's edge between [%g, %g] and "
                   "[%g, %g]; add a bend, or lessen its 'width'",
                   way->road, way->from->at.x, way->from->at.y, way->to->at.x, way->to->at.y);
}

static lane *add_lane(loader *self, const road *plan, junction *from, junction *to, uint32_t nth) {
    road_graph *graph = &self->out->roads;
    double x = to->at.x - from->at.x, y = to->at.y - from->at.y, length = hypot(x, y);
    double aside = plan->is_two_way ? plan->width / 2 / fmax(length, LEAST) : 0;
    text name = {0};
    text_format(&name, "%s %u", plan->name, nth);
    lane *way = arena_new(&self->out->store, lane, 1);
    *way = (lane){.name = arena_copy_string(&self->out->store, name.chars),
                  .road = plan->name,
                  .from = from,
                  .to = to,
                  .next_exit = from->first_exit,
                  .start = {from->at.x - y * aside, from->at.y + x * aside, 0},
                  .end = {to->at.x - y * aside, to->at.y + x * aside, 0},
                  .length = length,
                  .heading = atan2(y, x) / RADIANS_PER_DEGREE,
                  .width = plan->width,
                  .limit = plan->limit,
                  .index = graph->lanes.count};
    text_free(&name);
    from->first_exit = way;
    from->clearance = fmax(from->clearance, plan->width);
    to->clearance = fmax(to->clearance, plan->width);
    vec_push(&graph->lanes, way);
    map_add_named(&graph->lanes_by_name, way);
    return way;
}

static void measure_between(const road_graph *graph, uint32_t first) {
    double length = 0;
    for (uint32_t i = first; i < graph->lanes.count; i++) {
        length += graph->lanes.items[i]->length;
        if (!graph->lanes.items[i]->to->name)
            continue;
        for (; first <= i; first++)
            graph->lanes.items[first]->between = length;
        length = 0;
    }
}

/* Each direction has bends of its own, so that nobody turns round at one. */
static void add_direction(loader *self, const road *plan, bool is_back) {
    road_graph *graph = &self->out->roads;
    uint32_t pieces = plan->points.count - 1, first = graph->lanes.count;
    uint32_t errors = self->found->errors;
    junction *from = junction_at(self, plan->points.items[is_back ? pieces : 0].where);
    for (uint32_t i = 1; i <= pieces; i++) {
        const waypoint *next = &plan->points.items[is_back ? pieces - i : i];
        junction *to = junction_at(self, next->where);
        lane *way = add_lane(self, plan, from, to, is_back ? pieces + i : i);
        if (is_back) {
            way->opposite = graph->lanes.items[first - i];
            graph->lanes.items[first - i]->opposite = way;
        }
        if (self->found->errors == errors)
            check_ground(self, way, next->written);
        from = to;
    }
    const junction *toward = NULL;
    for (uint32_t i = graph->lanes.count; i-- > first;) {
        lane *way = graph->lanes.items[i];
        way->toward = toward = way->to->name ? way->to : toward;
    }
    measure_between(graph, first);
}

static void load_waypoints(loader *self, const setting *through, road *out) {
    if (!setting_is_list(through, "through", self->found))
        return;
    if (through->count < 2)
        mistake_at(self->found, through->place, "a road needs two ends; write [PLACE, PLACE]");
    for (uint32_t i = 0; i < through->count; i++) {
        const setting *written = through->items[i];
        const place *where = NULL;
        uint32_t errors = self->found->errors;
        load_area(self, written, "through", &where);
        bool is_end = i == 0 || i + 1 == through->count;
        if (self->found->errors != errors)
            continue;
        if (!where || !where->points.count)
            mistake_at(self->found, written->place,
                       "'%.60s' is no fixed point; write a place, or [x, y]", written->text);
        else if (is_end && !where->name)
            mistake_at(self->found, written->place,
                       "a road must end at a named place; add this point to 'places'");
        else
            vec_push(&out->points, (waypoint){where, written});
    }
}

static void load_road(loader *self, const setting *key, const setting *entry) {
    static const char *const keys[] = {"through", "two-way", "limit", "width", NULL};
    uint32_t errors = self->found->errors;
    road plan = {load_name(self, key, "road"), .width = USUAL_LANE_WIDTH, .limit = INFINITY};
    if (!plan.name || !setting_is_record(entry, plan.name, keys, self->found))
        return;
    setting_flag(setting_get(entry, "two-way"), "two-way", &plan.is_two_way, self->found);
    setting_number(setting_get(entry, "limit"), "limit", LEAST, MOST, &plan.limit, self->found);
    setting_number(setting_get(entry, "width"), "width", LEAST, MOST, &plan.width, self->found);
    load_waypoints(self,
                   setting_require(entry, "through", "write through: [PLACE, PLACE]", self->found),
                   &plan);
    if (self->found->errors == errors && plan.points.count > 1)
        add_direction(self, &plan, false);
    if (self->found->errors == errors && plan.points.count > 1 && plan.is_two_way)
        add_direction(self, &plan, true);
    vec_free(&plan.points);
}

void load_roads(loader *self) {
    load_entries(self, "roads", load_road);
}

void load_vehicle(loader *self, const setting *entry, driver *out) {
    static const char *const keys[] = {"speed", "acceleration", "braking", "headway",
                                       "gap",   "length",       "sight",   NULL};
    double *const values[] = {&out->speed, &out->acceleration, &out->braking, &out->headway,
                              &out->gap,   &out->length,       &out->sight};
    if (!setting_is_record(entry, "vehicle", keys, self->found))
        return;
    if (!out->length)
        *out = (driver){.speed = 30,
                        .acceleration = 1.5,
                        .braking = 2,
                        .headway = 1.5,
                        .gap = 2,
                        .length = 4.5,
                        .sight = 200};
    for (size_t i = 0; i < count_of(values); i++)
        setting_number(setting_get(entry, keys[i]), keys[i], LEAST, MOST, values[i], self->found);
    road_graph *graph = &self->out->roads;
    graph->longest_vehicle = fmax(graph->longest_vehicle, out->length + out->gap);
}

void road_graph_free(road_graph *self) {
    vec_free(&self->junctions);
    vec_free(&self->lanes);
    map_free(&self->junctions_by_name);
    map_free(&self->lanes_by_name);
    spatial_free(&self->named_junctions);
}
