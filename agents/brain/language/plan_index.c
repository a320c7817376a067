#include "agents/brain/language/plan_index.h"

#include <math.h>

enum { FEW_PLANS = 12 };

static void file_plan(plan_index *self, uint32_t number, plan_column wanted, datum constant) {
    uint32_t at = 0;
    for (const plan_column *known = self->columns.items; at < self->columns.count; at++)
        if (known[at].relation == wanted.relation && known[at].slot == wanted.slot &&
            known[at].position == wanted.position)
            break;
    if (at == self->columns.count)
        vec_push(&self->columns, wanted);
    plan_column *column = &self->columns.items[at];
    uint64_t hash = datum_hash(constant);
    plan_numbers *alike = map_probe_next(&(map_probe){&column->by_value, hash, 0});
    if (!alike)
        map_add(&column->by_value, hash, alike = memory_new(plan_numbers));
    vec_push(alike, number);
    vec_push(&column->plans, number);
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

static void add_plan(plan_index *self, const goal_type *type, uint32_t number) {
    const plan *added = type->plans.items[number];
    const condition *first = added->conditions.first;
    const probe *field = constant_probe(first);
    uint32_t given = type->arity;
    while (given && !added->parameters[given - 1].constant.value)
        given--;
    self->least_cost = fmin(self->least_cost, added->cost ? -INFINITY : added->fixed_cost);
    if (given)
        file_plan(self, number, (plan_column){.slot = given - 1},
                  added->parameters[given - 1].constant);
    else if (field)
        file_plan(self, number,
                  (plan_column){first->relation, field->slot, .position = field->position},
                  field->constant);
    else
        self->unfiled[number / 64] |= (uint64_t)1 << (number % 64);
}

void plan_index_build(goal_type *type) {
    if (type->plans.count <= FEW_PLANS)
        return;
    plan_index *self = type->plan_index = memory_new(plan_index);
    self->unfiled = memory_zeroed(plan_bit_words(type), sizeof(uint64_t));
    self->shortlist = memory_zeroed(plan_bit_words(type), sizeof(uint64_t));
    self->least_cost = INFINITY;
    for (uint32_t number = 0; number < type->plans.count; number++)
        add_plan(self, type, number);
}

void plan_index_free(goal_type *type) {
    plan_index *self = type->plan_index;
    if (!self)
        return;
    vec_each (column, &self->columns) {
        plan_numbers *alike;
        map_each (alike, &column->by_value) {
            vec_free(alike);
            free(alike);
        }
        map_free(&column->by_value);
        vec_free(&column->plans);
    }
    vec_free(&self->columns);
    free(self->unfiled);
    free(self->shortlist);
    free(self);
}
