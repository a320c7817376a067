/* The ground: materials, the legend, and the text map or the size. */
#include <string.h>

#include "bridge/sandbox/loader.h"
#include "runtime/base/utf8.h"

enum { GLYPH_MOST_BYTES = 31 };

typedef struct {
    const char *name;
    uint8_t stops;
} material;

/* What a character of the map stands for. */
typedef struct {
    const char *glyph;
    uint8_t stops;
    object_type *object;
    place *named;
    door *way;
    const setting *key; /* NULL if the author did not write it */
} meaning;

typedef struct {
    size_t start, end; /* in bytes, without the blanks at its end */
} map_row;

typedef struct {
    loader *load;
    arena store;
    map materials, legend;
    VEC(meaning *) meanings;
    VEC(map_row) rows;
    const setting *drawing;
} map_reader;

static const struct {
    const char *name, *glyphs;
    uint8_t stops;
} built_in[] = {
    {"floor", ". ", 0},
    {"wall", "#", STOPS_ALL},
    {"glass", "=", STOPS_WALK | STOPS_SOUND},
    {"hedge", "%", STOPS_WALK | STOPS_SIGHT},
    {"water", "~", STOPS_WALK},
};

/* Whether a combining accent (U+0300 to U+036F) or a variation selector (U+FE00 to U+FE0F) begins
 * here: either is drawn as part of the character before it. */
static bool is_mark(const unsigned char *bytes) {
    return bytes[0] == 0xcc || (bytes[0] == 0xcd && bytes[1] < 0xb0) ||
           (bytes[0] == 0xef && bytes[1] == 0xb8 && bytes[2] < 0x90);
}

/* How many bytes make the first character of a string that is not empty. */
static size_t glyph_length(const char *string) {
    const unsigned char *bytes = (const unsigned char *)string;
    size_t length = 1;
    while (length < GLYPH_MOST_BYTES && (utf8_continues(string[length]) || is_mark(bytes + length)))
        length++;
    return length;
}

static void define_material(map_reader *self, const char *name, uint8_t stops) {
    material *known = map_find_named(&self->materials, name);
    if (!known) {
        known = arena_new(&self->store, material, 1);
        known->name = name;
        map_add_named(&self->materials, known);
    }
    known->stops = stops;
}

static uint8_t read_stops(const setting *entry, const char *name, mistakes *found) {
    static const char *const keys[] = {"stops", NULL};
    static const char *const senses[] = {"walk", "sight", "sound", NULL}; /* as the STOPS bits */
    setting_is_record(entry, name, keys, found);
    const setting *stops = setting_get(entry, "stops");
    uint32_t count = setting_is_list(stops, "stops", found) ? stops->count : 0;
    uint8_t bits = 0;
    for (uint32_t i = 0, sense = 0; i < count; i++)
        if (setting_choice(stops->items[i], "thing to stop", senses, &sense, found))
            bits |= 1U << sense;
    return bits;
}

static void read_materials(map_reader *self) {
    mistakes *found = self->load->found;
    for (size_t i = 0; i < count_of(built_in); i++)
        define_material(self, built_in[i].name, built_in[i].stops);
    const setting *own = setting_get(self->load->def->world, "materials");
    uint32_t count = setting_is_map(own, "materials", found) ? own->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = own->keys[i]->text;
        define_material(self, name, read_stops(own->items[i], name, found));
    }
}

/* Adds it, or clears what it meant before. */
static meaning *define_glyph(map_reader *self, const char *chars, size_t length) {
    const char *glyph = arena_string(&self->store, chars, length);
    meaning *known = map_find_named(&self->legend, glyph);
    if (known) {
        *known = (meaning){.glyph = glyph};
        return known;
    }
    known = arena_new(&self->store, meaning, 1);
    known->glyph = glyph;
    map_add_named(&self->legend, known);
    vec_push(&self->meanings, known);
    return known;
}

/* Reads the name of a material or an object. Either table may be NULL, to rule that out. */
static void read_filling(const setting *value, const map *materials, const map *objects,
                         meaning *out, mistakes *found) {
    const char *noun = !objects ? "material" : materials ? "material or object" : "object";
    const char *name = NULL;
    if (!setting_text(value, noun, &name, found))
        return;
    const material *stuff = materials ? map_find_named(materials, name) : NULL;
    object_type *object = objects ? map_find_named(objects, name) : NULL;
    if (stuff && object) {
        mistake_at(found, value->place,
                   "'%s' is both a material and an object; write {material: %s} or {object: %s}",
                   name, name, name);
    } else if (stuff) {
        out->stops = stuff->stops;
    } else if (object) {
        out->object = object;
        object->is_in_legend = true;
    } else {
        suggestion nearest = {.wanted = name};
        if (materials)
            suggestion_offer_all(&nearest, materials);
        if (objects)
            suggestion_offer_all(&nearest, objects);
        const char *advice = materials && objects
                                 ? "add it to 'materials' or 'objects', or write {place: NAME}"
                             : materials ? "add it to 'materials'"
                                         : "add it to 'objects'";
        mistake_at(found, value->place, "unknown %s '%.60s'; %s", noun, name,
                   suggestion_advice(&nearest, advice));
    }
}

/* Its cells count as floor until the regions have been found. */
static void read_door(loader *load, const setting *entry, meaning *out) {
    const char *name = load_name(load, setting_get(entry, "door"), "door");
    if (!name)
        return;
    door *way = out->way = arena_new(&load->out->store, door, 1);
    way->area.name = name;
    way->stops = setting_get(entry, "material") ? out->stops : STOPS_ALL;
    out->stops = 0;
    setting_flag(setting_get(entry, "closed"), "closed", &way->starts_closed, load->found);
    if (map_find_named(&load->out->doors_by_name, name) || map_find_named(&load->objects, name))
        mistake_at(load->found, entry->place,
                   "there is already a door or an object '%s'; rename one of them", name);
    if (!(way->stops & STOPS_WALK))
        mistake_at(load->found, entry->place,
                   "closing '%s' would stop nobody; use a material that stops walking", name);
    if (out->object || out->named)
        mistake_at(load->found, entry->place,
                   "'%s' could not close on an object or a place; put that beside it", name);
    vec_push(&load->out->doors, way);
    map_add_named(&load->out->doors_by_name, way);
}

static void read_meaning(map_reader *self, const setting *entry, meaning *out) {
    static const char *const keys[] = {"material", "object", "place", "door", "closed", NULL};
    loader *load = self->load;
    if (entry->type == SETTING_SCALAR) {
        read_filling(entry, &self->materials, &load->objects, out, load->found);
        return;
    }
    setting_is_record(entry, out->glyph, keys, load->found);
    read_filling(setting_get(entry, "material"), &self->materials, NULL, out, load->found);
    read_filling(setting_get(entry, "object"), NULL, &load->objects, out, load->found);
    const char *name = load_name(load, setting_get(entry, "place"), "place");
    if (name)
        out->named = load_place_named(load, name);
    read_door(load, entry, out);
    if (setting_get(entry, "closed") && !setting_get(entry, "door"))
        mistake_at(load->found, entry->place, "only a door can be closed; add door: NAME");
    if ((out->object || out->named) && out->stops & STOPS_WALK)
        mistake_at(load->found, entry->place,
                   "nobody could walk to what '%s' puts on the map; use a material that does not "
                   "stop walking",
                   out->glyph);
}

static void read_legend(map_reader *self) {
    mistakes *found = self->load->found;
    for (size_t i = 0; i < count_of(built_in); i++) {
        const material *stuff = map_find_named(&self->materials, built_in[i].name);
        for (const char *glyph = built_in[i].glyphs; *glyph; glyph++)
            define_glyph(self, glyph, 1)->stops = stuff->stops;
    }
    const setting *own = setting_get(self->load->def->world, "legend");
    uint32_t count = setting_is_map(own, "legend", found) ? own->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const setting *key = own->keys[i];
        if (!*key->text || key->text[glyph_length(key->text)])
            mistake_at(found, key->place,
                       "'%.60s' is not one character; write one, in quotes, such as \"#\"",
                       key->text);
        meaning *entry = define_glyph(self, key->text, strlen(key->text));
        entry->key = key;
        read_meaning(self, own->items[i], entry);
    }
}

/* Leaves out blank lines before the first row and after the last. Returns the greatest width. */
static size_t split_rows(map_reader *self) {
    const char *chars = self->drawing->text;
    size_t widest = 0;
    for (size_t start = 0; chars[start];) {
        size_t line_end = start + strcspn(chars + start, "\n");
        map_row row = {start, line_end};
        while (row.end > start && strchr(" \t\r", chars[row.end - 1]))
            row.end--;
        size_t width = 0;
        for (size_t at = start; at < row.end; at += glyph_length(chars + at))
            width++;
        widest = width > widest ? width : widest;
        if (widest)
            vec_push(&self->rows, row);
        start = line_end + (chars[line_end] != '\0');
    }
    while (self->rows.count && vec_last(&self->rows).start == vec_last(&self->rows).end)
        self->rows.count--;
    return widest;
}

/* An unknown character is reported once, and is floor from then on. */
static const meaning *meaning_at(map_reader *self, size_t offset, size_t length) {
    char glyph[GLYPH_MOST_BYTES + 1];
    memcpy(glyph, self->drawing->text + offset, length);
    glyph[length] = '\0';
    const meaning *known = map_find_named(&self->legend, glyph);
    if (known)
        return known;
    source_place where = setting_place_at(self->drawing, offset);
    if (*glyph == '\t')
        mistake_at(self->load->found, where, "a tab has no width on the map; use spaces or '.'");
    else
        mistake_at(self->load->found, where,
                   "the legend has no '%s'; add it, as in legend: {\"%s\": wall}", glyph, glyph);
    return define_glyph(self, glyph, length);
}

static void read_row(map_reader *self, uint32_t row) {
    terrain *land = &self->load->out->land;
    const meaning *blank = map_find_named(&self->legend, " ");
    size_t at = self->rows.items[row].start;
    for (uint32_t column = 0; column < land->width; column++) {
        const meaning *cell = blank;
        if (at < self->rows.items[row].end) {
            size_t length = glyph_length(self->drawing->text + at);
            cell = meaning_at(self, at, length);
            at += length;
        }
        terrain_set(land, column, row, cell->stops);
        if (cell->object)
            vec_push(&cell->object->on_map, (vector3){column, row, 0});
        if (cell->named)
            vec_push(&cell->named->points, (vector3){column, row, 0});
        if (cell->way) {
            vec_push(&cell->way->area.points, (vector3){column, row, 0});
            vec_push(&land->gates, terrain_cell_at(land, (vector3){column, row, 0}));
        }
    }
}

/* What is wrong with the shape of the map as a whole, or NULL. */
static const char *misshapen(const map_reader *self, size_t width) {
    if (self->drawing->type != SETTING_SCALAR || !width)
        return "'map' has no rows; write 'map: |' and then the rows, indented, one to a line";
    const map_row *first = self->rows.items;
    if (setting_place_at(self->drawing, first->start).line !=
        setting_place_at(self->drawing, first->end - 1).line)
        return "YAML has joined the map's rows into one; write 'map: |' before them";
    const char *ending = strrchr(self->drawing->text, '.');
    if (ending && (strcmp(ending, ".txt") == 0 || strcmp(ending, ".map") == 0))
        return "a map is not read from a file; write 'map: |' and then its rows, indented";
    if (width * self->rows.count > TERRAIN_MOST_CELLS)
        return "the map is too large; keep it within 16,777,216 cells, such as 4096 by 4096";
    return NULL;
}

static bool read_map(map_reader *self) {
    terrain *land = &self->load->out->land;
    size_t width = split_rows(self);
    const char *fault = misshapen(self, width);
    if (!fault) {
        terrain_start_map(land, (uint32_t)width, self->rows.count);
        for (uint32_t row = 0; row < land->height; row++)
            read_row(self, row);
        terrain_find_regions(land);
        if (land->gates.count)
            terrain_fit_gates(land);
        if (!land->mainland.count)
            fault = "the map has nowhere to stand; draw floor with '.'";
    }
    if (fault)
        mistake_at(self->load->found, self->drawing->place, "%s", fault);
    return !fault;
}

static void check_places_are_drawn(const map_reader *self) {
    for (uint32_t i = 0; i < self->meanings.count; i++) {
        const meaning *entry = self->meanings.items[i];
        if (entry->named && !entry->named->points.count)
            mistake_at(self->load->found, entry->key->place,
                       "the place '%s' is nowhere; put '%s' on the map", entry->named->name,
                       entry->glyph);
        if (entry->way && !entry->way->area.points.count)
            mistake_at(self->load->found, entry->key->place,
                       "the door '%s' is nowhere; put '%s' on the map", entry->way->area.name,
                       entry->glyph);
    }
}

static bool read_size(loader *load, const setting *size) {
    terrain *land = &load->out->land;
    if (size->type != SETTING_LIST || size->count != 2) {
        mistake_at(load->found, size->place, "'size' is not a pair; write [width, height]");
        return false;
    }
    uint32_t most = (uint32_t)TERRAIN_EXTENT;
    bool has_width = setting_whole(size->items[0], "width", 1, most, &land->width, load->found);
    bool has_height = setting_whole(size->items[1], "height", 1, most, &land->height, load->found);
    return has_width && has_height;
}

void load_ground(loader *self) {
    map_reader reader = {.load = self, .drawing = setting_get(self->def->world, "map")};
    const setting *size = setting_get(self->def->world, "size");
    read_materials(&reader);
    read_legend(&reader);
    if (reader.drawing && size)
        mistake_at(self->found, size->place, "the map already gives the size; remove 'size'");
    if (reader.drawing)
        self->ground_failed = !read_map(&reader);
    else if (size)
        self->ground_failed = !read_size(self, size);
    if (!self->ground_failed)
        check_places_are_drawn(&reader);
    map_free(&reader.materials);
    map_free(&reader.legend);
    vec_free(&reader.meanings);
    vec_free(&reader.rows);
    arena_free(&reader.store);
}
