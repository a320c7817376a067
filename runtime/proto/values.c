/* Numbers and tuples, and the checks of their types. */
#include "runtime/proto/compiler.h"

enum { MOST_TUPLE_DEPTH = 8 };

const value *value_of_column(compiler *self, uint32_t column) {
    return arena_copy(&self->scratch, &(value){column, .numbers = 1}, sizeof(value));
}

const value *value_of_number(compiler *self, double number) {
    return value_of_column(self, emit_number(self, number));
}

const value *value_of_items(compiler *self, const value **items, uint32_t count) {
    value whole = {NO_COLUMN, count, .items = items};
    for (uint32_t at = 0; at < count; at++) {
        if (!items[at])
            return NULL;
        whole.numbers += items[at]->numbers;
        whole.depth = items[at]->depth < whole.depth ? whole.depth : items[at]->depth + 1;
    }
    if (whole.depth > MOST_TUPLE_DEPTH)
        return compiler_fail(self, "tuples nest over %d deep here; make them flatter",
                             MOST_TUPLE_DEPTH);
    if (whole.numbers > PROTO_MOST_NUMBERS)
        return compiler_fail(self, "this tuple holds over %d numbers; make it smaller",
                             PROTO_MOST_NUMBERS);
    return arena_copy(&self->scratch, &whole, sizeof whole);
}

const value *value_of_vector(compiler *self, instruction step) {
    const value **items = arena_new(&self->scratch, const value *, 3);
    for (uint32_t axis = 0; axis < 3; axis++, step.slot++)
        items[axis] = value_of_column(self, emit_instruction(self, step));
    return value_of_items(self, items, 3);
}

static uint32_t *list_columns(const value *whole, uint32_t *out) {
    if (!whole->count)
        *out++ = whole->column;
    for (uint32_t at = 0; at < whole->count; at++)
        out = list_columns(whole->items[at], out);
    return out;
}

uint32_t *value_columns(compiler *self, const value *whole) {
    uint32_t *columns = arena_new(&self->scratch, uint32_t, whole->numbers);
    list_columns(whole, columns);
    return columns;
}

const value *value_from_columns(compiler *self, const value *like, const uint32_t *columns) {
    if (!like->count)
        return value_of_column(self, *columns);
    const value **items = arena_new(&self->scratch, const value *, like->count);
    for (uint32_t at = 0; at < like->count; columns += like->items[at++]->numbers)
        items[at] = value_from_columns(self, like->items[at], columns);
    return value_of_items(self, items, like->count);
}

const value *value_from_slots(compiler *self, const value *like, instruction step) {
    uint32_t *columns = arena_new(&self->scratch, uint32_t, like->numbers);
    for (uint32_t at = 0; at < like->numbers; at++, step.slot++)
        columns[at] = emit_instruction(self, step);
    return value_from_columns(self, like, columns);
}

void value_store(compiler *self, const value *stored, uint32_t first_slot) {
    const uint32_t *columns = value_columns(self, stored);
    for (uint32_t at = 0; at < stored->numbers; at++)
        emit_with(self, STEP(.op = OP_STORE, .slot = first_slot + at), columns[at], NO_COLUMN);
}

bool values_align(compiler *self, const char *user, const value **left, const value **right) {
    const value *one = *left, *other = *right;
    if (!one || !other)
        return false;
    if (!one->count != !other->count)
        return compiler_fail(self,
                             "%s has a number and a tuple; give it two of one kind (a script's "
                             "parameter is a number, unless written as (NAME (tup 0 0)))",
                             user);
    if (!one->count)
        return true;
    uint32_t count = one->count > other->count ? one->count : other->count;
    const value **lefts = arena_new(&self->scratch, const value *, count);
    const value **rights = arena_new(&self->scratch, const value *, count);
    for (uint32_t at = 0; at < count; at++) {
        lefts[at] = at < one->count ? one->items[at] : value_of_number(self, 0);
        rights[at] = at < other->count ? other->items[at] : value_of_number(self, 0);
        if (!values_align(self, user, &lefts[at], &rights[at]))
            return false;
    }
    *left = value_of_items(self, lefts, count);
    *right = value_of_items(self, rights, count);
    return *left && *right;
}

bool value_is_number(compiler *self, const char *user, const value *given) {
    if (given && given->count)
        compiler_fail(self, "%s needs a number, and has a tuple; take one out with elt or len",
                      user);
    return given && !given->count;
}

bool value_is_local(compiler *self, const char *user, const value *given) {
    const uint32_t *columns = given ? value_columns(self, given) : NULL;
    for (uint32_t at = 0; given && at < given->numbers; at++)
        if (column_is_field(self, columns[at]))
            return compiler_fail(self,
                                 "%s needs a member's own value, and has one for each neighbour; "
                                 "reduce it with a hood, or choose with mux",
                                 user);
    return given;
}

const value *value_select(compiler *self, const char *user, uint32_t test, const value *yes,
                          const value *no) {
    if (!values_align(self, user, &yes, &no))
        return NULL;
    uint32_t *chosen = value_columns(self, yes), *others = value_columns(self, no);
    for (uint32_t at = 0; at < yes->numbers; at++)
        chosen[at] = emit_arithmetic(self, OP_SELECT, test, chosen[at], others[at]);
    return value_from_columns(self, yes, chosen);
}
