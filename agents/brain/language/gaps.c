#include "agents/brain/language/gaps.h"

#include <string.h>

#define SEPARATORS " \t\r\n()"

/* The word after the next `opening`, such as "(def", and the rest of its keyword; NULL if none. */
static const char *next_name(const char *source, const char *opening) {
    const char *at = strstr(source, opening);
    if (!at)
        return NULL;
    at += 1 + strcspn(at + 1, SEPARATORS);
    return at + strspn(at, SEPARATORS);
}

void gaps_add_name(gaps *self, const char *name, arena *store) {
    if (*name)
        map_add_name(&self->names, name, store);
}

void gaps_add_text(gaps *self, const char *source, arena *store) {
    static const char *const openings[] = {"(def", "(for "};
    /* Then it is in another encoding, or is no text at all. */
    self->has_unread_file |= !strstr(source, openings[0]);
    for (size_t i = 0; i < count_of(openings); i++)
        for (const char *at = source; (at = next_name(at, openings[i]));)
            gaps_add_name(self, arena_string(store, at, strcspn(at, SEPARATORS)), store);
}

bool gaps_may_hold(const gaps *self, const char *name) {
    return self->has_unread_file || map_find_named(&self->names, name);
}

void gaps_free(gaps *self) {
    map_free(&self->names);
}

bool text_defines(const char *source, const char *opening, const char *name) {
    size_t length = strlen(name);
    for (const char *at = source; (at = next_name(at, opening));)
        if (strcspn(at, SEPARATORS) == length && strncmp(at, name, length) == 0)
            return true;
    return false;
}
