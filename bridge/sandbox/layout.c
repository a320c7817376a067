/* The top of `world:`, and its places. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/loader.h"

enum { USUAL_STEPS_PER_SECOND = 10, NAME_MOST_BYTES = 200 };

const char *load_name(loader *self, const setting *value, const char *noun) {
    const char *name = NULL;
    double number = 0;
    if (!setting_text(value, noun, &name, self->found))
        return NULL;
    if (strlen(name) > NAME_MOST_BYTES) {
        mistake_at(self->found, value->place, "this %s is too long; keep it within %d bytes", noun,
                   NAME_MOST_BYTES);
        return NULL;
    }
    if (!*name || *name == '?' || name[strcspn(name, " \t\r\n\"();&|~<")] ||
        setting_reads_as_number(value, &number))
        mistake_at(self->found, value->place,
                   "a rule could not write the %s '%s'; use a word such as old-well", noun, name);
    return arena_copy_string(&self->out->store, name);
}

void load_entries(loader *self, const char *key, entry_loader *load) {
    const setting *all = setting_get(self->def->world, key);
    uint32_t count = setting_is_map(all, key, self->found) ? all->count : 0;
    for (uint32_t i = 0; i < count; i++)
        load(self, all->keys[i], all->items[i]);
}

static place *add_place(loader *self, const char *name) {
    place *fresh = arena_new(&self->out->store, place, 1);
    fresh->name = name;
    vec_push(&self->out->places, fresh);
    return fresh;
}

place *load_place_named(loader *self, const char *name) {
    place *known = map_find_named(&self->places, name);
    if (!known) {
        known = add_place(self, name);
        map_add_named(&self->places, known);
    }
    return known;
}

static void check_standing_room(loader *self, const setting *value, vector3 at) {
    const terrain *land = &self->out->land;
    if (self->ground_failed)
        return;
    if (!terrain_contains(land, at))
        mistake_at(self->found, value->place,
                   "[%g, %g] is outside the world; keep x from 0 to %u and y from 0 to %u", at.x,
                   at.y, land->width - 1, land->height - 1);
    else if (!terrain_is_free(land, at))
        mistake_at(self->found, value->place,
                   "nobody can stand at [%g, %g]; choose a free cell, counting columns and rows "
                   "from 0",
                   at.x, at.y);
}

static vector3 load_point(loader *self, const setting *value, const char *name) {
    vector3 at = {0, 0, 0};
    if (value->type != SETTING_LIST || value->count != 2) {
        mistake_at(self->found, value->place, "'%s' is not a point; write [x, y]", name);
        return at;
    }
    double extent = TERRAIN_EXTENT;
    bool has_x = setting_number(value->items[0], "x", -extent, extent, &at.x, self->found);
    bool has_y = setting_number(value->items[1], "y", -extent, extent, &at.y, self->found);
    if (has_x && has_y)
        check_standing_room(self, value, at);
    return at;
}

void load_area(loader *self, const setting *value, const char *name, const place **out) {
    if (!value)
        return;
    if (value->type != SETTING_SCALAR) {
        vector3 at = load_point(self, value, name);
        place *bare = add_place(self, NULL);
        vec_push(&bare->points, at);
        *out = bare;
        return;
    }
    const place *known = map_find_named(&self->places, value->text);
    if (known || strcmp(value->text, ANYWHERE) == 0) {
        *out = known;
        return;
    }
    suggestion nearest = {.wanted = value->text};
    suggestion_offer_all(&nearest, &self->places);
    suggestion_offer(&nearest, ANYWHERE);
    mistake_at(self->found, value->place, "unknown place '%.60s'; %s", value->text,
               suggestion_advice(&nearest, "name it in 'places' or the legend, or write [x, y]"));
}

static void find_middle(place *self) {
    vector3 mean = {0, 0, 0};
    vec_each (point, &self->points) {
        mean.x += point->x / self->points.count;
        mean.y += point->y / self->points.count;
    }
    double least = INFINITY;
    vec_each (point, &self->points) {
        if (ground_distance_squared(*point, mean) < least) {
            least = ground_distance_squared(*point, mean);
            self->middle = *point;
        }
    }
}

static void load_place(loader *self, const setting *key, const setting *entry) {
    const char *name = load_name(self, key, "place");
    vector3 at = load_point(self, entry, name ? name : "place");
    if (!name)
        return;
    if (map_find_named(&self->places, name))
        mistake_at(self->found, key->place,
                   "there is already a place '%s'; remove or rename one of them", name);
    place *named = load_place_named(self, name);
    vec_push(&named->points, at);
}

static void load_places(loader *self) {
    load_entries(self, "places", load_place);
    vec_each (each, &self->out->places)
        find_middle(*each);
    vec_each (each, &self->out->doors)
        find_middle(&(*each)->area);
}

static void load_pace(loader *self) {
    const setting *world = self->def->world;
    double rate = USUAL_STEPS_PER_SECOND;
    setting_number(setting_get(world, "rate"), "rate", 0.01, 1000, &rate, self->found);
    self->out->period = game_time_after(0, 1 / rate);
    self->out->tracking = 1;
    setting_number(setting_get(world, "tracking"), "tracking", 0, TERRAIN_EXTENT,
                   &self->out->tracking, self->found);
}

static uint64_t fingerprint_of(const setting *value) {
    uint64_t hash = hash_mix(hash_string(value->text), value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->type == SETTING_MAP)
            hash = hash_mix(hash, hash_string(value->keys[i]->text));
        hash = hash_mix(hash, fingerprint_of(value->items[i]));
    }
    return hash;
}

void layout_load(layout *out, const sandbox_def *def, mistakes *found) {
    static const char *const keys[] = {"map",     "legend", "materials", "size",     "places",
                                       "objects", "kinds",  "defaults",  "tracking", "rate",
                                       "roads",   "skills", "observers", "mishaps",  NULL};
    loader self = {.out = out, .def = def, .found = found};
    setting_is_record(def->world, "world", keys, found);
    out->fingerprint = def->world ? fingerprint_of(def->world) : 0;
    load_pace(&self);
    load_object_names(&self);
    load_ground(&self);
    load_places(&self);
    load_objects(&self);
    load_roads(&self);
    load_physiques(&self);
    load_stand_ins(&self);
    load_detail(&self);
    out->places_by_name = self.places;
    map_free(&self.objects);
    map_free(&self.object_kinds);
}

void layout_free(layout *self) {
    vec_each (each, &self->places)
        vec_free(&(*each)->points);
    vec_each (each, &self->objects)
        vec_free(&(*each)->on_map);
    vec_each (each, &self->doors)
        vec_free(&(*each)->area.points);
    vec_free(&self->doors);
    map_free(&self->doors_by_name);
    vec_free(&self->places);
    map_free(&self->places_by_name);
    vec_free(&self->onlookers);
    vec_free(&self->mishaps);
    map_free(&self->mishaps_by_action);
    vec_free(&self->objects);
    road_graph_free(&self->roads);
    map_free(&self->physiques);
    vec_free(&self->stand_ins);
    map_free(&self->stand_ins_by_name);
    terrain_free(&self->land);
    arena_free(&self->store);
}

bool kind_set_has(const kind_set *set, const char *kind) {
    for (uint32_t i = 0; i < set->count; i++)
        if (strcmp(set->names[i], kind) == 0)
            return true;
    return set->has_all;
}

vector3 layout_draw_spot(const layout *self, const place *area, random_stream *dice) {
    if (area)
        return area->points.items[random_below(dice, area->points.count)];
    return self->land.width ? terrain_draw_cell(&self->land, dice) : (vector3){0, 0, 0};
}
