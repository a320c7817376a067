/* `observers:` and `mishaps:`. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/loader.h"

#define FASTEST 1e9

/* Unlike an NPC, an observer may be over a wall or off the map. */
static vector3 load_viewpoint(loader *self, const setting *value) {
    const place *area = NULL;
    vector3 at = {0};
    if (value->type == SETTING_SCALAR && strcmp(value->text, ANYWHERE) != 0) {
        load_area(self, value, "point", &area);
        return area ? area->middle : at;
    }
    if (value->type != SETTING_LIST || value->count != 2) {
        mistake_at(self->found, value->place, "this is not a point; write [x, y] or a place");
        return at;
    }
    setting_number(value->items[0], "x", -TERRAIN_EXTENT, TERRAIN_EXTENT, &at.x, self->found);
    setting_number(value->items[1], "y", -TERRAIN_EXTENT, TERRAIN_EXTENT, &at.y, self->found);
    return at;
}

static void load_ranges(loader *self, const setting *entry, onlooker *out) {
    const char *advice = "write the distances for levels 1 and 2, as in ranges: [40, 12]";
    const setting *ranges = setting_require(entry, "ranges", advice, self->found);
    if (!ranges)
        return;
    if (ranges->type != SETTING_LIST || ranges->count != FULL_DETAIL) {
        mistake_at(self->found, ranges->place, "'ranges' is not two numbers; %s", advice);
        return;
    }
    bool are_read = true;
    for (uint32_t i = 0; i < FULL_DETAIL; i++)
        are_read &=
            setting_number(ranges->items[i], "range", 0, INFINITY, &out->ranges[i], self->found);
    if (are_read && out->ranges[0] < out->ranges[1])
        mistake_at(self->found, ranges->place, "the wider range comes first; write [%g, %g]",
                   out->ranges[1], out->ranges[0]);
}

static void load_path(loader *self, const setting *at, const setting *path, onlooker *out) {
    out->path_count = at ? 1 : setting_is_list(path, "path", self->found) ? path->count : 0;
    vector3 *points = arena_new(&self->out->store, vector3, out->path_count + 1);
    for (uint32_t i = 0; i < out->path_count; i++)
        points[i] = load_viewpoint(self, at ? at : path->items[i]);
    out->path = points;
    if (!out->path_count && (path->type == SETTING_LIST || path->type == SETTING_EMPTY))
        mistake_at(self->found, path->place, "this path is empty; list its points");
}

/* KIND or KIND-N. An NPC may be spawned later, so no more can be checked. */
static void check_bearer(loader *self, const setting *npc) {
    suggestion nearest = {.wanted = npc->text};
    for (uint32_t i = 0; i < self->def->kind_count; i++) {
        const char *kind = self->def->kinds[i];
        size_t length = strlen(kind);
        if (strncmp(npc->text, kind, length) == 0 &&
            (!npc->text[length] || npc->text[length] == '-'))
            return;
        suggestion_offer(&nearest, kind);
    }
    mistake_at(self->found, npc->place, "there is no NPC '%.60s'; %s", npc->text,
               suggestion_advice(&nearest, "name one of those under npcs:"));
}

static void load_onlooker(loader *self, const setting *name, const setting *entry) {
    static const char *const keys[] = {"ranges", "at",    "npc",  "path",
                                       "speed",  "pause", "loop", NULL};
    onlooker made = {load_name(self, name, "observer"), .speed = 2};
    const setting *at = setting_get(entry, "at"), *npc = setting_get(entry, "npc"),
                  *path = setting_get(entry, "path");
    if (!setting_is_record(entry, name->text, keys, self->found))
        return;
    load_ranges(self, entry, &made);
    setting_number(setting_get(entry, "speed"), "speed", 1e-6, FASTEST, &made.speed, self->found);
    setting_number(setting_get(entry, "pause"), "pause", 0, FASTEST, &made.pause, self->found);
    setting_flag(setting_get(entry, "loop"), "loop", &made.loops, self->found);
    if (!!at + !!npc + !!path != 1)
        mistake_at(self->found, name->place,
                   "observer '%.60s' needs to be in one place; give it one of at, path and npc",
                   name->text);
    else if (!npc)
        load_path(self, at, path, &made);
    else if ((made.npc = load_name(self, npc, "NPC")))
        check_bearer(self, npc);
    vec_push(&self->out->onlookers, made);
}

static void load_mishap(loader *self, const setting *name, const setting *entry) {
    static const char *const keys[] = {"fails", "reason", "overruns", NULL};
    mishap *made = arena_new(&self->out->store, mishap, 1);
    made->action = load_name(self, name, "action");
    made->place = name->place;
    if (!setting_is_record(entry, name->text, keys, self->found) || !made->action)
        return;
    const char *reason = load_name(self, setting_get(entry, "reason"), "reason");
    made->reason = reason ? reason : "failed";
    setting_number(setting_get(entry, "fails"), "fails", 0, 1, &made->fails, self->found);
    setting_number(setting_get(entry, "overruns"), "overruns", 0, 1, &made->overruns, self->found);
    if (made->fails + made->overruns > 1)
        mistake_at(self->found, entry->place,
                   "these chances come to more than 1; lower 'fails' or 'overruns'");
    vec_push(&self->out->mishaps, made);
    map_add_named(&self->out->mishaps_by_action, made);
}

void load_detail(loader *self) {
    load_entries(self, "observers", load_onlooker);
    load_entries(self, "mishaps", load_mishap);
}
