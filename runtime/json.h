/* json.h: writes JSON. Use a writer from one thread. */
#ifndef WITS_RUNTIME_JSON_H
#define WITS_RUNTIME_JSON_H

#include <stdbool.h>

#include "runtime/term.h"

typedef struct json_writer json_writer;

/* Appends to `out`, which must outlive it, one document after another, each ending in a newline. */
json_writer *json_writer_create(text *out, bool indented);
/* NULL is ignored. */
void json_writer_destroy(json_writer *self);

/* A document is one object. The key of that outermost object, or of an array's member, is NULL. */
void json_open(json_writer *self, const char *key);
void json_close(json_writer *self);
void json_open_array(json_writer *self, const char *key);
void json_close_array(json_writer *self);
void json_add_null(json_writer *self, const char *key);
/* In keys and values, a byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_add_string(json_writer *self, const char *key, const char *value);
/* The text may hold NUL. With NULL chars it is null. */
void json_add_text(json_writer *self, const char *key, const char *chars, size_t length);
/* A whole number is written as an integer, any other to 15 digits, and one not finite as null. */
void json_add_number(json_writer *self, const char *key, double value);
void json_add_unsigned(json_writer *self, const char *key, unsigned long long value);
/* The reverse of json_read: a frame becomes an object of its slots, and a list an array. A float
 * loses no digit and keeps its point. Any other compound becomes an array, its name first. */
void json_add_term(json_writer *self, const char *key, const term *value);

#endif
