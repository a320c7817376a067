#include "agents/brain/planning/snapshot.h"

#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"

enum { SLICE_ITEMS = 20000 }; /* under a millisecond */

typedef struct {
    search search;
    const domain *domain;
    belief_snapshot *copy;
    bool is_checking, has_differed;
    uint32_t work; /* in items */
    /* What is being listed. */
    const domain_belief *belief;
    entry_kind kind;
    datum tag;
    const wish *wishes;
} recorder;

static datum tag_of(engine *host, entry_kind kind, uint32_t number) {
    return datum_integer(host, (int64_t)number * ENTRY_KIND_COUNT + kind);
}

static void add_item(recorder *self, datum item) {
    belief_snapshot *copy = self->copy;
    uint32_t at = copy->passed++;
    self->work++;
    if (self->is_checking)
        self->has_differed |= at >= copy->items.count || !datum_equal(copy->items.items[at], item);
    else
        vec_push(&copy->items, datum_hold(self->search.mind->engine, item));
}

static void add_object(recorder *self, const char *name, datum value) {
    if (!value.value || value.type == MULTIFIELD)
        engine_error(self->search.mind->engine,
                     "an argument of '%s' is not a single value, so the planner cannot use it",
                     name);
    else
        add_item(self, value);
}

static bool is_cost(datum value) {
    return datum_is_number(value) && datum_number(value) >= 0 &&
           datum_number(value) <= PDDL_MAX_COST;
}

static bool add_belief(search *solved) {
    recorder *self = container_of(solved, recorder, search);
    const domain_belief *belief = self->belief;
    add_item(self, self->tag);
    for (uint32_t i = 0; i < belief->arity; i++)
        add_object(self, belief->name, solved->variables[i]);
    if (self->kind == ENTRY_VALUE && !engine_halted(solved->mind->engine) &&
        !is_cost(solved->variables[belief->arity - 1]))
        engine_error(solved->mind->engine, "%s is a cost, so must end in a number from 0 to %.0f",
                     describe_term(solved->mind, belief->name, solved->variables, belief->arity),
                     PDDL_MAX_COST);
    return false;
}

static void set_bookmark(belief_snapshot *self, fact *next, bool is_lore) {
    if (self->bookmark)
        fact_release(self->bookmark);
    if (next) {
        fact_hold(next);
        self->next_index = (uint64_t)next->factIndex;
    }
    self->bookmark = next;
    self->marks_lore = is_lore;
}

static fact *find_next_fact(const belief_snapshot *self, const relation *type, bool is_lore) {
    fact *next = self->bookmark;
    if (next && !next->garbage && (uint64_t)next->factIndex == self->next_index &&
        self->marks_lore == is_lore)
        return next;
    for (next = type->template->factList; next && (uint64_t)next->factIndex < self->next_index;)
        next = next->nextTemplateFact;
    return next;
}

/* False if some are left for the next slice. */
static bool add_facts(recorder *self) {
    mind *owner = self->search.mind;
    const relation *type = self->belief->relation;
    bool is_lore = beliefs_shelf(owner, type)->is_lore;
    fact *next = find_next_fact(self->copy, type, is_lore);
    self->search.pinned = self->belief->matches.first;
    for (; next && self->work < SLICE_ITEMS && !engine_halted(owner->engine);
         next = next->nextTemplateFact) {
        self->search.seed = next;
        self->work++;
        solve(&self->search, NULL, 0);
    }
    set_bookmark(self->copy, next, is_lore);
    return !next;
}

/* A query's answers come all at once. */
static bool add_beliefs(recorder *self, entry_kind kind, const domain_belief *beliefs,
                        uint32_t number) {
    mind *owner = self->search.mind;
    const domain_belief *belief = self->belief = &beliefs[number];
    if (!belief->name)
        return true;
    self->kind = kind;
    self->tag = tag_of(owner->engine, kind, number);
    self->search = (search){owner, &belief->matches, belief->arity, .found = add_belief};
    if (belief->relation)
        return add_facts(self);
    solve(&self->search, NULL, 0);
    return true;
}

static bool add_wishes(search *solved) {
    recorder *self = container_of(solved, recorder, search);
    engine *host = solved->mind->engine;
    for (const wish *each = self->wishes; each; each = each->next) {
        const domain_belief *belief = &self->domain->predicates[each->predicate];
        add_item(self,
                 tag_of(host, each->negated ? ENTRY_NEGATED_WISH : ENTRY_WISH, each->predicate));
        for (const parameter *at = each->arguments; at < each->arguments + belief->arity; at++) {
            datum value = (uint32_t)at->variable < solved->variable_count
                              ? solved->variables[at->variable]
                              : at->constant;
            add_item(self, datum_integer(host, value.value ? NO_VARIABLE : at->variable));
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

static bool add_source(recorder *self, const planning_site *site, const expr *inputs) {
    const pddl_domain *pddl = self->domain->pddl;
    uint32_t number = self->copy->source;
    if (number < pddl->type_count)
        return add_beliefs(self, ENTRY_TYPE, self->domain->types, number);
    if ((number -= pddl->type_count) < pddl->predicate_count)
        return add_beliefs(self, ENTRY_FACT, self->domain->predicates, number);
    if ((number -= pddl->predicate_count) < pddl->function_count)
        return add_beliefs(self, ENTRY_VALUE, self->domain->functions, number);
    add_goal(self, site, inputs);
    return true;
}

static snapshot_status pass_on(belief_snapshot *self, mind *owner, const planning_site *site,
                               const expr *inputs, bool is_checking) {
    const pddl_domain *pddl = site->domain->pddl;
    uint32_t goal_source = pddl->type_count + pddl->predicate_count + pddl->function_count;
    recorder taking = {
        .search.mind = owner, .domain = site->domain, .copy = self, .is_checking = is_checking};
    while (self->source <= goal_source && !engine_halted(owner->engine) &&
           add_source(&taking, site, inputs)) {
        self->source++;
        self->next_index = 0;
    }
    if (taking.has_differed)
        return SNAPSHOT_OUTDATED;
    /* A long last slice leaves no time for a search in the same turn. */
    if (self->source <= goal_source || taking.work > SLICE_ITEMS / 4)
        return SNAPSHOT_UNDER_WAY;
    return is_checking && self->passed != self->items.count ? SNAPSHOT_OUTDATED : SNAPSHOT_WHOLE;
}

snapshot_status belief_snapshot_take(belief_snapshot *self, mind *owner, const planning_site *site,
                                     const expr *inputs) {
    return pass_on(self, owner, site, inputs, false);
}

snapshot_status belief_snapshot_check(belief_snapshot *self, mind *owner, const planning_site *site,
                                      const expr *inputs) {
    return pass_on(self, owner, site, inputs, true);
}

void belief_snapshot_rewind(belief_snapshot *self) {
    *self = (belief_snapshot){.items = self->items};
}

void belief_snapshot_release(belief_snapshot *self, engine *host) {
    set_bookmark(self, NULL, false);
    datums_release(host, self->items.items, self->items.count);
}
