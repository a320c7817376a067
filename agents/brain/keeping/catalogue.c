#include "agents/brain/keeping/catalogue.h"

#include "agents/brain/clips/stock.h"
#include "agents/brain/talk/remote.h"

static uint64_t hash_of_pointer(const void *pointer) {
    return hash_mix(0, (uintptr_t)pointer);
}

static uint64_t hash_of_rule(const char *module, const char *name, uint32_t branch) {
    return hash_mix(hash_mix(hash_string(name), module ? hash_string(module) : 0), branch);
}

static void *first_with(const map *table, uint64_t hash) {
    return map_probe_next(&(map_probe){table, hash, 0});
}

const char *module_name(const struct defmodule *module) {
    return strcmp(ValueToString(module->name), "MAIN") == 0 ? NULL : ValueToString(module->name);
}

struct constructHeader *module_first(void *env, struct defmodule *module, const char *keyword) {
    const struct defmoduleItemHeader *items =
        GetModuleItem(env, module, FindModuleItem(env, keyword)->moduleIndex);
    return items->firstItem;
}

/* The steps, and then those of the finally, each close with an end and a jump. */
static uint32_t count_steps(const plan *counted) {
    const step *last = counted->finally ? counted->finally : counted->steps;
    while (last->op != STEP_END)
        last++;
    return (uint32_t)(last - counted->steps) + 2;
}

static void list_plan(catalogue *self, const goal_type *goal, const plan *compiled) {
    listed_plan *entry = &self->plans[compiled->number];
    *entry = (listed_plan){goal, compiled, .step_count = count_steps(compiled)};
    for (const step *at = compiled->steps; at < compiled->steps + entry->step_count; at++) {
        if (at->op != STEP_REMOTE)
            continue;
        listed_site *site = arena_copy(&self->store, &(listed_site){entry, at}, sizeof *site);
        vec_push(&self->sites, site);
        if (!catalogue_site(self, at->remote->data))
            map_add(&self->sites_by_data, hash_of_pointer(at->remote->data), site);
    }
}

static void list_plans(catalogue *self) {
    listed_plan *next = self->plans =
        arena_new(&self->store, listed_plan, self->program->plan_count);
    vec_each (goal, &self->program->goals)
        vec_each (each, &(*goal)->plans)
            list_plan(self, *goal, *each);
    vec_each (item, &self->program->book->constructs)
        if ((*item)->kind == CONSTRUCT_PLAN)
            next++->source = *item;
}

static void list_joins(listed_rule *entry, struct joinNode *join) {
    for (; join; join = join->lastLevel) {
        vec_each (known, &entry->joins)
            if (*known == join)
                return;
        vec_push(&entry->joins, join);
        if (join->joinFromTheRight)
            list_joins(entry, join->rightSideEntryStructure);
    }
}

static void name_joins(catalogue *self, bool only_logical) {
    vec_each (each, &self->rules)
        for (uint32_t i = 0; i < (*each)->joins.count; i++) {
            const struct joinNode *join = (*each)->joins.items[i];
            if ((!only_logical || join == (*each)->rule->logicalJoin) &&
                !catalogue_join(self, join))
                map_add(&self->joins, hash_of_pointer(join),
                        arena_copy(&self->store, &(listed_join){*each, i}, sizeof(listed_join)));
        }
}

static bool is_steady(const expr *first) {
    for (const expr *each = first; each; each = each->nextArg) {
        bool is_open = each->type == GBL_VARIABLE || each->type == MF_GBL_VARIABLE ||
                       each->type == DEFGLOBAL_PTR || each->type == PCALL || each->type == GCALL ||
                       (each->type == FCALL && stock_classify(call_name(each)) != STOCK_PURE);
        if (is_open || !is_steady(each->argList))
            return false;
    }
    return true;
}

static void list_test(catalogue *self, expr **place, bool is_in_join) {
    if (first_with(&self->unsteady_by_place, hash_of_pointer(place)) || is_steady(*place))
        return;
    vec_push(&self->unsteady, (listed_test){place, is_in_join});
    map_add(&self->unsteady_by_place, hash_of_pointer(place), place);
}

struct factPatternNode *fact_pattern_of(const engine *host, const struct joinNode *join) {
    bool is_facts =
        !join->joinFromTheRight && join->rightSideEntryStructure &&
        GetPatternParser(host->env, join->rhsType) == FindPatternParser(host->env, "facts");
    return is_facts ? join->rightSideEntryStructure : NULL;
}

static void list_tests(catalogue *self, const listed_rule *entry) {
    vec_each (join, &entry->joins) {
        list_test(self, &(*join)->networkTest, true);
        for (struct factPatternNode *node = fact_pattern_of(&self->program->engine, *join); node;
             node = node->lastLevel)
            list_test(self, &node->networkTest, false);
    }
}

static void forget_rules(catalogue *self) {
    vec_each (each, &self->rules)
        vec_free(&(*each)->joins);
    vec_free(&self->rules);
    map_free(&self->rules_by_name);
    map_free(&self->joins);
    vec_free(&self->unsteady);
    map_free(&self->unsteady_by_place);
}

static void list_rule(catalogue *self, const struct defrule *rule) {
    for (uint32_t branch = 0; rule; rule = rule->disjunct, branch++) {
        listed_rule *entry =
            arena_copy(&self->store, &(listed_rule){rule, .branch = branch}, sizeof *entry);
        list_joins(entry, rule->lastJoin);
        list_tests(self, entry);
        vec_push(&self->rules, entry);
        map_add(&self->rules_by_name,
                hash_of_rule(module_of(&rule->header), ValueToString(rule->header.name), branch),
                entry);
    }
}

void catalogue_list_rules(catalogue *self) {
    void *env = self->program->engine.env;
    forget_rules(self);
    module_each(module,
                env) for (const struct constructHeader *each = module_first(env, module, "defrule");
                          each; each = each->next) list_rule(self, (const struct defrule *)each);
    /* A belief's support must outlast a change to another rule that begins alike. */
    name_joins(self, true);
    name_joins(self, false);
}

void catalogue_open(catalogue *self, const program *listed) {
    if (self->program == listed)
        return;
    catalogue_close(self);
    self->program = listed;
    list_plans(self);
    catalogue_list_rules(self);
}

void catalogue_close(catalogue *self) {
    forget_rules(self);
    vec_free(&self->sites);
    map_free(&self->sites_by_data);
    arena_free(&self->store);
    *self = (catalogue){0};
}

const listed_plan *catalogue_plan(const catalogue *self, const goal_type *goal, const char *name) {
    vec_each (each, &goal->plans)
        if (strcmp((*each)->name, name) == 0)
            return &self->plans[(*each)->number];
    return NULL;
}

const listed_site *catalogue_site(const catalogue *self, const void *data) {
    return first_with(&self->sites_by_data, hash_of_pointer(data));
}

const listed_join *catalogue_join(const catalogue *self, const struct joinNode *join) {
    return first_with(&self->joins, hash_of_pointer(join));
}

const listed_rule *catalogue_rule(const catalogue *self, const char *module, const char *name,
                                  uint32_t branch) {
    return first_with(&self->rules_by_name, hash_of_rule(module, name, branch));
}

static const form *form_at(const form *source, source_place place) {
    if (source->place.line == place.line && source->place.column == place.column)
        return source;
    form_each (item, source) {
        const form *found = item->count ? form_at(item, place) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

const form *site_source(const listed_site *site) {
    return form_at(site->owner->source->source, site->step->place);
}
