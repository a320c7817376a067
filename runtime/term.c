#include "runtime/term.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/map.h"
#include "runtime/base/vec.h"

const term *term_child(const term *parent, uint32_t index) {
    term_each (child, parent)
        if (index-- == 0)
            return child;
    return NULL;
}

const term *term_slot(const term *frame, const char *name) {
    term_each (child, frame)
        if (child->type == TERM_SLOT && names_equal(term_text(child), name))
            return term_children(child);
    return NULL;
}

bool term_equal(const term *left, const term *right) {
    return left->size == right->size && memcmp((const void *)left, right, left->size) == 0;
}

uint64_t term_hash(const term *value) {
    return hash_bytes(value, value->size);
}

term *term_copy(const term *value) {
    return memcpy(memory_alloc(value->size), value, value->size);
}

/* As CLIPS prints it: a whole float keeps its ".0". */
static void write_float(double value, text *out) {
    size_t start = out->length;
    text_format(out, "%.15g", value);
    const char *written = text_string(out) + start;
    if (!written[strspn(written, "-0123456789")])
        text_add(out, ".0");
}

static void write_children(const term *parent, text *out) {
    term_each (child, parent) {
        text_add(out, " ");
        term_write(child, out);
    }
}

void term_write(const term *value, text *out) {
    switch ((term_type)value->type) {
    case TERM_SYMBOL:
        text_add(out, term_text(value));
        break;
    case TERM_STRING:
        text_add_quoted(out, term_text(value), value->length);
        break;
    case TERM_INTEGER:
        text_format(out, "%" PRId64, value->integer);
        break;
    case TERM_FLOAT:
        write_float(value->real, out);
        break;
    case TERM_VARIABLE:
        text_format(out, "?%s", term_text(value));
        break;
    case TERM_SLOT:
        text_format(out, ":%s", term_text(value));
        write_children(value, out);
        break;
    case TERM_COMPOUND:
    case TERM_LIST:
        text_format(out, "(%s", value->type == TERM_LIST ? "sequence" : term_text(value));
        write_children(value, out);
        text_add(out, ")");
        break;
    }
}

void term_begin(term_builder *out) {
    out->used = 0;
    out->depth = 0;
}

static inline bool has_room(const term_builder *out, size_t size) {
    return out->used + size <= out->capacity;
}

static inline term *extend(term_builder *out, size_t size) {
    if (!has_room(out, size))
        out->bytes = vec_grow(out->bytes, &out->capacity, out->used + size, 1);
    term *added = (term *)(out->bytes + out->used);
    out->used += (uint32_t)size;
    return added;
}

/* Most text is a short name, for which two moves that may overlap are quicker than a call. */
static inline void copy_text(char *to, const char *from, size_t length) {
    if (length > 16) {
        memcpy(to, from, length);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
}

static inline size_t size_with_text(size_t length) {
    return sizeof(term) + ((length + 8) & ~(size_t)7);
}

static inline term *extend_with_text(term_builder *out, term_type type, size_t length) {
    size_t size = size_with_text(length);
    term *added = extend(out, size);
    *added = (term){type, (uint32_t)size, .length = (uint32_t)length, .count = 0};
    memset((char *)added + size - 8, 0, 8);
    return added;
}

/* Counts a finished term in its parent. That finishes a slot, which is counted in turn. */
static inline void count_child(term_builder *out) {
    uint32_t depth = out->depth, end = out->used;
    for (; depth; depth--) {
        uint32_t start = out->open[depth - 1];
        term *parent = (term *)(out->bytes + start);
        parent->count++;
        if (parent->type != TERM_SLOT)
            break;
        parent->size = end - start;
    }
    out->depth = depth;
}

static inline void leave_open(term_builder *out, uint32_t start) {
    if (out->depth == count_of(out->open))
        abort();
    out->open[out->depth++] = start;
}

static inline void put_opening(term_builder *out, term_type type, const char *chars,
                               size_t length) {
    uint32_t start = out->used;
    term *opened = extend_with_text(out, type, length);
    leave_open(out, start);
    copy_text((char *)(opened + 1), chars, length);
}

static inline void put_number(term_builder *out, term number) {
    *extend(out, sizeof number) = number;
    count_child(out);
}

/* With the growing kept apart, the two commonest steps call nothing and need no stack frame. */
static RARELY_CALLED void grow_and_open(term_builder *out, term_type type, const char *chars,
                                        size_t length) {
    put_opening(out, type, chars, length);
}

static RARELY_CALLED void grow_and_add(term_builder *out, term number) {
    put_number(out, number);
}

static void open_with_text(term_builder *out, term_type type, const char *chars, size_t length) {
    if (has_room(out, size_with_text(length)))
        put_opening(out, type, chars, length);
    else
        grow_and_open(out, type, chars, length);
}

static void add_number(term_builder *out, term number) {
    if (has_room(out, sizeof number))
        put_number(out, number);
    else
        grow_and_add(out, number);
}

void term_add_symbol(term_builder *out, const char *name) {
    term_add_text(out, TERM_SYMBOL, name, strlen(name));
}

void term_add_text(term_builder *out, term_type type, const char *chars, size_t length) {
    term *added = extend_with_text(out, type, length);
    count_child(out);
    copy_text((char *)(added + 1), chars, length);
}

void term_add_integer(term_builder *out, int64_t value) {
    add_number(out, (term){.type = TERM_INTEGER, .size = sizeof(term), .integer = value});
}

void term_add_float(term_builder *out, double value) {
    add_number(out, (term){.type = TERM_FLOAT, .size = sizeof(term), .real = value});
}

void term_add(term_builder *out, const term *value) {
    term *added = extend(out, value->size);
    count_child(out);
    memcpy(added, value, value->size);
}

void term_open(term_builder *out, const char *name) {
    open_with_text(out, TERM_COMPOUND, name, strlen(name));
}

void term_open_list(term_builder *out) {
    leave_open(out, out->used);
    *extend(out, sizeof(term)) = (term){.type = TERM_LIST};
}

void term_close(term_builder *out) {
    uint32_t start = out->open[--out->depth];
    ((term *)(out->bytes + start))->size = out->used - start;
    count_child(out);
}

void term_key(term_builder *out, const char *name) {
    term_key_text(out, name, strlen(name));
}

void term_key_text(term_builder *out, const char *chars, size_t length) {
    open_with_text(out, TERM_SLOT, chars, length);
}

const term *term_built(const term_builder *out) {
    return (const term *)out->bytes;
}

void term_builder_free(term_builder *out) {
    free(out->bytes);
    *out = (term_builder){0};
}

const term *term_keep(const term *value, arena *store) {
    return value ? arena_copy(store, value, value->size) : NULL;
}

const term *term_builder_finish(term_builder *out, arena *store) {
    const term *kept = term_keep(term_built(out), store);
    term_builder_free(out);
    return kept;
}
