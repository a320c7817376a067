/* values.h: between wits.h's values and terms of the form that json_read gives. */
#ifndef WITS_APP_EMBEDDING_VALUES_H
#define WITS_APP_EMBEDDING_VALUES_H

#include "app/wits.h"
#include "runtime/base/vec.h"
#include "runtime/term.h"

typedef VEC(wits_value) value_store;

/* Each begins `out` afresh. NULL for a slot with no key, a number that is not finite, or lists
 * nested deeper than any slot can hold. */
const term *value_to_term(const wits_value *value, term_builder *out);
const term *slots_to_term(const wits_value *slots, size_t count, term_builder *out);
const term *facts_to_term(const wits_value *facts, size_t count, term_builder *out);

/* The children of a frame or list. They point into it and into `store`, which is emptied first. */
const wits_value *values_of(const term *parent, value_store *store);

#endif
