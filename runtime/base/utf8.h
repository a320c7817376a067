/* utf8.h: where the characters of UTF-8 text begin. */
#ifndef WITS_RUNTIME_BASE_UTF8_H
#define WITS_RUNTIME_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the byte is part of a character that began before it. */
static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static inline size_t utf8_count(const char *chars, size_t length) {
    size_t count = 0;
    for (size_t at = 0; at < length; at++)
        count += !utf8_continues(chars[at]);
    return count;
}

/* The length of the longest start of the text that has whole characters, and `most` bytes at most.
 */
static inline size_t utf8_fit(const char *chars, size_t length, size_t most) {
    if (length <= most)
        return length;
    while (most && utf8_continues(chars[most]))
        most--;
    return most;
}

#endif
