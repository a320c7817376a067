#include "agents/brain/planning/snapshot.h"

#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"

typedef struct {
    search search;
    const domain *domain;
    datum_vec items;
    /* What is being listed. */
    const domain_belief *belief;
    entry_kind kind;
    datum tag;
    const wish *wishes;
} recorder;

static datum tag_of(engine *host, entry_kind kind, uint32_t number) {
    return datum_integer(host, (int64_t)number * ENTRY_KIND_COUNT + kind);
}

static void add_object(recorder *self, const char *name, datum value) {
    if (!value.value || value.type == MULTIFIELD)
        engine_error(self->search.mind->engine,
                     "an argument of '%s' is not a single value, so the planner cannot use it",
                     name);
    vec_push(&self->items, value);
}

static bool is_cost(datum value) {
    return datum_is_number(value) && datum_number(value) >= 0 &&
           datum_number(value) <= PDDL_MAX_COST;
}

static bool add_belief(search *solved) {
    recorder *self = container_of(solved, recorder, search);
    const domain_belief *belief = self->belief;
    vec_push(&self->items, self->tag);
    for (uint32_t i = 0; i < belief->arity; i++)
        add_object(self, belief->name, solved->variables[i]);
    if (self->kind == ENTRY_VALUE && !engine_halted(solved->mind->engine) &&
        !is_cost(vec_last(&self->items)))
        engine_error(solved->mind->engine, "%s is a cost, so must end in a number from 0 to %.0f",
                     describe_term(solved->mind, belief->name, solved->variables, belief->arity),
                     PDDL_MAX_COST);
    return false;
}

static void add_beliefs(recorder *self, entry_kind kind, const domain_belief *beliefs,
                        uint32_t count) {
    mind *owner = self->search.mind;
    self->kind = kind;
    for (uint32_t i = 0; i < count && !engine_halted(owner->engine); i++) {
        if (!beliefs[i].name)
            continue;
        self->belief = &beliefs[i];
        self->tag = tag_of(owner->engine, kind, i);
        self->search = (search){owner, &beliefs[i].matches, beliefs[i].arity, .found = add_belief};
        solve(&self->search, NULL, 0);
    }
}

static bool add_wishes(search *solved) {
    recorder *self = container_of(solved, recorder, search);
    engine *host = solved->mind->engine;
    for (const wish *each = self->wishes; each; each = each->next) {
        const domain_belief *belief = &self->domain->predicates[each->predicate];
        vec_push(&self->items,
                 tag_of(host, each->negated ? ENTRY_NEGATED_WISH : ENTRY_WISH, each->predicate));
        for (const parameter *at = each->arguments; at < each->arguments + belief->arity; at++) {
            datum value = (uint32_t)at->variable < solved->variable_count
                              ? solved->variables[at->variable]
                              : at->constant;
            vec_push(&self->items, datum_integer(host, value.value ? NO_VARIABLE : at->variable));
            add_object(self, belief->name, value.value ? value : host->nil);
        }
    }
    return false;
}

static void add_goal(recorder *self, const planning_site *site, const expr *inputs) {
    mind *owner = self->search.mind;
    datum_vec given = {0};
    for (; inputs; inputs = inputs->nextArg)
        vec_push(&given, evaluate(owner->engine, inputs));
    for (const wish_group *each = site->groups; each && !engine_halted(owner->engine);
         each = each->next) {
        self->wishes = each->wishes;
        self->search =
            (search){owner, &each->range, site->goal->variable_count, .found = add_wishes};
        solve(&self->search, given.items, given.count);
    }
    vec_free(&given);
}

datum snapshot_take(mind *self, const planning_site *site, const expr *inputs) {
    const domain *within = site->domain;
    recorder taking = {.search.mind = self, .domain = within};
    add_beliefs(&taking, ENTRY_TYPE, within->types, within->pddl->type_count);
    add_beliefs(&taking, ENTRY_FACT, within->predicates, within->pddl->predicate_count);
    add_beliefs(&taking, ENTRY_VALUE, within->functions, within->pddl->function_count);
    add_goal(&taking, site, inputs);
    datum taken = datum_list(self->engine, taking.items.items,
                             engine_halted(self->engine) ? 0 : taking.items.count);
    vec_free(&taking.items);
    return taken;
}
