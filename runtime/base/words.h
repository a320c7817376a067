/* words.h: short lists of names. */
#ifndef WITS_RUNTIME_BASE_WORDS_H
#define WITS_RUNTIME_BASE_WORDS_H

#include <stdbool.h>
#include <string.h>

static inline bool name_is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

#endif
