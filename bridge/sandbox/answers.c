/* The sandbox as a tool sees it. */
#include <math.h>

#include "bridge/sandbox/doors.h"
#include "runtime/question.h"

enum { MOST_WALKERS_WITH_PATHS = 500 };

/* Row after row, as pairs: what the cells stop, and how many of them follow one another. */
static void put_cells(const terrain *land, record_writer *out) {
    uint32_t run = 0;
    uint8_t stops = 0;
    record_open_list(out, "cells");
    for (uint32_t row = 0; land->stops && row < land->height; row++) {
        for (uint32_t column = 0; column < land->width; column++, run++) {
            uint8_t here = land->stops[terrain_cell_at(land, (vector3){column, row, 0})];
            if (here == stops)
                continue;
            record_put_integer(out, NULL, stops);
            record_put_integer(out, NULL, run);
            stops = here;
            run = 0;
        }
    }
    record_put_integer(out, NULL, stops);
    record_put_integer(out, NULL, run);
    record_close(out);
}

static void put_sight(const physique *build, const char *kind, record_writer *out) {
    record_open(out, NULL, "sight");
    answer_text(out, "kind", kind);
    record_put_real(out, "radius", build->radius);
    record_put_real(out, "range", build->sight);
    record_put_real(out, "angle",
                    round(2 * acos(fmax(build->cone_cosine, -1)) / RADIANS_PER_DEGREE));
    record_close(out);
}

/* Each is (lane ROAD "" X Y END-X END-Y WIDTH). */
static void put_lanes(const road_graph *roads, record_writer *out) {
    record_open_list(out, "lanes");
    vec_each (each, &roads->lanes) {
        const lane *way = *each;
        mark_open(out, "lane", way->road, "", way->start.x, way->start.y);
        mark_add(out, way->end.x);
        mark_add(out, way->end.y);
        mark_add(out, way->width);
        record_close(out);
    }
    record_close(out);
}

static void put_terrain(const layout *plan, record_writer *out) {
    const physique *build;
    record_open(out, "terrain", "terrain");
    record_put_integer(out, "width", plan->land.width);
    record_put_integer(out, "height", plan->land.height);
    put_cells(&plan->land, out);
    put_lanes(&plan->roads, out);
    record_open_list(out, "places");
    vec_each (each, &plan->places) {
        if (!(*each)->name)
            continue;
        mark_open(out, "place", (*each)->name, "", (*each)->middle.x, (*each)->middle.y);
        record_close(out);
    }
    record_close(out);
    record_open_list(out, "sights");
    put_sight(&plan->usual, NULL, out);
    map_each (build, &plan->physiques)
        put_sight(build, build->name, out);
    record_close(out);
    record_close(out);
}

static void put_script(const pawn *actor, record_writer *out) {
    const char *stage = NULL;
    const char *script = body_script(actor->body, &stage);
    if (script)
        record_put_text(out, NULL, script);
    if (stage)
        record_put_text(out, NULL, stage);
}

/* (npc NAME KIND X Y HEADING LOAD X Y...), which ends with the points of its path, or else with
 * its script and stage. */
static void put_pawn(const pawn *actor, bool has_path, record_writer *out) {
    const route *ahead = &actor->legs.route;
    mark_open(out, "npc", actor->figure.name, body_kind(actor->body), actor->at.x, actor->at.y);
    mark_add(out, actor->heading);
    mark_add(out, actor->load.count);
    for (uint32_t at = has_path && actor->legs.is_planned ? ahead->count : 0; at--;) {
        mark_add(out, ahead->items[at].x);
        mark_add(out, ahead->items[at].y);
    }
    if (has_path)
        put_script(actor, out);
    record_close(out);
}

/* (object NAME KIND X Y VALUE), or depot. */
static void put_thing(const thing *item, record_writer *out) {
    mark_open(out, item->type->is_depot ? "depot" : "object", item->figure.name, item->type->kind,
              item->at.x, item->at.y);
    mark_add(out, item->value);
    record_close(out);
}

/* (door NAME STATE X Y STOPS X Y...), which ends with its cells. */
static void put_door(const sandbox *self, const door *way, record_writer *out) {
    bool is_open = door_is_open(self, way);
    mark_open(out, "door", way->area.name, is_open ? "open" : "closed", way->area.middle.x,
              way->area.middle.y);
    mark_add(out, is_open ? 0 : way->stops);
    vec_each (point, &way->area.points) {
        mark_add(out, point->x);
        mark_add(out, point->y);
    }
    record_close(out);
}

static void put_things(const sandbox *self, record_writer *out) {
    record_open_list(out, "things");
    vec_each (way, &self->plan.doors)
        put_door(self, *way, out);
    for (uint32_t i = 0; i < self->things_by_id.count; i++)
        if (thing_is_on_ground(&self->things[i]))
            put_thing(&self->things[i], out);
    record_close(out);
}

static void put_pawns(const sandbox *self, const char *chosen, record_writer *out) {
    bool are_few = self->walkers.count <= MOST_WALKERS_WITH_PATHS;
    const pawn *favourite = world_find_pawn(self, chosen);
    record_open_list(out, "npcs");
    vec_each (actor, &self->pawns)
        if ((*actor)->body)
            put_pawn(*actor, are_few || *actor == favourite, out);
    if (self->link)
        engine_mark_observers(self->link, out);
    record_close(out);
}

void sandbox_answer(const sandbox *self, const term *question, record_writer *out) {
    if (question_is_scene(question, "terrain"))
        put_terrain(&self->plan, out);
    else if (question_is_scene(question, "things"))
        put_things(self, out);
    else if (question_is_scene(question, "npcs"))
        put_pawns(self, question_text(question, "npc"), out);
}
