#include "agents/brain/language/rulebook.h"

#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/repairs.h"
#include "agents/brain/language/rule_files.h"
#include "agents/brain/language/scripts.h"
#include "agents/brain/language/sizes.h"

/* Constructs of one family compete for names. */
static const struct {
    const char *keyword;
    construct_kind family;
    bool is_wits, is_unsharable, may_repeat;
} kinds[CONSTRUCT_KIND_COUNT] = {
    [CONSTRUCT_TEMPLATE] = {"deftemplate", CONSTRUCT_TEMPLATE},
    [CONSTRUCT_BELIEF] = {"defbelief", CONSTRUCT_TEMPLATE, .is_wits = true},
    [CONSTRUCT_EVENT] = {"defevent", CONSTRUCT_TEMPLATE, .is_wits = true},
    [CONSTRUCT_FUNCTION] = {"deffunction", CONSTRUCT_FUNCTION, .may_repeat = true},
    [CONSTRUCT_GLOBAL] = {"defglobal", CONSTRUCT_GLOBAL, .may_repeat = true},
    [CONSTRUCT_FACTS] = {"deffacts", CONSTRUCT_FACTS},
    [CONSTRUCT_RULE] = {"defrule", CONSTRUCT_RULE},
    [CONSTRUCT_MODULE] = {"defmodule", CONSTRUCT_MODULE, .is_unsharable = true, .may_repeat = true},
    [CONSTRUCT_GENERIC] = {"defgeneric", CONSTRUCT_FUNCTION, .is_unsharable = true,
                           .may_repeat = true},
    [CONSTRUCT_METHOD] = {"defmethod", CONSTRUCT_FUNCTION, .is_unsharable = true,
                          .may_repeat = true},
    [CONSTRUCT_CLASS] = {"defclass", CONSTRUCT_CLASS, .is_unsharable = true, .may_repeat = true},
    [CONSTRUCT_HANDLER] = {"defmessage-handler", CONSTRUCT_HANDLER, .is_unsharable = true,
                           .may_repeat = true},
    [CONSTRUCT_INSTANCES] = {"definstances", CONSTRUCT_INSTANCES, .is_unsharable = true},
    [CONSTRUCT_TRAIT] = {"deftrait", CONSTRUCT_TRAIT, .is_wits = true},
    [CONSTRUCT_ACTION] = {"defaction", CONSTRUCT_ACTION, .is_wits = true},
    [CONSTRUCT_QUERY] = {"defquery", CONSTRUCT_QUERY, .is_wits = true, .may_repeat = true},
    [CONSTRUCT_CONFLICT] = {"defconflict", CONSTRUCT_CONFLICT, .is_wits = true},
    [CONSTRUCT_GOAL] = {"defgoal", CONSTRUCT_GOAL, .is_wits = true},
    [CONSTRUCT_PLAN] = {"defplan", CONSTRUCT_PLAN, .is_wits = true},
    [CONSTRUCT_BID] = {"defbid", CONSTRUCT_BID, .is_wits = true, .may_repeat = true},
    [CONSTRUCT_ACCEPTANCE] = {"defaccept", CONSTRUCT_ACCEPTANCE, .is_wits = true,
                              .may_repeat = true},
    [CONSTRUCT_FUZZY] = {"deffuzzy", CONSTRUCT_FUZZY, .is_wits = true},
    [CONSTRUCT_CONTROLLER] = {"defcontroller", CONSTRUCT_FUNCTION, .is_wits = true},
};

typedef VEC(construct *) construct_list;

static size_t kind_of(const form *source) {
    size_t kind = 0;
    while (kind < count_of(kinds) && !form_has_head(source, kinds[kind].keyword))
        kind++;
    return kind;
}

/* NULL if it is no construct. */
static const form *repaired(rulebook *self, const form *source, mistakes *found) {
    if (kind_of(source) == count_of(kinds)) {
        suggestion nearest = {.wanted = form_head(source)};
        for (size_t i = 0; i < count_of(kinds); i++)
            suggestion_offer(&nearest, kinds[i].keyword);
        if (!(source = repair_keyword(self, source, &nearest, found)))
            return NULL;
    }
    size_t kind = kind_of(source);
    if (kind == CONSTRUCT_PLAN)
        source = repair_plan(self, source, found);
    bool has_arrow = kind == CONSTRUCT_PLAN || kind == CONSTRUCT_RULE || kind == CONSTRUCT_BID;
    return has_arrow ? repair_arrow(self, source, found) : source;
}

static const char *without_module(const char *name) {
    const char *separator = strstr(name, "::");
    return separator ? separator + 2 : name;
}

static construct *identify(rulebook *self, top_level_form item, mistakes *found) {
    const form *source = repaired(self, item.source, found);
    if (!source || !size_check(source, found))
        return NULL;
    size_t kind = kind_of(source);
    construct *made = arena_new(&self->store, construct, 1);
    *made = (construct){"", (construct_kind)kind, source, .body = 1, .is_builtin = item.is_builtin};
    if (kind == CONSTRUCT_GLOBAL)
        return made;
    if (kind == CONSTRUCT_BID || kind == CONSTRUCT_ACCEPTANCE) {
        made->name = source->count > 1 ? form_head(source->items[1]) : "";
        if (!*made->name)
            mistake_at(found, source->place, "this %s names no goal; write (%s (GOAL ?a...) ...)",
                       kinds[kind].keyword, kinds[kind].keyword);
        return *made->name ? made : NULL;
    }
    if (source->count < 2 || source->items[1]->type != FORM_SYMBOL) {
        mistake_at(found, source->place, "this %s has no name; write (%s NAME ...)",
                   kinds[kind].keyword, kinds[kind].keyword);
        return NULL;
    }
    made->name = without_module(source->items[1]->text);
    made->body = source->count > 2 && source->items[2]->type == FORM_STRING ? 3 : 2;
    return made;
}

/* Plans for different goals may share a name. */
static const char *claimed_name(rulebook *self, const construct *item) {
    const form *source = item->source;
    const form *purpose = item->body < source->count ? source->items[item->body] : source;
    bool is_plan = item->kind == CONSTRUCT_PLAN && purpose->count > 1;
    return arena_format(&self->store, "%d %s %s", kinds[item->kind].family, item->name,
                        is_plan ? form_head(purpose->items[1]) : "");
}

static void define(rulebook *self, map *definitions, const char *name, const construct *item) {
    if (map_find_named(definitions, name))
        return;
    definition *made = arena_new(&self->store, definition, 1);
    *made = (definition){name, item};
    map_add_named(definitions, made);
}

/* Stock CLIPS lets a later definition replace an earlier one, so only its own constructs may. */
static bool may_stay(const rulebook *self, const construct *item, const construct *rival,
                     mistakes *found) {
    if (item->kind == CONSTRUCT_GLOBAL || item == rival)
        return true;
    if (item->is_builtin != rival->is_builtin)
        return false;
    if (kinds[item->kind].may_repeat && kinds[rival->kind].may_repeat)
        return true;
    bool is_refused = kinds[item->kind].is_wits || kinds[rival->kind].is_wits;
    if (!is_refused && self->has_modules)
        return true;
    is_refused |= item->kind == CONSTRUCT_TEMPLATE && self->has_wits_constructs;
    mistakes_add(found, is_refused ? MISTAKE_ERROR : MISTAKE_WARNING, item->source->place,
                 "'%s' is %s at %s:%u; rename one of them", item->name,
                 is_refused ? "already defined" : "defined again, which replaces the one",
                 rival->source->place.file, rival->source->place.line);
    return !is_refused;
}

static void admit(rulebook *self, construct *item, mistakes *found) {
    item->number = self->constructs.count;
    vec_push(&self->constructs, item);
    if (kinds[item->kind].is_unsharable && !self->first_unsharable)
        self->first_unsharable = item;
    if (kinds[item->kind].family == CONSTRUCT_TEMPLATE)
        define(self, &self->templates, item->name, item);
    if (kinds[item->kind].family == CONSTRUCT_FUNCTION)
        define(self, &self->functions, item->name, item);
    if (item->kind == CONSTRUCT_TRAIT)
        traits_declare(&self->traits, item->source, item->body, found);
    if (item->kind != CONSTRUCT_GLOBAL)
        return;
    for (uint32_t i = 1; i + 1 < item->source->count; i++)
        if (item->source->items[i]->type == FORM_GLOBAL &&
            form_is_symbol(item->source->items[i + 1], "="))
            define(self, &self->globals, item->source->items[i]->text, item);
}

static void settle_names(rulebook *self, const construct_list *all, mistakes *found) {
    map claims = {0};
    for (int builtin = 0; builtin < 2; builtin++)
        vec_each (item, all)
            if ((*item)->is_builtin == builtin)
                define(self, &claims, claimed_name(self, *item), *item);
    vec_each (item, all)
        if (may_stay(self, *item, rulebook_find(&claims, claimed_name(self, *item)), found))
            admit(self, *item, found);
    map_free(&claims);
}

static const form *read_one_form(rulebook *self, const placed_text *given, mistakes *found) {
    uint32_t errors = found->errors;
    const form *all =
        reader_read(given->text, strlen(given->text), given->place, &self->store, found);
    if (all->count == 1 && *form_head(all->items[0]))
        return all->items[0];
    if (errors == found->errors)
        mistake_at(found, given->place, "this is not one term; write it as \"(name ...)\"");
    return NULL;
}

static void read_scenario_forms(rulebook *self, mistakes *found) {
    const form *one;
    for (uint32_t i = 0; i < self->kind->belief_count; i++)
        if ((one = read_one_form(self, &self->kind->beliefs[i], found)))
            vec_push(&self->beliefs, one);
    for (uint32_t i = 0; i < self->kind->goal_count; i++)
        if ((one = read_one_form(self, &self->kind->goals[i], found)))
            vec_push(&self->goals, one);
}

void rulebook_read(rulebook *self, const brains_def *cast, const kind_def *kind, mistakes *found) {
    top_level_forms forms = {0};
    construct_list all = {0};
    self->cast = cast;
    self->kind = kind;
    rule_files_read(self, &forms, found);
    source_place stray = {0};
    vec_each (item, &forms) {
        /* A line of stray words, such as another language's comment, is one mistake. */
        source_place place = item->source->place;
        if (place.file == stray.file && place.line == stray.line &&
            kind_of(item->source) == count_of(kinds))
            continue;
        stray = *form_head(item->source) ? stray : place;
        construct *identified = identify(self, *item, found);
        if (!identified)
            continue;
        vec_push(&all, identified);
        self->has_wits_constructs |= kinds[identified->kind].is_wits;
        self->has_modules |= identified->kind == CONSTRUCT_MODULE;
    }
    traits_start(&self->traits);
    settle_names(self, &all, found);
    traits_apply_scenario(&self->traits, kind, found);
    read_scenario_forms(self, found);
    scripts_compile(self, found);
    fuzzy_library_compile(self, found);
    self->has_errors = found->errors > 0;
    vec_free(&forms);
    vec_free(&all);
}

void rulebook_free(rulebook *self) {
    vec_free(&self->constructs);
    map_free(&self->templates);
    map_free(&self->functions);
    map_free(&self->globals);
    vec_free(&self->traits);
    gaps_free(&self->gaps);
    scripts_release(self);
    fuzzy_library_free(self->fuzzy);
    vec_each (each, &self->domains)
        pddl_domain_free(*each);
    vec_free(&self->domains);
    vec_free(&self->beliefs);
    vec_free(&self->goals);
    arena_free(&self->store);
}

const construct *rulebook_find(const map *definitions, const char *name) {
    const definition *found = map_find_named(definitions, name);
    return found ? found->first : NULL;
}

bool rulebook_hides(const rulebook *self, const char *function) {
    return rulebook_find(&self->functions, function) != NULL;
}
