#include "runtime/json.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_gen.h>

#include "runtime/fipa/numbers.h"
#include "runtime/reader/characters.h"

struct json_writer {
    yajl_gen generator;
    text *out;
    text scratch;
    uint32_t depth;
    bool indented;
};

/* YAJL gives each quote, comma and colon by itself. */
static void append(void *context, const char *chars, size_t length) {
    text *out = context;
    if (length != 1 || out->length + 1 >= out->capacity) {
        text_add_bytes(out, chars, length);
        return;
    }
    out->chars[out->length++] = *chars;
    out->chars[out->length] = '\0';
}

json_writer *json_writer_create(text *out, bool indented) {
    json_writer *self = memory_new(json_writer);
    *self = (json_writer){.generator = yajl_gen_alloc(NULL), .out = out, .indented = indented};
    if (!self->generator)
        abort();
    yajl_gen_config(self->generator, yajl_gen_print_callback, append, out);
    yajl_gen_config(self->generator, yajl_gen_beautify, (int)indented);
    return self;
}

void json_writer_destroy(json_writer *self) {
    if (!self)
        return;
    yajl_gen_free(self->generator);
    text_free(&self->scratch);
    free(self);
}

static const char *skip_valid(const char *at, const char *end) {
    while (at < end) {
        character next = (unsigned char)*at < 0x80 ? (character){.size = 1} : character_at(at, end);
        if (next.fault == FLAW_NOT_UTF8)
            break;
        at += next.size;
    }
    return at;
}

/* YAJL's own check lets overlong forms and surrogates through, and mends nothing. */
static void write_text(json_writer *self, const char *string, size_t length) {
    const char *end = string + length, *bad = skip_valid(string, end);
    if (bad < end) {
        text_cut(&self->scratch, 0);
        for (; bad < end; string = bad + 1, bad = skip_valid(string, end)) {
            text_add_bytes(&self->scratch, string, (size_t)(bad - string));
            text_add(&self->scratch, "\xef\xbf\xbd");
        }
        text_add_bytes(&self->scratch, string, (size_t)(end - string));
        string = self->scratch.chars;
        end = string + self->scratch.length;
    }
    yajl_gen_string(self->generator, (const unsigned char *)string, (size_t)(end - string));
}

static void write_integer(json_writer *self, int64_t value) {
    text_cut(&self->scratch, 0);
    fipa_write_integer(value, &self->scratch);
    yajl_gen_number(self->generator, self->scratch.chars, self->scratch.length);
}

static void write_key(json_writer *self, const char *key) {
    if (key)
        write_text(self, key, strlen(key));
}

void json_open(json_writer *self, const char *key) {
    write_key(self, key);
    yajl_gen_map_open(self->generator);
    self->depth++;
}

void json_close(json_writer *self) {
    yajl_gen_map_close(self->generator);
    if (--self->depth > 0)
        return;
    yajl_gen_reset(self->generator, NULL);
    if (!self->indented) /* YAJL ends an indented document itself */
        text_add(self->out, "\n");
}

void json_open_array(json_writer *self, const char *key) {
    write_key(self, key);
    yajl_gen_array_open(self->generator);
}

void json_close_array(json_writer *self) {
    yajl_gen_array_close(self->generator);
}

void json_add_null(json_writer *self, const char *key) {
    write_key(self, key);
    yajl_gen_null(self->generator);
}

void json_add_string(json_writer *self, const char *key, const char *value) {
    json_add_text(self, key, value, strlen(value));
}

void json_add_text(json_writer *self, const char *key, const char *chars, size_t length) {
    write_key(self, key);
    if (chars)
        write_text(self, chars, length);
    else
        yajl_gen_null(self->generator);
}

void json_add_number(json_writer *self, const char *key, double value) {
    write_key(self, key);
    if (!isfinite(value)) {
        yajl_gen_null(self->generator);
    } else if (value == floor(value) && fabs(value) < 0x1p63) {
        write_integer(self, (int64_t)value);
    } else {
        text_cut(&self->scratch, 0);
        text_format(&self->scratch, "%.15g", value);
        yajl_gen_number(self->generator, self->scratch.chars, self->scratch.length);
    }
}

void json_add_unsigned(json_writer *self, const char *key, unsigned long long value) {
    write_key(self, key);
    text_cut(&self->scratch, 0);
    text_format(&self->scratch, "%llu", value);
    yajl_gen_number(self->generator, self->scratch.chars, self->scratch.length);
}

static void write_float(json_writer *self, double value) {
    if (!isfinite(value)) {
        yajl_gen_null(self->generator);
        return;
    }
    text_cut(&self->scratch, 0);
    fipa_write_float(value, &self->scratch);
    yajl_gen_number(self->generator, self->scratch.chars, self->scratch.length);
}

static bool is_frame(const term *value) {
    term_each (child, value)
        if (child->type != TERM_SLOT)
            return false;
    return value->type == TERM_COMPOUND;
}

static void write_children(json_writer *self, const term *parent) {
    if (is_frame(parent)) {
        json_open(self, NULL);
        term_each (slot, parent)
            json_add_term(self, term_text(slot), term_children(slot));
        json_close(self);
        return;
    }
    json_open_array(self, NULL);
    if (parent->type != TERM_LIST)
        json_add_string(self, NULL, term_text(parent));
    term_each (child, parent)
        json_add_term(self, NULL, child);
    json_close_array(self);
}

void json_add_term(json_writer *self, const char *key, const term *value) {
    bool is_symbol = value->type == TERM_SYMBOL;
    write_key(self, key);
    if (value->type == TERM_INTEGER)
        write_integer(self, value->integer);
    else if (value->type == TERM_FLOAT)
        write_float(self, value->real);
    else if (is_symbol && term_is(value, "nil"))
        yajl_gen_null(self->generator);
    else if (is_symbol && (term_is(value, "TRUE") || term_is(value, "FALSE")))
        yajl_gen_bool(self->generator, term_is(value, "TRUE"));
    else if (is_symbol || value->type == TERM_STRING || value->type == TERM_VARIABLE)
        write_text(self, term_text(value), value->length);
    else
        write_children(self, value);
}
