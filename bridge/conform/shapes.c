#include "bridge/conform/shapes.h"

#include <math.h>
#include <string.h>

#include "runtime/base/utf8.h"
#include "runtime/json.h"

enum { MOST_SHOWN = 160 };

static bool is_plain(const term *value) {
    return !json_is_object(value) && !json_is_array(value);
}

static bool is_array_of(const term *value, bool (*fits)(const term *)) {
    if (!json_is_array(value))
        return false;
    term_each (item, value)
        if (!fits(item))
            return false;
    return true;
}

static bool is_value(const term *value) {
    return is_plain(value) || is_array_of(value, is_plain);
}

static bool is_slots(const term *value) {
    if (!json_is_object(value))
        return false;
    term_each (slot, value)
        if (!is_value(term_children(slot)))
            return false;
    return true;
}

static bool is_facts(const term *value) {
    return is_array_of(value, is_slots);
}

static bool is_strings(const term *value) {
    return is_array_of(value, json_is_string);
}

static bool is_sphere(const term *value) {
    return is_array_of(value, json_is_number) && value->count == 4;
}

static bool is_ranges(const term *value) {
    return is_array_of(value, json_is_number) && value->count == 2;
}

static bool is_arguments(const term *value) {
    return is_slots(value) || is_array_of(value, is_value);
}

/* A key means the same in every list that has it. */
static const struct {
    const char *keys[8];
    bool (*fits)(const term *);
    const char *wanted;
} members[] = {
    {{"npc", "kind", "add", "remove", "set", "reason", "goal", "query"},
     json_is_string,
     "a string"},
    {{"observer"}, json_is_string, "a string"},
    {{"ranges"}, is_ranges, "two distances"},
    {{"x", "y", "z", "heading", "eta"}, json_is_number, "a number"},
    {{"id", "level"}, json_is_integer, "a whole number"},
    {{"ok", "on", "gone", "cancel"}, json_is_boolean, "true or false"},
    {{"slots", "dna"}, is_slots, "an object of plain values and arrays"},
    {{"facts"}, is_facts, "an array of objects"},
    {{"beliefs"}, is_strings, "an array of strings"},
    {{"near"}, is_sphere, "[x, y, z, radius]"},
    {{"args"}, is_arguments, "an object or an array"},
    {{"value"}, is_value, "a plain value or an array"},
};

/* An item needs one key from each group. */
typedef struct {
    const char *name, *needs[3][3];
} list_shape;

static const list_shape lists[] = {
    {"spawn", {{"npc"}, {"kind"}}},
    {"dna", {{"npc"}, {"dna"}}},
    {"detail", {{"npc"}}}, /* its level may be null */
    {"observers", {{"observer"}, {"ranges", "gone"}}},
    {"approvals", {{"id"}, {"ok"}}},
    {"poses", {{"npc", "object"}}},
    {"percepts", {{"npc", "near"}, {"add", "remove", "set"}}},
    {"results", {{"id"}, {"ok", "eta"}}},
    {"requests", {{"id"}, {"goal", "cancel"}}},
    {"queries", {{"id"}, {"npc"}, {"query"}}},
    {"watch", {{"npc"}}},
    {"despawn", {{NULL}}}, /* its items are names */
};

static bool check_needs(const list_shape *shape, const term *item, text *why) {
    for (size_t group = 0; group < count_of(shape->needs) && shape->needs[group][0]; group++) {
        const char *const *keys = shape->needs[group];
        size_t at = 0;
        while (at < count_of(*shape->needs) && keys[at] && !json_member(item, keys[at]))
            at++;
        if (at < count_of(*shape->needs) && keys[at])
            continue;
        for (size_t i = 0; i < at; i++)
            text_format(why, "%s\"%s\"", i ? " or " : "it needs ", keys[i]);
        return false;
    }
    return true;
}

static bool check_item(const list_shape *shape, const term *item, text *why) {
    bool is_name = !shape->needs[0][0];
    if (!(is_name ? json_is_string : json_is_object)(item)) {
        text_add(why, is_name ? "it must be a string" : "it must be an object");
        return false;
    }
    for (size_t row = 0; row < count_of(members); row++) {
        for (size_t i = 0; i < count_of(members->keys) && members[row].keys[i]; i++) {
            const term *value = json_member(item, members[row].keys[i]);
            if (value && !members[row].fits(value)) {
                text_format(why, "\"%s\" must be %s", members[row].keys[i], members[row].wanted);
                return false;
            }
        }
    }
    return check_needs(shape, item, why);
}

bool shape_check_frame(const term *frame, text *why) {
    const term *time = json_member(frame, "time");
    if (time && !json_is_number(time)) {
        text_add(why, "\"time\" must be a number, not ");
        shape_write(time, why);
        return false;
    }
    for (const list_shape *shape = lists; shape < lists + count_of(lists); shape++) {
        const term *items = json_member(frame, shape->name);
        if (!items)
            continue;
        if (!json_is_array(items)) {
            text_format(why, "\"%s\" must be an array, not ", shape->name);
            shape_write(items, why);
            return false;
        }
        term_each (item, items) {
            if (!check_item(shape, item, why)) {
                text_format(why, ", in this item of \"%s\": ", shape->name);
                shape_write(item, why);
                return false;
            }
        }
    }
    return true;
}

static bool is_alike(const term *wanted, const term *got);

static bool has_members(const term *wanted, const term *got) {
    term_each (slot, wanted) {
        const term *value = term_children(slot), *found = term_slot(got, term_text(slot));
        if (found ? !is_alike(value, found) : !json_is_object(value) || value->count)
            return false;
    }
    return true;
}

static bool is_alike(const term *wanted, const term *got) {
    if (wanted->type == TERM_FLOAT && term_is_number(got))
        return fabs(wanted->real - term_number(got)) <= 1e-6 * fabs(wanted->real);
    if (is_plain(wanted) || wanted->type != got->type || wanted->count != got->count)
        return term_equal(wanted, got);
    if (json_is_object(wanted))
        return has_members(wanted, got);
    const term *other = term_children(got);
    term_each (item, wanted) {
        if (!is_alike(item, other))
            return false;
        other = term_after(other);
    }
    return true;
}

bool shape_matches(const term *wanted, const term *got) {
    bool are_objects = json_is_object(wanted) && json_is_object(got);
    return are_objects ? has_members(wanted, got) : is_alike(wanted, got);
}

void shape_write_text(const char *chars, size_t length, text *out) {
    size_t shown = utf8_fit(chars, length, MOST_SHOWN);
    for (size_t i = 0; i < shown; i++)
        text_add_bytes(out, (unsigned char)chars[i] < ' ' ? " " : &chars[i], 1);
    if (shown < length)
        text_add(out, "...");
}

void shape_write(const term *value, text *out) {
    static const char before[] = "{\"\":", after[] = "}\n";
    text json = {0};
    json_writer *writer = json_writer_create(&json, false);
    json_open(writer, NULL);
    json_add_term(writer, "", value);
    json_close(writer);
    json_writer_destroy(writer);
    shape_write_text(json.chars + strlen(before), json.length - strlen(before) - strlen(after),
                     out);
    text_free(&json);
}
