/* Frames, lists and plain values. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime/record.h"

static term_builder *at_key(record_writer *out, const char *key) {
    if (key)
        term_key(&out->terms, key);
    return &out->terms;
}

void record_begin(record_writer *out, const char *name) {
    term_begin(&out->terms);
    term_open(&out->terms, name);
}

void record_open(record_writer *out, const char *key, const char *name) {
    term_open(at_key(out, key), name);
}

void record_open_list(record_writer *out, const char *key) {
    term_open_list(at_key(out, key));
}

void record_close(record_writer *out) {
    term_close(&out->terms);
}

void record_writer_free(record_writer *out) {
    term_builder_free(&out->terms);
    text_free(&out->bytes);
    map_free(&out->names);
    arena_free(&out->spellings);
    vec_free(&out->mentions);
}

void record_put_integer(record_writer *out, const char *key, int64_t value) {
    if (value || !key)
        term_add_integer(at_key(out, key), value);
}

void record_put_bits(record_writer *out, const char *key, uint64_t value) {
    record_put_integer(out, key, (int64_t)value);
}

void record_put_real(record_writer *out, const char *key, double value) {
    if (value != 0 || signbit(value) || !key)
        term_add_float(at_key(out, key), value);
}

void record_put_flag(record_writer *out, const char *key, bool value) {
    record_put_integer(out, key, value);
}

void record_put_time(record_writer *out, const char *key, game_time value) {
    if (value != GAME_NEVER || !key)
        term_add_integer(at_key(out, key), value);
}

void record_put_text(record_writer *out, const char *key, const char *value) {
    if (value)
        term_add_symbol(at_key(out, key), value);
}

void record_put_bytes(record_writer *out, const char *key, const char *bytes, size_t length) {
    if (length || !key)
        term_add_text(at_key(out, key), TERM_STRING, bytes, length);
}

void record_put_term(record_writer *out, const char *key, const term *value) {
    if (value)
        term_add(at_key(out, key), value);
}

bool record_fault(record_reader *in, const char *format, ...) {
    if (!record_ok(in))
        return false;
    va_list args;
    va_start(args, format);
    (void)vsnprintf(in->fault, sizeof in->fault, format, args);
    va_end(args);
    return false;
}

static void reject(record_reader *in, const term *from, const char *key) {
    if (from && key)
        record_fault(in, "'%s' has no valid '%s'", term_text(from), key);
    else
        record_fault(in, "a list has an item that is not valid");
}

const term *record_optional_term(const term *from, const char *key) {
    return from && key ? term_slot(from, key) : from;
}

/* NULL if it is absent, or of another type, which is a fault. */
static const term *find(record_reader *in, const term *from, const char *key, term_type type) {
    const term *value = record_optional_term(from, key);
    if (!value || value->type == type)
        return value;
    reject(in, from, key);
    return NULL;
}

int64_t record_integer(record_reader *in, const term *from, const char *key, int64_t least,
                       int64_t most) {
    const term *value = find(in, from, key, TERM_INTEGER);
    int64_t integer = value ? value->integer : 0;
    if (integer >= least && integer <= most)
        return integer;
    reject(in, from, key);
    return least;
}

uint32_t record_count(record_reader *in, const term *from, const char *key) {
    return (uint32_t)record_integer(in, from, key, 0, UINT32_MAX);
}

uint64_t record_bits(record_reader *in, const term *from, const char *key) {
    return (uint64_t)record_integer(in, from, key, INT64_MIN, INT64_MAX);
}

double record_real(record_reader *in, const term *from, const char *key) {
    const term *value = find(in, from, key, TERM_FLOAT);
    return value ? value->real : 0;
}

bool record_flag(record_reader *in, const term *from, const char *key) {
    return record_integer(in, from, key, 0, 1);
}

game_time record_time(record_reader *in, const term *from, const char *key) {
    return record_optional_term(from, key) ? record_integer(in, from, key, 0, GAME_NEVER)
                                           : GAME_NEVER;
}

const char *record_optional_text(record_reader *in, const term *from, const char *key) {
    const term *value = find(in, from, key, TERM_SYMBOL);
    return value ? term_text(value) : NULL;
}

const char *record_text(record_reader *in, const term *from, const char *key) {
    const char *value = record_optional_text(in, from, key);
    if (!value)
        reject(in, from, key);
    return value ? value : "";
}

void record_bytes(record_reader *in, const term *from, const char *key, text *out) {
    const term *value = find(in, from, key, TERM_STRING);
    text_add_bytes(out, value ? term_text(value) : "", value ? value->length : 0);
}

uint32_t record_choice(record_reader *in, const term *from, const char *key,
                       const char *const *names, uint32_t count) {
    const char *name = record_text(in, from, key);
    for (uint32_t at = 0; at < count; at++)
        if (names[at] && strcmp(names[at], name) == 0)
            return at;
    reject(in, from, key);
    return 0;
}

const term *record_term(record_reader *in, const term *from, const char *key) {
    static const struct {
        term header;
        char text[8];
    } nil = {{.type = TERM_SYMBOL, .size = sizeof nil, .length = sizeof "nil" - 1}, "nil"};
    const term *value = record_optional_term(from, key);
    if (!value)
        reject(in, from, key);
    return value ? value : &nil.header;
}

const term *record_list(record_reader *in, const term *from, const char *key) {
    static const term empty = {.type = TERM_LIST, .size = sizeof empty};
    const term *value = find(in, from, key, TERM_LIST);
    return value ? value : &empty;
}

const term *record_single(record_reader *in, const record_set *saved, const char *name) {
    vec_each (record, &saved->all)
        if (term_is(*record, name))
            return *record;
    record_fault(in, "the record '%s' is missing", name);
    return record_term(in, NULL, NULL);
}
