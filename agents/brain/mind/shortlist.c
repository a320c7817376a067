#include "agents/brain/mind/shortlist.h"

#include "agents/brain/mind/beliefs.h"

static void admit(uint64_t *listed, const number_vec *numbers) {
    vec_each (number, numbers)
        listed[*number / 64] |= (uint64_t)1 << (*number % 64);
}

static void admit_for(uint64_t *listed, const constant_column *column, datum value) {
    const number_vec *alike = map_probe_next(&(map_probe){&column->by_value, datum_hash(value), 0});
    if (alike)
        admit(listed, alike);
}

static void admit_believed(uint64_t *listed, const constant_column *column, mind *believer) {
    if (!believer || beliefs_shelf(believer, column->relation)->count > column->by_value.count) {
        admit(listed, &column->filed);
        return;
    }
    for (const fact *each = column->relation->template->factList; each;
         each = each->nextTemplateFact)
        admit_for(listed, column, fact_field(each, column->slot, column->position));
}

void shortlist_plans(const frame *owner, mind *believer) {
    const constant_index *index = owner->type->plan_index;
    memcpy(index->shortlist, index->unfiled, index->words * sizeof(uint64_t));
    vec_each (column, &index->columns) {
        if (column->relation)
            admit_believed(index->shortlist, column, believer);
        else if (owner->arguments[column->slot].value)
            admit_for(index->shortlist, column, owner->arguments[column->slot]);
        else
            admit(index->shortlist, &column->filed);
    }
    for (uint32_t i = 0; i < index->words; i++)
        index->shortlist[i] &= ~owner->tried[i];
}

void shortlist_triggers(const relation *type, const fact *added) {
    const constant_index *index = type->trigger_index;
    memcpy(index->shortlist, index->unfiled, index->words * sizeof(uint64_t));
    vec_each (column, &index->columns)
        admit_for(index->shortlist, column, fact_field(added, column->slot, column->position));
}

uint32_t shortlist_search(const constant_index *index, uint32_t from) {
    for (; from < index->count; from = from / 64 * 64 + 64) {
        uint64_t rest = index->shortlist[from / 64] >> (from % 64);
        if (rest)
            return from + (uint32_t)__builtin_ctzll(rest);
    }
    return index->count;
}
