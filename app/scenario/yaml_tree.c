#include "app/scenario/yaml_tree.h"

#include <string.h>
#include <yaml.h>

#include "app/scenario/yaml_slips.h"
#include "runtime/base/words.h"
#include "runtime/reader/characters.h"

/* How much has been read, with aliases written out. */
typedef struct {
    uint64_t values, bytes;
} bulk;

typedef struct {
    const char *name;
    const setting *value;
    bulk size;
    uint32_t depth;
} anchor;

typedef VEC(const setting *) setting_list;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    yaml_cursor cursor; /* at the start of the event */
    arena *store;
    mistakes *found;
    map anchors;
    bulk size;
    uint32_t depth, deepest;
} tree_reader;

static void explain_failure(tree_reader *in) {
    const yaml_parser_t *parser = &in->parser;
    yaml_complaint complaint = {
        .problem = parser->problem ? parser->problem : "out of memory",
        .where = in->cursor,
        .opening = {in->cursor.place.file, (uint32_t)parser->context_mark.line + 1,
                    (uint32_t)parser->context_mark.column + 1},
    };
    if (parser->error == YAML_READER_ERROR) {
        const char *bad = (const char *)parser->input.string.start + parser->problem_offset;
        while (*complaint.where.at && complaint.where.at < bad)
            yaml_cursor_step(&complaint.where);
    } else {
        yaml_cursor_seek(&complaint.where, (uint32_t)parser->problem_mark.line + 1,
                         (uint32_t)parser->problem_mark.column + 1);
    }
    yaml_explain(&complaint, in->found);
}

static bool next_event(tree_reader *in) {
    yaml_event_delete(&in->event);
    if (!yaml_parser_parse(&in->parser, &in->event)) {
        explain_failure(in);
        return false;
    }
    yaml_cursor_seek(&in->cursor, (uint32_t)in->event.start_mark.line + 1,
                     (uint32_t)in->event.start_mark.column + 1);
    return true;
}

/* Counts something that reaches `depth` levels below the present one. */
static bool admit(tree_reader *in, bulk size, uint32_t depth) {
    in->size.values += size.values;
    in->size.bytes += size.bytes;
    if (in->depth + depth > in->deepest)
        in->deepest = in->depth + depth;
    if (in->deepest > YAML_MAX_DEPTH)
        mistake_at(in->found, in->cursor.place, "this nests more than %d deep; flatten it",
                   YAML_MAX_DEPTH);
    else if (in->size.values > YAML_MAX_VALUES || in->size.bytes > YAML_MAX_BYTES)
        mistake_at(in->found, in->cursor.place,
                   "with its aliases written out, the file passes %d values or %d MiB here; make "
                   "it smaller",
                   YAML_MAX_VALUES, YAML_MAX_BYTES >> 20);
    else
        return true;
    return false;
}

static const setting *read_alias(tree_reader *in) {
    const char *name = (const char *)in->event.data.alias.anchor;
    const anchor *known = map_find_named(&in->anchors, name);
    if (known)
        return admit(in, known->size, known->depth) ? known->value : NULL;
    suggestion nearest = {.wanted = name};
    suggestion_offer_all(&nearest, &in->anchors);
    mistake_at(in->found, in->cursor.place, "no anchor '%s' is complete before this alias; %s",
               name, suggestion_advice(&nearest, "define it above, or put the text in quotes"));
    return NULL;
}

static void check_tag(tree_reader *in, const yaml_char_t *tag, const char *usual) {
    if (tag && strcmp((const char *)tag, usual) != 0)
        mistake_at(in->found, in->cursor.place,
                   "Wits knows no such YAML tag; remove it, or put text that begins with ! in "
                   "quotes");
}

static bool spells_nothing(const char *word) {
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    return name_is_among(word, spellings, count_of(spellings));
}

static const setting *read_scalar(tree_reader *in, bool is_key) {
    size_t length = in->event.data.scalar.length;
    if (!admit(in, (bulk){1, length}, 0))
        return NULL;
    check_tag(in, in->event.data.scalar.tag, YAML_STR_TAG);
    setting *scalar = arena_new(in->store, setting, 1);
    scalar->type = SETTING_SCALAR;
    scalar->text = arena_string(in->store, (const char *)in->event.data.scalar.value, length);
    scalar->quoted =
        in->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || in->event.data.scalar.tag;
    yaml_locate_scalar(scalar, in->cursor, in->store);
    if (strlen(scalar->text) != length)
        mistake_at(in->found, scalar->place, "this text holds a NUL character; remove it");
    if (!scalar->quoted)
        yaml_check_pasted(scalar, in->found);
    if (!scalar->quoted && !is_key && spells_nothing(scalar->text))
        *scalar = (setting){.type = SETTING_EMPTY, .place = scalar->place, .text = ""};
    return scalar;
}

static const setting *const *keep_list(tree_reader *in, setting_list *items) {
    const setting *const *kept =
        arena_copy(in->store, items->items, items->count * sizeof(const setting *));
    vec_free(items);
    return kept;
}

typedef struct {
    setting_list keys, values;
    map names; /* of the keys, filled only to merge */
} entry_list;

static void merge_map(tree_reader *in, const setting *merge_key, const setting *from,
                      entry_list *into) {
    if (from->type != SETTING_MAP) {
        mistake_at(in->found, merge_key->place, "<< merges maps; give it the alias of a map");
        return;
    }
    for (uint32_t i = 0; i < from->count; i++) {
        const char *name = from->keys[i]->text;
        if (map_find_named(&into->names, name))
            continue;
        map_add_named(&into->names, (void *)&from->keys[i]->text);
        vec_push(&into->keys, from->keys[i]);
        vec_push(&into->values, from->items[i]);
    }
}

/* `<<: *other` adds the entries of other maps under the keys that this one lacks. */
static void merge_maps(tree_reader *in, const setting *key, const setting *from, entry_list *into) {
    vec_each (own, &into->keys)
        map_add_named(&into->names, (void *)&(*own)->text);
    if (from->type == SETTING_LIST)
        for (uint32_t i = 0; i < from->count; i++)
            merge_map(in, key, from->items[i], into);
    else
        merge_map(in, key, from, into);
    map_free(&into->names);
}

/* `children` are keys and values by turns. */
static void fill_map(tree_reader *in, setting *parent, const setting_list *children) {
    entry_list entries = {0};
    const setting *const *merge = NULL;
    for (uint32_t i = 0; i + 1 < children->count; i += 2) {
        const setting *key = children->items[i];
        if (key->type != SETTING_SCALAR) {
            mistake_at(in->found, key->place, "a key must be text; put it in quotes");
        } else if (!key->quoted && strcmp(key->text, "<<") == 0) {
            if (merge)
                mistake_at(in->found, key->place, "a map has one <<; write <<: [*first, *second]");
            merge = &children->items[i];
        } else {
            vec_push(&entries.keys, key);
            vec_push(&entries.values, children->items[i + 1]);
        }
    }
    if (merge)
        merge_maps(in, merge[0], merge[1], &entries);
    parent->count = entries.keys.count;
    parent->keys = keep_list(in, &entries.keys);
    parent->items = keep_list(in, &entries.values);
    setting_check_duplicates(parent, in->found);
}

static const setting *read_value(tree_reader *in, bool is_key);

static bool read_children(tree_reader *in, bool of_map, setting_list *children) {
    while (next_event(in)) {
        if (in->event.type == YAML_MAPPING_END_EVENT || in->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const setting *child = read_value(in, of_map && children->count % 2 == 0);
        if (!child)
            break;
        vec_push(children, child);
    }
    return false;
}

static const setting *read_collection(tree_reader *in) {
    bool is_map = in->event.type == YAML_MAPPING_START_EVENT;
    if (!admit(in, (bulk){1, 0}, 1))
        return NULL;
    if (is_map)
        check_tag(in, in->event.data.mapping_start.tag, YAML_MAP_TAG);
    else
        check_tag(in, in->event.data.sequence_start.tag, YAML_SEQ_TAG);
    setting *parent = arena_new(in->store, setting, 1);
    *parent = (setting){
        .type = is_map ? SETTING_MAP : SETTING_LIST, .place = in->cursor.place, .text = ""};

    setting_list children = {0};
    in->depth++;
    bool complete = read_children(in, is_map, &children);
    in->depth--;
    if (is_map) {
        fill_map(in, parent, &children);
        vec_free(&children);
    } else {
        parent->count = children.count;
        parent->items = keep_list(in, &children);
    }
    return complete ? parent : NULL;
}

static const char *anchor_name(tree_reader *in) {
    const yaml_event_t *event = &in->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;
    return name ? arena_copy_string(in->store, (const char *)name) : NULL;
}

static void define_anchor(tree_reader *in, anchor definition) {
    anchor *known = map_find_named(&in->anchors, definition.name);
    if (known)
        *known = definition;
    else
        map_add_named(&in->anchors, arena_copy(in->store, &definition, sizeof definition));
}

/* Reads the value that the present event begins. NULL stops the reading. */
static const setting *read_value(tree_reader *in, bool is_key) {
    if (in->event.type == YAML_ALIAS_EVENT)
        return read_alias(in);
    const char *name = anchor_name(in);
    bulk before = in->size;
    uint32_t deepest_before = in->deepest;
    in->deepest = in->depth;
    const setting *value =
        in->event.type == YAML_SCALAR_EVENT ? read_scalar(in, is_key) : read_collection(in);
    if (value && name) {
        bulk size = {in->size.values - before.values, in->size.bytes - before.bytes};
        define_anchor(in, (anchor){name, value, size, in->deepest - in->depth});
    }
    if (deepest_before > in->deepest)
        in->deepest = deepest_before;
    return value;
}

static const setting *read_stream(tree_reader *in) {
    setting *nothing = arena_new(in->store, setting, 1);
    *nothing = (setting){.type = SETTING_EMPTY, .place = in->cursor.place, .text = ""};
    const setting *root = nothing;
    while (next_event(in)) {
        if (in->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (in->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        source_place start = in->cursor.place;
        const setting *document = next_event(in) ? read_value(in, false) : NULL;
        if (!document)
            break;
        if (document->type != SETTING_EMPTY && root != nothing)
            mistake_at(in->found, start, "a second YAML document begins here; remove this line");
        else if (document->type != SETTING_EMPTY)
            root = document;
    }
    return NULL;
}

const setting *yaml_tree_read(const char *source, size_t length, const char *file, arena *store,
                              mistakes *found) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = strncmp(source, byte_order_mark, 3) == 0 ? 3 : 0;
    tree_reader in = {.cursor = {source + skipped, {file, 1, 1}}, .store = store, .found = found};
    if (length > YAML_MAX_BYTES) {
        mistake_at(found, in.cursor.place, "the file is larger than %d MiB; make it smaller",
                   YAML_MAX_BYTES >> 20);
        return NULL;
    }
    if (characters_refuse_utf16(source, length, in.cursor.place, found))
        return NULL;
    if (!yaml_parser_initialize(&in.parser))
        abort();
    yaml_parser_set_encoding(&in.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)in.cursor.at, length - skipped);
    const setting *root = read_stream(&in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    map_free(&in.anchors);
    return root;
}
