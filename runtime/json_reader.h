/* json_reader.h: reads JSON as one term, which is then walked with term_each and term_slot.
 *
 *   an object            a compound with no name, whose children are slots
 *   an array             a list
 *   a string             a string
 *   a number             an integer if it is whole and fits, and otherwise a float
 *   true, false, null    the symbols TRUE, FALSE and nil
 */
#ifndef WITS_RUNTIME_JSON_READER_H
#define WITS_RUNTIME_JSON_READER_H

#include "runtime/term.h"

/* Begins `out` afresh. NULL, with the cause added to `why`, unless the text is one JSON value,
 * nested at most TERM_MAX_DEPTH deep. A BOM is passed over. */
const term *json_read(const char *chars, size_t length, term_builder *out, text *why);

/* Each takes NULL, which is none of these. */
static inline bool json_is_object(const term *value) {
    return value && value->type == TERM_COMPOUND;
}

static inline bool json_is_array(const term *value) {
    return value && value->type == TERM_LIST;
}

static inline bool json_is_string(const term *value) {
    return value && value->type == TERM_STRING;
}

static inline bool json_is_number(const term *value) {
    return value && term_is_number(value);
}

static inline bool json_is_integer(const term *value) {
    return value && value->type == TERM_INTEGER;
}

static inline bool json_is_true(const term *value) {
    return term_is(value, "TRUE");
}

static inline bool json_is_boolean(const term *value) {
    return term_is(value, "TRUE") || term_is(value, "FALSE");
}

/* The member's value. NULL if it is absent or null, or if `object` is no object. */
const term *json_member(const term *object, const char *key);

#endif
