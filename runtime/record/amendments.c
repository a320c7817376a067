/* Records that amend those before them:
 *
 *   (instead)           the next takes the place of the one with its name and key, if there is one
 *   (forget NAME KEY)   that one is void; without KEY, all of that name
 *   (spare NAME...)     all of other names are void */
#include "runtime/record.h"

#define INSTEAD "instead"
#define FORGET "forget"
#define SPARE "spare"

void record_instead(record_writer *out) {
    record_begin(out, INSTEAD);
    record_end(out);
}

static void begin_forgetting(record_writer *out, const char *name) {
    record_begin(out, FORGET);
    record_put_text(out, NULL, name);
}

void record_forget(record_writer *out, const char *name) {
    begin_forgetting(out, name);
    record_end(out);
}

void record_forget_all_but(record_writer *out, const char *const *spared) {
    record_begin(out, SPARE);
    for (; spared && *spared; spared++)
        record_put_text(out, NULL, *spared);
    record_end(out);
}

void record_forget_named(record_writer *out, const char *name, const char *key) {
    begin_forgetting(out, name);
    record_put_text(out, NULL, key);
    record_end(out);
}

void record_forget_numbered(record_writer *out, const char *name, uint64_t key) {
    begin_forgetting(out, name);
    record_put_bits(out, NULL, key);
    record_end(out);
}

/* The records of one name. Each place is one in the set, which holds NULL for a void record. */
typedef struct {
    const char *name;
    VEC(term **) places;
    map by_key; /* of the first `indexed` places */
    uint32_t indexed;
} file;

typedef struct {
    map files;
    arena store;
} cabinet;

static file *file_named(cabinet *self, const char *name) {
    file *found = map_find_named(&self->files, name);
    if (found)
        return found;
    found = arena_copy(&self->store, &(file){.name = arena_copy_string(&self->store, name)},
                       sizeof *found);
    map_add_named(&self->files, found);
    return found;
}

static const term *key_of(const term *record) {
    const term *first = term_child(record, 0);
    return first && first->type == TERM_SLOT ? term_children(first) : record;
}

static term **find(file *self, const term *key) {
    term **place;
    for (; self->indexed < self->places.count; self->indexed++) {
        place = self->places.items[self->indexed];
        map_add(&self->by_key, term_hash(key_of(*place)), (void *)place);
    }
    map_each_match (place, &self->by_key, term_hash(key))
        if (term_equal(key_of(*place), key))
            break;
    return place;
}

static void make_void(term **place) {
    free(*place);
    *place = NULL;
}

static void close_file(file *self) {
    vec_free(&self->places);
    map_free(&self->by_key);
    self->indexed = 0;
}

static void empty_file(file *self) {
    vec_each (place, &self->places)
        make_void(*place);
    close_file(self);
}

static void forget(cabinet *self, const term *order) {
    const term *name = term_child(order, 0), *key = term_child(order, 1);
    file *named = name ? file_named(self, term_text(name)) : NULL;
    term **place = named && key ? find(named, key) : NULL;
    if (place) {
        map_remove(&named->by_key, term_hash(key), (void *)place);
        make_void(place);
    } else if (named && !key) {
        empty_file(named);
    }
}

static void spare(cabinet *self, const term *order) {
    file *each;
    map_each (each, &self->files) {
        bool is_spared = false;
        term_each (name, order)
            is_spared |= term_is(name, each->name);
        if (!is_spared)
            empty_file(each);
    }
}

static void enter(cabinet *self, term **place, bool replaces) {
    file *own = file_named(self, term_text(*place));
    term **earlier = replaces ? find(own, key_of(*place)) : NULL;
    if (!earlier) {
        vec_push(&own->places, place);
        return;
    }
    free(*earlier);
    *earlier = *place;
    *place = NULL;
}

static bool is_amendment(const term *record) {
    const char *name = term_text(record);
    return names_equal(name, INSTEAD) || names_equal(name, FORGET) || names_equal(name, SPARE);
}

static void close_ranks(record_set *records) {
    uint32_t kept = 0;
    vec_each (place, &records->all)
        if (*place)
            records->all.items[kept++] = *place;
    records->all.count = kept;
}

bool record_set_fold(record_set *records) {
    cabinet all = {0};
    bool has_any = false, replaces = false;
    vec_each (place, &records->all)
        has_any |= is_amendment(*place);
    if (!has_any)
        return false;
    vec_each (place, &records->all) {
        const char *name = term_text(*place);
        bool is_instead = names_equal(name, INSTEAD);
        if (names_equal(name, FORGET))
            forget(&all, *place);
        else if (names_equal(name, SPARE))
            spare(&all, *place);
        if (is_amendment(*place))
            make_void(place);
        else
            enter(&all, place, replaces);
        replaces = is_instead;
    }
    close_ranks(records);
    file *each;
    map_each (each, &all.files)
        close_file(each);
    map_free(&all.files);
    arena_free(&all.store);
    return true;
}
