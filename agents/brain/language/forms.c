#include "agents/brain/language/forms.h"

#include <inttypes.h>

static form *form_new(arena *store, const form *where, form_type type, const char *text) {
    form *made = arena_new(store, form, 1);
    *made = (form){.type = type, .text = text, .place = where->place};
    return made;
}

list_form list_form_begin(arena *store, const form *where) {
    return (list_form){.made = form_new(store, where, FORM_LIST, ""), .store = store};
}

list_form list_form_call(arena *store, const form *where, const char *head) {
    list_form list = list_form_begin(store, where);
    list_form_add(&list, form_atom(store, where, FORM_SYMBOL, head));
    return list;
}

void list_form_add(list_form *list, const form *item) {
    form *made = list->made;
    if (made->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        form **larger = arena_new(list->store, form *, list->capacity);
        for (uint32_t i = 0; i < made->count; i++)
            larger[i] = made->items[i];
        made->items = larger;
    }
    made->items[made->count++] = (form *)item;
}

void list_form_add_range(list_form *list, const form *parent, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to && i < parent->count; i++)
        list_form_add(list, parent->items[i]);
}

const form *form_atom(arena *store, const form *where, form_type type, const char *text) {
    return form_new(store, where, type, text);
}

const form *form_integer(arena *store, const form *where, int64_t number) {
    form *made = form_new(store, where, FORM_INTEGER, arena_format(store, "%" PRId64, number));
    made->integer = number;
    return made;
}

const form *form_call(arena *store, const form *where, const char *head, const form *first,
                      const form *second) {
    list_form call = list_form_call(store, where, head);
    if (first)
        list_form_add(&call, first);
    if (second)
        list_form_add(&call, second);
    return call.made;
}

uint32_t form_find_symbol(const form *parent, uint32_t from, const char *name) {
    while (from < parent->count && !form_is_symbol(parent->items[from], name))
        from++;
    return from < parent->count ? from : parent->count;
}

const char *form_text(arena *store, const form *source) {
    text written = {0};
    form_write(source, &written);
    return arena_take_text(store, &written);
}

uint32_t form_count_variable(const form *source, const char *name) {
    uint32_t count = form_is_variable(source) && strcmp(source->text, name) == 0;
    form_each (item, source)
        count += form_count_variable(item, name);
    return count;
}
