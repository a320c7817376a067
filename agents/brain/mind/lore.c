#include "agents/brain/mind/lore.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/index.h"

/* Whether asserting its facts does nothing but file them, and only the solver reads them. */
static bool can_be_shared(const mind *self, const relation *type) {
    const program *loaded = self->program;
    return !loaded->reads_every_fact && !loaded->may_use_fact_indices && !type->is_queried &&
           fact_is_unmatched(self->engine, type->template) && !type->is_event && !type->lifetime &&
           !type->triggers.count && !type->tremors.count && !type->conflicts.count;
}

static const relation *relation_asserted(program *loaded, const expr *call) {
    bool is_assert = call && call->argList && call->argList->type == DEFTEMPLATE_PTR &&
                     strcmp(call_name(call), "assert") == 0;
    return is_assert ? relation_of(loaded, call->argList->value) : NULL;
}

static bool is_constant(const expr *value) {
    for (const expr *field = value->argList; field; field = field->nextArg)
        if (field->type > STRING)
            return false;
    return value->type <= STRING || value->type == FACT_STORE_MULTIFIELD;
}

static bool asserts_constants(program *loaded, const expr *call, const relation *type) {
    if (relation_asserted(loaded, call) != type)
        return false;
    const expr *value = call->argList->nextArg;
    for (uint32_t slot = 0; slot < type->slot_count; slot++, value = value->nextArg)
        if (!value || !is_constant(value))
            return false;
    return true;
}

static lore *lore_of(workshop *shop, const relation *type) {
    while (shop->lore.count <= type->number)
        vec_push(&shop->lore, (lore){0});
    return &shop->lore.items[type->number];
}

static void set_ends(mind *self, const relation *type, fact *first, fact *last) {
    shelf *own = beliefs_shelf(self, type);
    self->stocked |= type->bit;
    own->first = type->template->factList = first;
    own->last = type->template->lastFact = last;
}

/* The first mind asserts them as usual, and then hands them over. */
static const expr *found_lore(mind *self, const relation *type, const expr *first) {
    engine *host = self->engine;
    long long first_index = host->facts->NextFactIndex;
    const expr *call = first;
    uint32_t count = 0;
    for (; asserts_constants(self->program, call, type); call = call->nextArg)
        count++;
    if (!count || self->fact_count + count > self->quotas->facts)
        return first;
    for (const expr *each = first; each != call; each = each->nextArg)
        evaluate(host, each);
    shelf *own = beliefs_shelf(self, type);
    if (own->count != count || host->facts->NextFactIndex != first_index + count)
        return call;
    fact *oldest = type->template->factList, *newest = type->template->lastFact;
    facts_detach_from(host, oldest);
    *lore_of(self->shop, type) =
        (lore){{oldest, newest, count, .indexes = own->indexes}, first, call};
    own->indexes = NULL;
    own->is_lore = true;
    self->lore_count++;
    return call;
}

static const expr *take_up(mind *self, const relation *type, const lore *common) {
    shelf *own = beliefs_shelf(self, type);
    set_ends(self, type, common->facts.first, common->facts.last);
    own->is_lore = true;
    self->lore_count++;
    own->count = common->facts.count;
    self->engine->facts->NextFactIndex += own->count;
    self->fact_count += own->count;
    self->change_count += own->count;
    self->changed |= type->bit;
    agent_count_many(&self->agent, EVENT_BELIEF_ADDED, own->count);
    return common->next;
}

const expr *lore_inherit(mind *self, const expr *call) {
    const relation *type = relation_asserted(self->program, call);
    if (!type || !can_be_shared(self, type) || beliefs_shelf(self, type)->count ||
        beliefs_shelf(self, type)->indexes || agent_is_heard(&self->agent, EVENT_BELIEF_ADDED))
        return call;
    const lore *common = lore_of(self->shop, type);
    if (!common->first)
        return found_lore(self, type, call);
    bool is_alike = common->first == call &&
                    common->facts.first->factIndex == self->engine->facts->NextFactIndex &&
                    self->fact_count + common->facts.count <= self->quotas->facts;
    return is_alike ? take_up(self, type, common) : call;
}

void lore_copy(mind *self, const relation *type) {
    shelf *own = beliefs_shelf(self, type);
    indexes_free(own);
    own->is_lore = false;
    self->lore_count--;
    set_ends(self, type, NULL, NULL);
    facts_copy_in(self->engine, lore_of(self->shop, type)->facts.first, self->owner);
    set_ends(self, type, type->template->factList, type->template->lastFact);
}

void lore_copy_all(mind *self) {
    for (uint32_t i = 0; self->lore_count; i++)
        lore_make_own(self, self->program->relations.items[i]);
}

static int by_index(const void *left, const void *right) {
    long long one = (*(fact *const *)left)->factIndex, other = (*(fact *const *)right)->factIndex;
    return COMPARE(one, other);
}

void lore_each_fact(mind *self, void (*visit)(void *context, const fact *held), void *context) {
    VEC(const fact *) oldest = {0};
    for (uint32_t i = 0; i < self->shelves.count; i++)
        if (self->shelves.items[i].is_lore)
            vec_push(&oldest, self->shop->lore.items[i].facts.first);
    vec_sort(&oldest, by_index);
    const fact *own = self->engine->facts->FactList;
    vec_each (first, &oldest) {
        for (; own && own->factIndex < (*first)->factIndex; own = own->nextFact)
            visit(context, own);
        for (const fact *common = *first; common; common = common->nextTemplateFact)
            visit(context, common);
    }
    for (; own; own = own->nextFact)
        visit(context, own);
    vec_free(&oldest);
}

void lore_free(workshop *shop) {
    engine *host = &shop->program->engine;
    vec_each (each, &shop->lore) {
        indexes_free(&each->facts);
        for (fact *common = each->facts.first, *next; common; common = next) {
            next = common->nextTemplateFact;
            fact_deinstall_values(host, common);
            fact_discard(host, common);
        }
    }
    vec_free(&shop->lore);
}
