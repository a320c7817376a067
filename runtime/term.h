/* term.h: the values that travel in messages. A term is one block of bytes with no pointer in
 * it, so it is copied, compared and hashed as bytes, and any thread may read it. */
#ifndef WITS_RUNTIME_TERM_H
#define WITS_RUNTIME_TERM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "runtime/base/arena.h"
#include "runtime/base/text.h"

typedef enum {
    TERM_SYMBOL,
    TERM_STRING,
    TERM_INTEGER,
    TERM_FLOAT,
    TERM_VARIABLE, /* ?name; with no name it matches anything */
    TERM_COMPOUND, /* (name child...) */
    TERM_LIST,     /* (sequence child...) */
    TERM_SLOT,     /* :name child, inside a compound, which is then a frame */
} term_type;

/* The header is followed by the text, NUL-padded to a multiple of 8 (none for numbers and lists),
 * and then by the children. */
typedef struct term {
    uint32_t type; /* a term_type */
    uint32_t size; /* in bytes, with text and children */
    union {
        int64_t integer;
        double real;
        struct {
            uint32_t length; /* of the text */
            uint32_t count;  /* of the children */
        };
    };
} term;

static inline bool term_is_number(const term *value) {
    return value->type == TERM_INTEGER || value->type == TERM_FLOAT;
}

static inline double term_number(const term *value) {
    return value->type == TERM_INTEGER ? (double)value->integer : value->real;
}

/* Whether it is a symbol or a string. NULL is neither. */
static inline bool term_is_text(const term *value) {
    return value && (value->type == TERM_SYMBOL || value->type == TERM_STRING);
}

/* The text of a symbol or string; the name of a variable, compound or slot; otherwise "". */
static inline const char *term_text(const term *value) {
    return term_is_number(value) || value->type == TERM_LIST ? "" : (const char *)(value + 1);
}

/* What follows a term: its next sibling, or the end of its parent. */
static inline const term *term_after(const term *value) {
    return (const term *)((const char *)value + value->size);
}

/* Where the children begin. Equals term_after when there are none. */
static inline const term *term_children(const term *value) {
    if (term_is_number(value) || value->type == TERM_LIST)
        return value + 1;
    return (const term *)((const char *)(value + 1) + ((value->length + 8) & ~7U));
}

/* Declares `child`. */
#define term_each(child, parent)                                                       \
    for (const term *child = term_children(parent), *child##_end = term_after(parent); \
         child < child##_end; child = term_after(child))

/* NULL when there is no such child or slot. term_slot gives the slot's value. */
const term *term_child(const term *parent, uint32_t index);
const term *term_slot(const term *frame, const char *name);

/* Whether it is a symbol or a compound of that name. NULL is neither. */
static inline bool term_is(const term *value, const char *name) {
    return value && (value->type == TERM_SYMBOL || value->type == TERM_COMPOUND) &&
           value->length == strlen(name) && memcmp(value + 1, name, strlen(name)) == 0;
}

bool term_equal(const term *left, const term *right);
uint64_t term_hash(const term *value);
/* Release with free(). */
term *term_copy(const term *value);
/* NULL for NULL. */
const term *term_keep(const term *value, arena *store);
/* Appends it for people to read: (resource :id r1 :x 3). */
void term_write(const term *value, text *out);

enum { TERM_MAX_DEPTH = 64 };

/* Builds one term at a time, reusing its storage. All zeroes is an empty one. */
typedef struct {
    char *bytes;
    uint32_t used, capacity;
    /* The offsets of the unfinished terms: at each level, a compound and one of its slots. */
    uint32_t depth, open[2 * TERM_MAX_DEPTH];
} term_builder;

/* Forgets what was built. */
void term_begin(term_builder *out);
void term_add_symbol(term_builder *out, const char *name);
/* A symbol, string or variable. */
void term_add_text(term_builder *out, term_type type, const char *chars, size_t length);
void term_add_integer(term_builder *out, int64_t value);
void term_add_float(term_builder *out, double value);
/* `value` must not lie in `out`. */
void term_add(term_builder *out, const term *value);
/* Each open needs a term_close. The caller keeps nesting within TERM_MAX_DEPTH. */
void term_open(term_builder *out, const char *name);
void term_open_list(term_builder *out);
void term_close(term_builder *out);
/* Opens a slot, which closes by itself after its one value. */
void term_key(term_builder *out, const char *name);
void term_key_text(term_builder *out, const char *chars, size_t length);
/* Valid until the builder is used again. */
const term *term_built(const term_builder *out);
void term_builder_free(term_builder *out);
/* Moves what was built into the arena, and frees the builder. */
const term *term_builder_finish(term_builder *out, arena *store);

#endif
