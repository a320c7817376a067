/* characters.h: the characters that slip into a rule file unseen, and what to tell its author. */
#ifndef WITS_RUNTIME_READER_CHARACTERS_H
#define WITS_RUNTIME_READER_CHARACTERS_H

#include "runtime/mistakes.h"

typedef enum {
    FLAW_NONE,
    FLAW_NOT_UTF8,
    FLAW_HARD_SPACE,
    FLAW_INVISIBLE,
    FLAW_CURLY_QUOTE,
    FLAW_CONTROL,
    FLAW_COUNT
} flaw;

typedef struct {
    uint32_t size; /* in bytes, at least 1 */
    flaw fault;    /* if it stood outside a string or comment */
} character;

/* The character at `at`, which is before `end`. */
character character_at(const char *at, const char *end);
/* True, with a mistake at `start`, if the source is in UTF-16. */
bool characters_refuse_utf16(const char *source, size_t length, source_place start,
                             mistakes *found);

/* Each kind of flaw has one cause, so it is reported once. All zeroes is an empty one. */
typedef struct {
    struct {
        source_place first;
        uint32_t lines, last_line;
    } kinds[FLAW_COUNT];
} flaws;

void flaws_note(flaws *seen, flaw fault, source_place place);
void flaws_report(const flaws *seen, mistakes *found);

#endif
