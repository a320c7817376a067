/* text.h: a growable string. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_BASE_TEXT_H
#define WITS_RUNTIME_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/base/memory.h"

typedef struct {
    char *chars;
    size_t length, capacity;
} text;

void text_add(text *out, const char *string);
void text_add_bytes(text *out, const char *chars, size_t length);
void text_format(text *out, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(text *out, const char *format, va_list args) PRINTF_LIKE(2, 0);
/* In double quotes, with a backslash before each " and \. */
void text_add_quoted(text *out, const char *chars, size_t length);
/* Keeps the first `length` bytes, and the storage. */
void text_cut(text *out, size_t length);
void text_free(text *out);

/* Always ends in NUL. Valid until the text changes. */
static inline const char *text_string(const text *in) {
    return in->chars ? in->chars : "";
}

/* For names of a few letters, where calling strcmp costs more than the comparison. */
static inline bool names_equal(const char *left, const char *right) {
    for (size_t at = 0; left[at] == right[at]; at++)
        if (!left[at])
            return true;
    return false;
}

/* Not tolower, which follows the locale of the game that links the library. */
static inline char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* What follows a noun that is counted. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
