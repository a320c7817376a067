#include "runtime/fipa/basics.h"

#include <stdio.h>

#include "runtime/base/utf8.h"
#include "runtime/reader/characters.h"

/* How many bytes agree. */
static size_t common_start(slice value, const char *keyword) {
    size_t at = 0;
    while (at < value.length && keyword[at] &&
           ascii_lower(value.chars[at]) == ascii_lower(keyword[at]))
        at++;
    return at;
}

bool slice_is(slice value, const char *keyword) {
    size_t common = common_start(value, keyword);
    return common == value.length && !keyword[common];
}

bool slice_begins(slice value, const char *keyword) {
    return !keyword[common_start(value, keyword)];
}

slice slice_trimmed(slice value) {
    while (value.length && fipa_is_space(value.chars[0]))
        value = slice_from(value, 1);
    while (value.length && fipa_is_space(value.chars[value.length - 1]))
        value.length--;
    return value;
}

slice slice_without_bom(slice value) {
    return slice_begins(value, "\xef\xbb\xbf") ? slice_from(value, 3) : value;
}

bool slice_is_utf8(slice value) {
    for (size_t at = 0; at < value.length; at++) {
        if ((unsigned char)value.chars[at] < 0x80)
            continue;
        character next = character_at(value.chars + at, value.chars + value.length);
        if (next.fault == FLAW_NOT_UTF8)
            return false;
        at += next.size - 1;
    }
    return true;
}

bool fipa_fail_list(fipa_fault *fault, const char *start, const char *at, const char *format,
                    va_list args) {
    if (fault->line)
        return false;
    fault->line = fault->column = 1;
    for (const char *each = start; each < at; each++) {
        if (*each == '\n') {
            fault->line++;
            fault->column = 1;
        } else if (!utf8_continues(*each)) {
            fault->column++;
        }
    }
    (void)vsnprintf(fault->cause, sizeof fault->cause, format, args);
    return false;
}

bool fipa_fail(fipa_fault *fault, const char *start, const char *at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fipa_fail_list(fault, start, at, format, args);
    va_end(args);
    return false;
}

bool fipa_check_size(slice input, fipa_fault *fault) {
    return input.length <= FIPA_MAX_BYTES ||
           fipa_fail(fault, input.chars, input.chars,
                     "the text is longer than %d MiB; send it in parts", FIPA_MAX_BYTES >> 20);
}

fipa_excerpt fipa_excerpt_of(slice value) {
    fipa_excerpt shown = {{0}};
    for (size_t at = 0; at < value.length;) {
        character next = character_at(value.chars + at, value.chars + value.length);
        if (at + next.size + sizeof "..." > sizeof shown.chars) {
            memcpy(shown.chars + at, "...", sizeof "...");
            break;
        }
        if (next.fault == FLAW_NOT_UTF8 || next.fault == FLAW_CONTROL ||
            (unsigned char)value.chars[at] < ' ')
            memset(shown.chars + at, '?', next.size);
        else
            memcpy(shown.chars + at, value.chars + at, next.size);
        at += next.size;
    }
    return shown;
}
