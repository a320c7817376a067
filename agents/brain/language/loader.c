#include "agents/brain/language/loader.h"

#include "agents/brain/clips/stock.h"
#include "agents/brain/language/constant_index.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/places.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/scripts.h"
#include "agents/brain/language/stock_constructs.h"
#include "agents/brain/language/tremors.h"
#include "agents/brain/language/warnings.h"
#include "agents/brain/language/whole_floats.h"
#include "agents/brain/planning/domain.h"
#include "agents/brain/view/meter.h"

enum { DEEPEST_LOADING_AHEAD = 50 };

void loader_remember(loader *load, map *names, const char *name) {
    map_add_name(names, name, &load->scratch);
}

void loader_note_unsharable(loader *load, const char *what, source_place place) {
    if (load->program->unsharable.what || !load->states)
        return;
    load->program->unsharable.what = what;
    load->program->unsharable.place = place;
}

void loader_report_halt(loader *load, source_place place) {
    text message = {0};
    engine_describe_halt(load->engine, &message);
    mistake_at(load->found, place, "%s", text_string(&message));
    text_free(&message);
    engine_recover(load->engine);
}

void loader_free(loader *load) {
    map_free(&load->traits_read);
    map_free(&load->goals_used);
    map_free(&load->relations_asserted);
    vec_free(&load->ordered_patterns);
    vec_free(&load->whole_floats);
    map_free(&load->integers_wanted);
    arena_free(&load->scratch);
}

/* As in CLIPS, MODULE::name makes that module the current one. */
static void enter_module(loader *load, const construct *item) {
    const form *name = item->source->count > 1 ? item->source->items[1] : item->source;
    const char *separator = strstr(name->text, "::");
    const char *module =
        separator ? arena_string(&load->scratch, name->text, (size_t)(separator - name->text))
                  : name->text;
    bool names_module = separator || item->kind == CONSTRUCT_MODULE ||
                        (item->kind == CONSTRUCT_GLOBAL && name->type == FORM_SYMBOL);
    void *found = names_module ? EnvFindDefmodule(load->engine->env, module) : NULL;
    if (found)
        EnvSetCurrentModule(load->engine->env, found);
}

static void load_for_clips(loader *load, const construct *item) {
    if (load->states[item->number] != NOT_LOADED)
        return;
    load->states[item->number] = LOADING;
    (item->kind <= CONSTRUCT_EVENT ? load_template : load_stock_construct)(load, item);
    load->states[item->number] = LOADED;
}

/* With modules, what a name means depends on where it stands, so the order is the author's. */
void loader_need(loader *load, const map *definitions, const char *name) {
    const construct *needed =
        load->states && !load->book->has_modules ? rulebook_find(definitions, name) : NULL;
    if (!needed || needed->kind == CONSTRUCT_CONTROLLER || load->states[needed->number] == LOADED)
        return;
    bool is_function = needed->kind == CONSTRUCT_FUNCTION;
    if (is_function &&
        (load->states[needed->number] == LOADING || load->depth >= DEEPEST_LOADING_AHEAD)) {
        if (!EnvFindDeffunction(load->engine->env, name))
            declare_function(load, needed);
        return;
    }
    load->depth++;
    load_for_clips(load, needed);
    load->depth--;
}

typedef void construct_loader(loader *load, const construct *item);

#define KIND(kind) (1U << CONSTRUCT_##kind)
#define TEMPLATES (KIND(TEMPLATE) | KIND(BELIEF) | KIND(EVENT))

static void load_each(loader *load, unsigned kinds, construct_loader *load_one) {
    void *env = load->engine->env;
    bool has_modules = load->book->has_modules;
    vec_each (item, &load->book->constructs) {
        if (has_modules)
            enter_module(load, *item);
        if (kinds & (1U << (*item)->kind))
            load_one(load, *item);
    }
    if (has_modules)
        EnvSetCurrentModule(env, EnvFindDefmodule(env, "MAIN"));
}

static void define_anchor(program *self) {
    void *env = self->engine.env;
    EnvUndeffacts(env, EnvFindDeffacts(env, "initial-fact"));
    EnvBuild(env, "(deftemplate " ANCHOR_RELATION " (slot " OWNER_SLOT "))");
    EnvBuild(env, "(deftemplate initial-fact (slot " OWNER_SLOT "))");
    EnvBuild(env, "(deffacts initial-fact (initial-fact))");
    self->anchor = relation_of(self, EnvFindDeftemplate(env, ANCHOR_RELATION));
    relation_of(self, EnvFindDeftemplate(env, "initial-fact"));
}

static const relation *builtin_event(loader *load, const char *name) {
    const construct *declared = rulebook_find(&load->book->templates, name);
    return declared && declared->is_builtin ? relation_declared(load, name) : NULL;
}

static void add_birth_action(loader *load, const char *verb, const form *source) {
    scope names = scope_open(load, SCOPE_CONDITION, NULL);
    names.is_builtin = true;
    birth_action made = {
        compile_expression(&names, form_call(&load->scratch, source, verb, source, NULL)),
        source->place};
    vec_push(&load->program->scenario_actions, made);
    scope_close(&names);
}

static void list_birth_work(loader *load) {
    program *self = load->program;
    void *env = load->engine->env;
    vec_each (belief, &load->book->beliefs)
        add_birth_action(load, "assert", *belief);
    self->scenario_belief_count = self->scenario_actions.count;
    vec_each (goal, &load->book->goals)
        add_birth_action(load, "adopt", *goal);
    for (void *global = NULL; self->is_shared && (global = EnvGetNextDefglobal(env, global));)
        vec_push(&self->globals, global);
}

static void build_indexes(program *loaded) {
    tremors_find(loaded);
    vec_each (type, &loaded->goals)
        (*type)->plan_index = constant_index_of_plans(*type);
    vec_each (type, &loaded->relations)
        (*type)->trigger_index = constant_index_of_triggers(*type);
}

/* Queries come before all that may use them, since what they read is part of what their users do.
 */
static void load_all(loader *load) {
    unsigned stock = (KIND(TRAIT) - 1);
    if (load->program->is_shared)
        define_anchor(load->program);
    define_fuzzy_functions(load);
    load_each(load, KIND(CONTROLLER), load_controller);
    load_each(load, KIND(ACTION), declare_action);
    load_each(load, KIND(QUERY), declare_query);
    load_each(load, KIND(GOAL), declare_goal);
    load_each(load, KIND(PLAN), declare_planned_goal);
    load_each(load, stock, load_for_clips);
    load_each(load, TEMPLATES, load_belief_options);
    load->program->undelivered = builtin_event(load, "undelivered");
    load->program->acl_message = builtin_event(load, "acl-message");
    load_each(load, KIND(QUERY), load_query);
    link_queries(load);
    domains_load(load);
    load_each(load, KIND(ACTION), load_action);
    load_each(load, KIND(CONFLICT), load_conflict);
    load_each(load, KIND(GOAL), load_goal);
    load_each(load, KIND(PLAN), load_plan);
    load_each(load, KIND(BID) | KIND(ACCEPTANCE), load_stance);
    if (!load->found->errors)
        build_indexes(load->program);
    list_birth_work(load);
    scripts_check_events(load);
    whole_floats_settle(load);
    warn_of_likely_slips(load);
    domains_warn(load);
}

program *program_load(const rulebook *book, program_mode mode,
                      void (*define_functions)(program *loading), mistakes *found) {
    program *self = memory_new(program);
    loader load = {.program = self, .engine = &self->engine, .book = book, .found = found};
    load.states = arena_new(&load.scratch, load_state, book->constructs.count);
    self->book = book;
    self->is_shared = mode == PROGRAM_SHARED;
    self->is_plain = !book->has_wits_constructs;
    self->asks_about_origins = book->cast->keeps_origins;
    if (book->first_unsharable)
        loader_note_unsharable(&load, form_head(book->first_unsharable->source),
                               book->first_unsharable->source->place);
    engine_open(&self->engine);
    stock_restrict(&self->engine, self->is_shared);
    define_functions(self);
    relations_lend_index(self, true);
    load_all(&load);
    relations_lend_index(self, false);
    vec_each (each, &self->relations)
        (*each)->is_dated |= self->asks_about_origins;
    loader_free(&load);
    return self;
}

void program_destroy(program *self) {
    vec_each (each, &self->relations) {
        constant_index_free((*each)->trigger_index);
        vec_free(&(*each)->triggers);
        vec_free(&(*each)->conflicts);
        vec_free(&(*each)->tremors);
    }
    vec_each (type, &self->goals) {
        constant_index_free((*type)->plan_index);
        vec_free(&(*type)->plans);
        vec_free(&(*type)->triggers);
    }
    meter_destroy(self->engine.meter);
    engine_close(&self->engine);
    vec_free(&self->relations);
    map_free(&self->relations_by_name);
    map_free(&self->relations_by_template);
    vec_free(&self->goals);
    map_free(&self->goals_by_name);
    map_free(&self->actions);
    map_free(&self->queries);
    vec_free(&self->tracked);
    vec_free(&self->inquiries);
    vec_free(&self->remote_sites);
    vec_free(&self->globals);
    vec_free(&self->scenario_actions);
    map_free(&self->places);
    map_free(&self->whole_floats);
    arena_free(&self->store);
    free(self);
}
