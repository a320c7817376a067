#include "app/embedding/values.h"

#include <math.h>
#include <string.h>

static bool add_field(const wits_value *value, term_builder *out) {
    if (value->text)
        term_add_text(out, TERM_STRING, value->text, strlen(value->text));
    else if (fabs(value->number) < 0x1p63 && (double)(int64_t)value->number == value->number)
        term_add_integer(out, (int64_t)value->number);
    else
        term_add_float(out, value->number);
    return !value->items && (value->text || isfinite(value->number));
}

static bool add_value(const wits_value *value, term_builder *out) {
    if (!value->items)
        return add_field(value, out);
    term_open_list(out);
    for (size_t i = 0; i < value->count; i++)
        if (!add_field(&value->items[i], out))
            return false;
    term_close(out);
    return true;
}

static bool add_slots(const wits_value *slots, size_t count, term_builder *out) {
    term_open(out, "");
    for (size_t i = 0; i < count; i++) {
        if (!slots[i].key)
            return false;
        term_key(out, slots[i].key);
        if (!add_value(&slots[i], out))
            return false;
    }
    term_close(out);
    return true;
}

const term *value_to_term(const wits_value *value, term_builder *out) {
    term_begin(out);
    return add_value(value, out) ? term_built(out) : NULL;
}

const term *slots_to_term(const wits_value *slots, size_t count, term_builder *out) {
    term_begin(out);
    return add_slots(slots, count, out) ? term_built(out) : NULL;
}

const term *facts_to_term(const wits_value *facts, size_t count, term_builder *out) {
    term_begin(out);
    term_open_list(out);
    for (size_t i = 0; i < count; i++)
        if (!add_slots(facts[i].items, facts[i].count, out))
            return NULL;
    term_close(out);
    return term_built(out);
}

static const wits_value *add_children(const term *parent, value_store *store) {
    wits_value *first = store->items + store->count, *next = first;
    store->count += parent->count;
    term_each (child, parent) {
        const term *value = child->type == TERM_SLOT ? term_children(child) : child;
        *next = (wits_value){.key = child->type == TERM_SLOT ? term_text(child) : NULL};
        if (term_is_number(value)) {
            next->number = term_number(value);
        } else if (value->type == TERM_LIST || value->type == TERM_COMPOUND) {
            next->items = add_children(value, store);
            next->count = value->count;
        } else {
            next->text = term_text(value);
        }
        next++;
    }
    return first;
}

/* No term is smaller than its header, so the store never moves while it is filled. */
const wits_value *values_of(const term *parent, value_store *store) {
    store->count = 0;
    vec_reserve(store, parent->size / sizeof(term));
    return add_children(parent, store);
}
