/* forms.h: making new forms out of an author's, which keep the author's places. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_FORMS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_FORMS_H

#include "runtime/base/words.h"
#include "runtime/reader.h"

/* A list under construction: start it with list_form_begin. */
typedef struct list_form {
    form *made;
    uint32_t capacity;
    arena *store;
} list_form;

list_form list_form_begin(arena *store, const form *where);
/* The same, with a symbol as its first item. */
list_form list_form_call(arena *store, const form *where, const char *head);
void list_form_add(list_form *list, const form *item);
void list_form_add_range(list_form *list, const form *parent, uint32_t from, uint32_t to);

const form *form_atom(arena *store, const form *where, form_type type, const char *text);
const form *form_integer(arena *store, const form *where, int64_t number);
/* (head first [second]); `second` may be NULL, and so may both. */
const form *form_call(arena *store, const form *where, const char *head, const form *first,
                      const form *second);

/* The index of the first item from `from` that is that symbol, or the count. */
uint32_t form_find_symbol(const form *parent, uint32_t from, const char *name);
/* How often the variable of that name is written in it, at any depth. */
uint32_t form_count_variable(const form *source, const char *name);
const char *form_text(arena *store, const form *source);

#endif
