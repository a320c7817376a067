#include "runtime/reader/characters.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/utf8.h"

static const char *const flaw_messages[FLAW_COUNT] = {
    [FLAW_NOT_UTF8] = "this character is not valid UTF-8; save the file as UTF-8",
    [FLAW_HARD_SPACE] = "this is a non-breaking space; type an ordinary space",
    [FLAW_INVISIBLE] =
        "there is an invisible character here, such as a zero-width space; delete it",
    [FLAW_CURLY_QUOTE] = "this is a curly quote; type a straight one",
    [FLAW_CONTROL] = "there is a control character here; delete it",
};

static flaw flaw_of(uint32_t code) {
    switch (code) {
    case '\t':
    case '\n':
    case '\f':
    case '\r':
        return FLAW_NONE;
    case 0x00a0:
    case 0x2007:
    case 0x202f:
        return FLAW_HARD_SPACE;
    case 0x200b:
    case 0x2060:
    case 0xfeff:
        return FLAW_INVISIBLE;
    case 0x2018:
    case 0x2019:
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return FLAW_CURLY_QUOTE;
    default:
        return code < ' ' || code == 0x7f ? FLAW_CONTROL : FLAW_NONE;
    }
}

character character_at(const char *at, const char *end) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const character invalid = {1, FLAW_NOT_UTF8};
    uint32_t lead = (unsigned char)*at;
    if (lead < 0x80)
        return (character){1, flaw_of(lead)};
    uint32_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead > 0xf4 || (size_t)(end - at) < size)
        return invalid;
    uint32_t code = lead & (0x7fU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (!utf8_continues(at[i]))
            return invalid;
        code = code << 6 | ((unsigned char)at[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least_code[size] || code > 0x10ffff || is_surrogate)
        return invalid;
    return (character){size, flaw_of(code)};
}

bool characters_refuse_utf16(const char *source, size_t length, source_place start,
                             mistakes *found) {
    bool has_mark =
        length >= 2 && (memcmp(source, "\xff\xfe", 2) == 0 || memcmp(source, "\xfe\xff", 2) == 0);
    bool alternates = length >= 4 && !source[0] != !source[1] && !source[0] == !source[2] &&
                      !source[1] == !source[3];
    if (has_mark || alternates)
        mistake_at(found, start, "this file is in UTF-16; save it as UTF-8");
    return has_mark || alternates;
}

void flaws_note(flaws *seen, flaw fault, source_place place) {
    if (!seen->kinds[fault].lines)
        seen->kinds[fault].first = place;
    else if (seen->kinds[fault].last_line == place.line)
        return;
    seen->kinds[fault].lines++;
    seen->kinds[fault].last_line = place.line;
}

void flaws_report(const flaws *seen, mistakes *found) {
    for (int fault = FLAW_NONE + 1; fault < FLAW_COUNT; fault++) {
        uint32_t lines = seen->kinds[fault].lines;
        source_place first = seen->kinds[fault].first;
        if (lines == 1)
            mistake_at(found, first, "%s", flaw_messages[fault]);
        else if (lines > 1)
            mistake_at(found, first,
                       "%s (%" PRIu32 " lines have this, the last is line %" PRIu32 ")",
                       flaw_messages[fault], lines, seen->kinds[fault].last_line);
    }
}
