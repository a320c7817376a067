#include "app/saving/audit.h"

#include "app/saving/saving.h"
#include "app/simulation_parts.h"

/* Records of one name must come in the same order, but these only where that slot is the same. */
static const struct {
    const char *record, *slot;
} groupings[] = {{"agent", "name"},   {"brain", "kind"}, {"minds", "pool"},
                 {"tuple", "age"},    {"npc", "npc"},    {"stand-in", "name"},
                 {"claim", "number"}, {"relay", "name"}, {"arrangement", "of"}};

typedef struct {
    const term *record;
    uint64_t group;
    uint32_t position;
} line;

typedef VEC(line) listing;

static uint64_t group_of(const term *record) {
    for (size_t at = 0; at < count_of(groupings); at++)
        if (term_is(record, groupings[at].record) && term_slot(record, groupings[at].slot))
            return term_hash(term_slot(record, groupings[at].slot));
    return 0;
}

static int by_name_and_group(const void *left, const void *right) {
    const line *one = left, *other = right;
    int order = strcmp(term_text(one->record), term_text(other->record));
    order = order ? order : COMPARE(one->group, other->group);
    return order ? order : COMPARE(one->position, other->position);
}

static listing list_part(const snapshot *saved, const char *part, record_set *records) {
    const text *bytes = snapshot_find(saved, part);
    listing lines = {0};
    if (bytes)
        record_set_decode(records, bytes->chars, bytes->length);
    record_set_fold(records);
    if (strcmp(part, "brains") == 0)
        brains_fold(&(record_reader){0}, records);
    for (uint32_t at = 0; at < records->all.count; at++)
        vec_push(&lines, (line){records->all.items[at], group_of(records->all.items[at]), at});
    vec_sort(&lines, by_name_and_group);
    return lines;
}

static void describe(const listing *lines, uint32_t at, text *out) {
    if (at == lines->count) {
        text_add(out, "no more");
        return;
    }
    const term *record = lines->items[at].record;
    const term *nested = term_is(record, "minds") ? term_slot(record, "records") : NULL;
    record_stream in =
        record_stream_open(nested ? term_text(nested) : "", nested ? nested->length : 0);
    const term *inner = record_stream_next(&in);
    term_write(inner ? inner : record, out);
    record_stream_close(&in);
}

static bool is_part_alike(const snapshot *stored, const snapshot *whole, const char *part,
                          text *why) {
    record_set had = {0}, due = {0};
    listing got = list_part(stored, part, &had), wanted = list_part(whole, part, &due);
    uint32_t at = 0;
    while (at < got.count && at < wanted.count &&
           term_equal(got.items[at].record, wanted.items[at].record))
        at++;
    bool is_alike = at == got.count && at == wanted.count;
    if (!is_alike) {
        text_format(why, "the audit finds that its part '%s' has\n", part);
        describe(&got, at, why);
        text_add(why, "\nwhere a whole save has\n");
        describe(&wanted, at, why);
    }
    vec_free(&got);
    vec_free(&wanted);
    record_set_free(&had);
    record_set_free(&due);
    return is_alike;
}

bool audit_save(simulation *kept, save_store *file, text *why) {
    snapshot stored = {0}, whole = {0};
    bool is_alike = save_store_read(file, &stored, why);
    simulation_save(kept, kept->saves_ties, &whole);
    vec_each (part, &whole)
        is_alike = is_alike && is_part_alike(&stored, &whole, part->name, why);
    snapshot_free(&stored);
    snapshot_free(&whole);
    return is_alike;
}
