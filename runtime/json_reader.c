#include "runtime/json_reader.h"

#include <math.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "runtime/fipa/numbers.h"

typedef struct {
    term_builder *out;
    uint32_t depth;
    const char *refusal;
} reading;

static int take_null(void *context) {
    term_add_symbol(((reading *)context)->out, "nil");
    return true;
}

static int take_boolean(void *context, int value) {
    term_add_symbol(((reading *)context)->out, value ? "TRUE" : "FALSE");
    return true;
}

/* Up to 15 digits and their power of ten are exact as doubles, so one division rounds rightly. */
static bool read_short_decimal(const char *at, const char *end, double *out) {
    bool is_negative = *at == '-', has_point = false;
    int64_t digits = 0, scale = 1;
    at += is_negative;
    if (end - at > 15)
        return false;
    for (; at < end; at++) {
        if (*at == '.') {
            has_point = true;
        } else if (fipa_is_digit(*at)) {
            digits = digits * 10 + (*at - '0');
            scale *= has_point ? 10 : 1;
        } else {
            return false;
        }
    }
    *out = (double)(is_negative ? -digits : digits) / (double)scale;
    return true;
}

static int take_number(void *context, const char *chars, size_t length) {
    reading *self = context;
    term number = {TERM_FLOAT, sizeof number, .real = 0};
    if (!read_short_decimal(chars, chars + length, &number.real) &&
        fipa_read_number((slice){chars, length}, &number) != NUMBER_READ &&
        fipa_read_float((slice){chars, length}, &number) != NUMBER_READ) {
        self->refusal = "a number is too large";
        return false;
    }
    if (number.type == TERM_INTEGER)
        term_add_integer(self->out, number.integer);
    else if (fabs(number.real) < 0x1p63 && (double)(int64_t)number.real == number.real)
        term_add_integer(self->out, (int64_t)number.real);
    else
        term_add_float(self->out, number.real);
    return true;
}

static int take_string(void *context, const unsigned char *chars, size_t length) {
    term_add_text(((reading *)context)->out, TERM_STRING, (const char *)chars, length);
    return true;
}

static int take_key(void *context, const unsigned char *chars, size_t length) {
    term_key_text(((reading *)context)->out, (const char *)chars, length);
    return true;
}

static bool go_deeper(reading *self) {
    if (++self->depth > TERM_MAX_DEPTH)
        self->refusal = "it is nested more than 64 deep";
    return !self->refusal;
}

static int open_object(void *context) {
    if (!go_deeper(context))
        return false;
    term_open(((reading *)context)->out, "");
    return true;
}

static int open_array(void *context) {
    if (!go_deeper(context))
        return false;
    term_open_list(((reading *)context)->out);
    return true;
}

static int close_either(void *context) {
    reading *self = context;
    self->depth--;
    term_close(self->out);
    return true;
}

static void explain(yajl_handle parser, size_t offset, text *why) {
    unsigned char *message = yajl_get_error(parser, false, NULL, 0);
    const char *cause = (const char *)message, *colon = strchr(cause, ':');
    cause = colon ? colon + 2 : cause;
    text_format(why, "%.*s, near byte %zu", (int)strcspn(cause, ".\n"), cause, offset);
    yajl_free_error(parser, message);
}

const term *json_read(const char *chars, size_t length, term_builder *out, text *why) {
    static const yajl_callbacks callbacks = {take_null,    take_boolean, NULL,        NULL,
                                             take_number,  take_string,  open_object, take_key,
                                             close_either, open_array,   close_either};
    reading self = {.out = out};
    slice source = slice_without_bom((slice){length ? chars : "", length});
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &self);
    term_begin(out);
    bool is_read =
        yajl_parse(parser, (const unsigned char *)source.chars, source.length) == yajl_status_ok;
    size_t offset = yajl_get_bytes_consumed(parser);
    is_read = is_read && yajl_complete_parse(parser) == yajl_status_ok;
    if (self.refusal)
        text_add(why, self.refusal);
    else if (!is_read)
        explain(parser, offset, why);
    yajl_free(parser);
    return is_read ? term_built(out) : NULL;
}

const term *json_member(const term *object, const char *key) {
    size_t length = strlen(key);
    if (!json_is_object(object))
        return NULL;
    term_each (member, object) {
        if (member->length != length || memcmp(term_text(member), key, length) != 0)
            continue;
        const term *value = term_children(member);
        return value->type == TERM_SYMBOL && *term_text(value) == 'n' ? NULL : value;
    }
    return NULL;
}
