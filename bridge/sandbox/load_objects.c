/* What is under `objects:`. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/loader.h"

enum { MOST_OBJECTS = 10000000 };

#define MOST_VALUE 1e15

/* NULL unless it is a map, which load_object_names reports. */
static const setting *objects_of(const loader *self) {
    const setting *objects = setting_get(self->def->world, "objects");
    return objects && objects->type == SETTING_MAP ? objects : NULL;
}

void load_object_names(loader *self) {
    setting_is_map(setting_get(self->def->world, "objects"), "objects", self->found);
    const setting *objects = objects_of(self);
    for (uint32_t i = 0; objects && i < objects->count; i++) {
        object_type *type = arena_new(&self->out->store, object_type, 1);
        const char *name = load_name(self, objects->keys[i], "object");
        const char *kind = load_name(self, setting_get(objects->items[i], "kind"), "kind");
        type->name = name ? name : "";
        type->kind = kind ? kind : type->name;
        vec_push(&self->out->objects, type);
        map_add_named(&self->objects, type);
        const char **first = map_find_named(&self->object_kinds, type->kind);
        type->kind_number =
            first ? container_of(first, object_type, kind)->kind_number : self->object_kinds.count;
        if (!first)
            map_add_named(&self->object_kinds, (void *)&type->kind);
    }
}

static void add_kind(loader *self, const setting *value, const char *name, kind_set *out) {
    const char *kind = NULL;
    if (!setting_text(value, name, &kind, self->found))
        return;
    const char *const *known = map_find_named(&self->object_kinds, kind);
    if (known) {
        out->names[out->count++] = *known;
        return;
    }
    suggestion nearest = {.wanted = kind};
    suggestion_offer_all(&nearest, &self->object_kinds);
    mistake_at(self->found, value->place, "no object is of the kind '%.60s'; %s", kind,
               suggestion_advice(&nearest, "write all, none, or a list of kinds from 'objects'"));
}

void load_kind_set(loader *self, const setting *value, const char *name, kind_set *out) {
    if (!value)
        return;
    *out = (kind_set){.has_all = strcmp(value->text, "all") == 0};
    if (out->has_all || strcmp(value->text, "none") == 0)
        return;
    out->names = arena_new(&self->out->store, const char *, value->count + 1);
    if (value->type == SETTING_SCALAR)
        add_kind(self, value, name, out);
    else if (setting_is_list(value, name, self->found))
        for (uint32_t i = 0; i < value->count; i++)
            add_kind(self, value->items[i], name, out);
}

static bool is_written_whole(const setting *number) {
    return !strpbrk(number->text, ".eE");
}

static void load_value(loader *self, const setting *value, object_type *type) {
    type->least = type->most = 1;
    type->is_whole_value = true;
    if (!value)
        return;
    bool is_range = value->type == SETTING_LIST && value->count == 2;
    const setting *low = is_range ? value->items[0] : value;
    const setting *high = is_range ? value->items[1] : value;
    bool has_low = setting_number(low, "value", -MOST_VALUE, MOST_VALUE, &type->least, self->found);
    bool has_high =
        setting_number(high, "value", -MOST_VALUE, MOST_VALUE, &type->most, self->found);
    type->is_whole_value = is_written_whole(low) && is_written_whole(high);
    if (has_low && has_high && type->least > type->most)
        mistake_at(self->found, value->place, "this range runs backwards; write [%s, %s]",
                   high->text, low->text);
}

static void add_property_value(term_builder *out, const setting *value) {
    mistakes ignored = {0};
    double number = 0;
    bool flag = false;
    if (setting_reads_as_number(value, &number)) {
        if (is_written_whole(value) && fabs(number) <= MOST_VALUE)
            term_add_integer(out, (int64_t)number);
        else
            term_add_float(out, number);
    } else if (setting_flag(value, "", &flag, &ignored)) {
        term_add_symbol(out, flag ? "TRUE" : "FALSE");
    } else {
        bool is_text = value->quoted || strchr(value->text, ' ');
        term_add_text(out, is_text ? TERM_STRING : TERM_SYMBOL, value->text, strlen(value->text));
    }
    mistakes_free(&ignored);
}

static void load_properties(loader *self, const setting *properties, object_type *type) {
    if (!setting_is_map(properties, "properties", self->found))
        return;
    term_builder out = {0};
    term_open(&out, "properties");
    for (uint32_t i = 0; i < properties->count; i++) {
        const char *name = load_name(self, properties->keys[i], "property");
        const char *written = NULL;
        if (name && setting_text(properties->items[i], name, &written, self->found)) {
            term_key(&out, name);
            add_property_value(&out, properties->items[i]);
        }
    }
    term_close(&out);
    type->properties = term_builder_finish(&out, &self->out->store);
}

static void load_whereabouts(loader *self, const setting *key, const setting *entry,
                             object_type *type) {
    const setting *at = setting_get(entry, "at");
    const setting *count = setting_get(entry, "count");
    load_area(self, at, "at", &type->area);
    type->count = at || !type->is_in_legend;
    setting_whole(count, "count", 0, MOST_OBJECTS, &type->count, self->found);
    type->is_numbered = count || type->count + type->on_map.count > 1;
    bool is_scattered = type->count && (!at || strcmp(at->text, ANYWHERE) == 0);
    if (is_scattered && !self->out->land.width && !self->ground_failed)
        mistake_at(self->found, key->place,
                   "'%s' cannot be scattered over a world without edges; give it 'at', or give "
                   "the world a 'size' or a 'map'",
                   type->name);
}

static void load_object(loader *self, const setting *key, const setting *entry, object_type *type) {
    static const char *const keys[] = {"kind",    "at",      "count",      "value", "portable",
                                       "respawn", "accepts", "properties", NULL};
    mistakes *found = self->found;
    if (!setting_is_record(entry, type->name, keys, found))
        return;
    load_whereabouts(self, key, entry, type);
    load_value(self, setting_get(entry, "value"), type);
    load_properties(self, setting_get(entry, "properties"), type);
    type->respawn = -1;
    setting_number(setting_get(entry, "respawn"), "respawn", 0, 1e9, &type->respawn, found);
    const setting *accepts = setting_get(entry, "accepts");
    const setting *portable = setting_get(entry, "portable");
    load_kind_set(self, accepts, "accepts", &type->accepts);
    type->is_depot = accepts != NULL;
    type->is_portable = !type->is_depot;
    if (setting_flag(portable, "portable", &type->is_portable, found) && type->is_portable &&
        type->is_depot)
        mistake_at(found, portable->place,
                   "an object that accepts others cannot be carried; remove 'portable'");
}

/* The entry whose numbered objects include one with this id, or NULL. */
static const object_type *numbered_owner(const loader *self, const char *id) {
    const char *dash = strrchr(id, '-');
    if (!dash || dash[1] < '1' || dash[1] > '9')
        return NULL;
    char *end = NULL;
    unsigned long long number = strtoull(dash + 1, &end, 10);
    text stem = {0};
    text_add_bytes(&stem, id, (size_t)(dash - id));
    const object_type *owner = map_find_named(&self->objects, text_string(&stem));
    text_free(&stem);
    bool is_among = owner && owner->is_numbered && number <= owner->count + owner->on_map.count;
    return !*end && is_among ? owner : NULL;
}

static void check_id(loader *self, const setting *key, const object_type *type) {
    const object_type *owner = type->is_numbered ? NULL : numbered_owner(self, type->name);
    if (owner)
        mistake_at(self->found, key->place, "one of the '%s' objects is called '%s' too; rename it",
                   owner->name, type->name);
    for (uint32_t i = 0; i < self->def->kind_count; i++)
        if (strcmp(self->def->kinds[i], type->name) == 0)
            mistake_at(self->found, key->place,
                       "'%s' is also a kind of NPC, so their names would clash; rename one",
                       type->name);
}

void load_objects(loader *self) {
    const setting *objects = objects_of(self);
    if (!objects)
        return;
    uint64_t total = 0;
    for (uint32_t i = 0; i < objects->count; i++) {
        object_type *type = self->out->objects.items[i];
        load_object(self, objects->keys[i], objects->items[i], type);
        total += type->count + type->on_map.count;
    }
    for (uint32_t i = 0; i < objects->count; i++)
        check_id(self, objects->keys[i], self->out->objects.items[i]);
    if (total > MOST_OBJECTS)
        mistake_at(self->found, objects->place, "there are %llu objects; keep them within %d",
                   (unsigned long long)total, MOST_OBJECTS);
}
