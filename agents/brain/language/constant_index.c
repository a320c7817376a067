#include "agents/brain/language/constant_index.h"

#include <math.h>

enum { FEW_PLANS = 12, FEW_TRIGGERS = 6 };

static constant_index *create(uint32_t count) {
    constant_index *self = memory_new(constant_index);
    self->count = count;
    self->words = count / 64 + 1;
    self->unfiled = memory_zeroed(self->words, sizeof(uint64_t));
    self->shortlist = memory_zeroed(self->words, sizeof(uint64_t));
    self->least_cost = INFINITY;
    return self;
}

static void file(constant_index *self, uint32_t number, constant_column wanted, datum constant) {
    uint32_t at = 0;
    for (const constant_column *known = self->columns.items; at < self->columns.count; at++)
        if (known[at].relation == wanted.relation && known[at].slot == wanted.slot &&
            known[at].position == wanted.position)
            break;
    if (at == self->columns.count)
        vec_push(&self->columns, wanted);
    constant_column *column = &self->columns.items[at];
    uint64_t hash = datum_hash(constant);
    number_vec *alike = map_probe_next(&(map_probe){&column->by_value, hash, 0});
    if (!alike)
        map_add(&column->by_value, hash, alike = memory_new(number_vec));
    vec_push(alike, number);
    vec_push(&column->filed, number);
}

/* The last, as kinds come before particulars; but none after a test, which could raise an error. */
static const probe *constant_probe(const condition *first) {
    const probe *found = NULL;
    if (!first || first->kind != CONDITION_PATTERN)
        return NULL;
    for (const probe *at = first->probes; at->op != PROBE_END && !at->constraints; at++)
        if (probe_is_fixed(at) && at->constant.value)
            found = at;
    return found;
}

static void file_by_pattern(constant_index *self, uint32_t number, const condition *pattern) {
    const probe *field = constant_probe(pattern);
    if (field)
        file(self, number,
             (constant_column){pattern->relation, field->slot, .position = field->position},
             field->constant);
    else
        self->unfiled[number / 64] |= (uint64_t)1 << (number % 64);
}

static void add_plan(constant_index *self, const goal_type *type, uint32_t number) {
    const plan *added = type->plans.items[number];
    uint32_t given = type->arity;
    while (given && !added->parameters[given - 1].constant.value)
        given--;
    self->least_cost = fmin(self->least_cost, added->cost ? -INFINITY : added->fixed_cost);
    if (given)
        file(self, number, (constant_column){.slot = given - 1},
             added->parameters[given - 1].constant);
    else
        file_by_pattern(self, number, added->conditions.first);
}

constant_index *constant_index_of_plans(const goal_type *type) {
    constant_index *self = type->plans.count > FEW_PLANS ? create(type->plans.count) : NULL;
    for (uint32_t number = 0; self && number < self->count; number++)
        add_plan(self, type, number);
    return self;
}

constant_index *constant_index_of_triggers(const relation *type) {
    constant_index *self =
        type->triggers.count > FEW_TRIGGERS ? create(type->triggers.count) : NULL;
    for (uint32_t number = 0; self && number < self->count; number++)
        file_by_pattern(self, number, type->triggers.items[number].pattern);
    return self;
}

void constant_index_free(constant_index *self) {
    if (!self)
        return;
    vec_each (column, &self->columns) {
        number_vec *alike;
        map_each (alike, &column->by_value) {
            vec_free(alike);
            free(alike);
        }
        map_free(&column->by_value);
        vec_free(&column->filed);
    }
    vec_free(&self->columns);
    free(self->unfiled);
    free(self->shortlist);
    free(self);
}
