#include "agents/brain/mind/shortlist.h"

#include "agents/brain/language/plan_index.h"
#include "agents/brain/mind/beliefs.h"

static void admit(uint64_t *listed, const plan_numbers *plans) {
    vec_each (number, plans)
        listed[*number / 64] |= (uint64_t)1 << (*number % 64);
}

static void admit_for(uint64_t *listed, const plan_column *column, datum value) {
    const plan_numbers *alike =
        map_probe_next(&(map_probe){&column->by_value, datum_hash(value), 0});
    if (alike)
        admit(listed, alike);
}

static void admit_believed(uint64_t *listed, const plan_column *column, mind *believer) {
    if (!believer || beliefs_shelf(believer, column->relation)->count > column->by_value.count) {
        admit(listed, &column->plans);
        return;
    }
    for (const fact *each = column->relation->template->factList; each;
         each = each->nextTemplateFact)
        admit_for(listed, column, fact_field(each, column->slot, column->position));
}

void shortlist_draw(const frame *owner, mind *believer) {
    const plan_index *index = owner->type->plan_index;
    uint32_t words = plan_bit_words(owner->type);
    memcpy(index->shortlist, index->unfiled, words * sizeof(uint64_t));
    vec_each (column, &index->columns) {
        if (column->relation)
            admit_believed(index->shortlist, column, believer);
        else if (owner->arguments[column->slot].value)
            admit_for(index->shortlist, column, owner->arguments[column->slot]);
        else
            admit(index->shortlist, &column->plans);
    }
    for (uint32_t i = 0; i < words; i++)
        index->shortlist[i] &= ~owner->tried[i];
}

uint32_t shortlist_next(const goal_type *type, uint32_t from) {
    for (; from < type->plans.count; from = from / 64 * 64 + 64) {
        uint64_t rest = type->plan_index->shortlist[from / 64] >> (from % 64);
        if (rest)
            return from + (uint32_t)__builtin_ctzll(rest);
    }
    return type->plans.count;
}
