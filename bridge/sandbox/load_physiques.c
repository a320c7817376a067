/* What is under `defaults:` and `kinds:`. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/loader.h"

/* So that every body fits through a gap of one cell. */
#define WIDEST_RADIUS 0.45

enum { MOST_NOTICED = 100000, MOST_CAPACITY = 100000 };

static void load_length(loader *self, const setting *value, const char *name, double *out) {
    setting_number(value, name, 0, TERRAIN_EXTENT, out, self->found);
}

static void load_limit(loader *self, const setting *sense, const char *name, uint32_t *out) {
    setting_whole(setting_get(sense, name), name, 0, MOST_NOTICED, out, self->found);
}

/* A sense is its range alone, or a map that may hold the range. */
static void load_range(loader *self, const setting *sense, const char *name,
                       const char *const *keys, double *out) {
    if (sense && sense->type == SETTING_SCALAR)
        load_length(self, sense, name, out);
    else if (setting_is_record(sense, name, keys, self->found))
        load_length(self, setting_get(sense, "range"), "range", out);
}

/* A hair wide, so that rounding never hides what lies on the very edge of the cone. */
static double cone_cosine(double angle) {
    return cos(angle / 2 * RADIANS_PER_DEGREE) - 1e-9;
}

static void load_senses(loader *self, const setting *entry, physique *out) {
    static const char *const sight_keys[] = {"range", "angle", "objects", "npcs", NULL};
    static const char *const hearing_keys[] = {"range", "sounds", NULL};
    const setting *sight = setting_get(entry, "sight");
    const setting *hearing = setting_get(entry, "hearing");
    double angle = 0;
    load_range(self, sight, "sight", sight_keys, &out->sight);
    if (setting_number(setting_get(sight, "angle"), "angle", 0, 360, &angle, self->found))
        out->cone_cosine = cone_cosine(angle);
    load_limit(self, sight, "objects", &out->most_objects);
    load_limit(self, sight, "npcs", &out->most_npcs);
    load_range(self, hearing, "hearing", hearing_keys, &out->hearing);
    load_limit(self, hearing, "sounds", &out->most_sounds);
}

static void load_physique(loader *self, const setting *entry, const char *name, physique *out) {
    static const char *const keys[] = {"start",  "heading", "speed",    "reach",
                                       "sight",  "hearing", "capacity", "appraises",
                                       "radius", "vehicle", NULL};
    if (!setting_is_record(entry, name, keys, self->found))
        return;
    load_area(self, setting_get(entry, "start"), "start", &out->start);
    setting_number(setting_get(entry, "heading"), "heading", -360, 360, &out->heading, self->found);
    load_length(self, setting_get(entry, "speed"), "speed", &out->speed);
    load_length(self, setting_get(entry, "reach"), "reach", &out->reach);
    setting_number(setting_get(entry, "radius"), "radius", 0, WIDEST_RADIUS, &out->radius,
                   self->found);
    setting_whole(setting_get(entry, "capacity"), "capacity", 0, MOST_CAPACITY, &out->capacity,
                  self->found);
    load_kind_set(self, setting_get(entry, "appraises"), "appraises", &out->appraises);
    load_senses(self, entry, out);
    load_vehicle(self, setting_get(entry, "vehicle"), &out->vehicle);
}

static void check_kind(loader *self, const setting *key) {
    suggestion nearest = {.wanted = key->text};
    for (uint32_t i = 0; i < self->def->kind_count; i++) {
        if (strcmp(self->def->kinds[i], key->text) == 0)
            return;
        suggestion_offer(&nearest, self->def->kinds[i]);
    }
    mistake_at(self->found, key->place, "unknown kind of NPC '%.60s'; %s", key->text,
               suggestion_advice(&nearest, "add it to 'npcs'"));
}

static void load_kind(loader *self, const setting *key, const setting *entry) {
    layout *out = self->out;
    physique *own = arena_copy(&out->store, &out->usual, sizeof out->usual);
    own->name = arena_copy_string(&self->out->store, key->text);
    check_kind(self, key);
    load_physique(self, entry, own->name, own);
    map_add_named(&out->physiques, own);
}

void load_physiques(loader *self) {
    layout *out = self->out;
    out->usual = (physique){.speed = 2,
                            .reach = 1.5,
                            .sight = 10,
                            .cone_cosine = cone_cosine(120),
                            .hearing = 10,
                            .capacity = 1,
                            .most_objects = 32,
                            .most_npcs = 4,
                            .most_sounds = 8,
                            .appraises = {.has_all = true}};
    load_physique(self, setting_get(self->def->world, "defaults"), "defaults", &out->usual);
    load_entries(self, "kinds", load_kind);
}
