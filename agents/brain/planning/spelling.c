#include "agents/brain/planning/spelling.h"

typedef struct {
    const char *name, *written;
} spelling;

bool is_spelling_of(const char *written, const char *lower_case) {
    while (*written && ascii_lower(*written) == *lower_case)
        written++, lower_case++;
    return !*written && !*lower_case;
}

static void note_symbol(spellings *self, const char *written) {
    char *name = arena_copy_string(&self->store, written);
    for (char *letter = name; *letter; letter++)
        *letter = ascii_lower(*letter);
    spelling *known = map_find_named(&self->by_lower_case, name);
    if (!known)
        map_add_named(&self->by_lower_case,
                      arena_copy(&self->store, &(spelling){name, written}, sizeof(spelling)));
    else if (strcmp(name, written) == 0)
        known->written = written;
}

static void note_symbols(spellings *self, const form *source) {
    if (source->type == FORM_SYMBOL)
        note_symbol(self, source->text);
    form_each (item, source)
        note_symbols(self, item);
}

void spellings_gather(spellings *self, const rulebook *book) {
    vec_each (item, &book->constructs)
        note_symbols(self, (*item)->source);
    vec_each (belief, &book->beliefs)
        note_symbols(self, *belief);
    vec_each (goal, &book->goals)
        note_symbols(self, *goal);
}

const char *spelling_of(const spellings *self, const char *lower_case) {
    const spelling *known = map_find_named(&self->by_lower_case, lower_case);
    return known ? known->written : lower_case;
}

void spellings_free(spellings *self) {
    map_free(&self->by_lower_case);
    arena_free(&self->store);
}
