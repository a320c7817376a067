/* Makes ready for a test: which kind its NPC is of, who else is there, and its steps as terms. */
#include "app/disk.h"
#include "app/scenario/names.h"
#include "app/testing/trial.h"

static bool lists_file(staging *self, const kind_def *kind, const char *path) {
    for (const placed_text *entry = kind->kb; entry < kind->kb + kind->kb_count; entry++)
        if (disk_is_same_file(path, path_beside(entry->place.file, entry->text, &self->store)))
            return true;
    return false;
}

static kind_def *kind_named(staging *self, const char *name, suggestion *nearest) {
    vec_each (kind, &self->plan.kinds.all) {
        if (strcmp(kind->name.text, name) == 0)
            return kind;
        suggestion_offer(nearest, kind->name.text);
    }
    return NULL;
}

/* NULL after a mistake. */
static kind_def *choose_kind(staging *self, mistakes *found) {
    const test_script *script = self->def->script;
    const char *path = script->place.file;
    const char *name = script->kind ? script->kind->text : name_from_path(path, &self->store);
    suggestion nearest = {.wanted = name};
    vec_each (kind, &self->plan.kinds.all)
        if (!script->kind && lists_file(self, kind, path))
            return kind;
    kind_def *named = kind_named(self, name, &nearest);
    if (named)
        return named;
    if (script->kind) {
        mistake_at(found, script->kind->place, "there is no kind '%s'; %s", name,
                   suggestion_advice(&nearest, "name one from a scenario.yaml beside this file"));
        return NULL;
    }
    vec_push(&self->plan.kinds.all, (kind_def){.name.text = name});
    return &vec_last(&self->plan.kinds.all);
}

static bool sets_trait(const test_script *script, const char *name) {
    vec_each (trait, &script->dna)
        if (strcmp(trait->name.text, name) == 0)
            return true;
    return false;
}

static void adapt_kind(staging *self, kind_def *kind) {
    const test_script *script = self->def->script;
    placed_text *kb = arena_new(&self->store, placed_text, kind->kb_count + 1);
    trait_def *dna = arena_new(&self->store, trait_def, kind->dna_count + script->dna.count);
    uint32_t traits = 0;
    for (uint32_t at = 0; at < kind->kb_count; at++)
        kb[at] = kind->kb[at];
    kb[kind->kb_count++].text = script->place.file;
    for (uint32_t at = 0; at < kind->dna_count; at++)
        if (!sets_trait(script, kind->dna[at].name.text))
            dna[traits++] = kind->dna[at];
    vec_each (trait, &script->dna)
        dna[traits++] = *trait;
    kind->kb = kb;
    kind->dna = dna;
    kind->dna_count = traits;
    kind->count = kind->count ? kind->count : 1;
    kind->more_constructs = script_probes(script, &self->store);
    self->kind = kind;
    self->npc = arena_format(&self->store, kind->numbered ? "%s-1" : "%s", kind->name.text);
}

static bool draw_up_scenario(staging *self, mistakes *found) {
    const scenario *project = self->def->project;
    const test_script *script = self->def->script;
    self->plan.quotas = project ? project->quotas : quotas_default();
    for (uint32_t at = 0; project && at < project->kinds.all.count; at++) {
        vec_push(&self->plan.kinds.all, project->kinds.all.items[at]);
        vec_last(&self->plan.kinds.all).count *= script->has_whole_scenario;
    }
    if (script->has_whole_scenario && !project)
        mistake_at(found, script->place, "there is no scenario.yaml beside this file; add one");
    else if (script->has_whole_scenario)
        self->plan.world = project->world;
    kind_def *kind = choose_kind(self, found);
    if (kind)
        adapt_kind(self, kind);
    return !found->errors;
}

static const term *built(staging *self, term_builder *out) {
    term_close(out);
    return term_builder_finish(out, &self->store);
}

static const term *percepts_of(staging *self, const form *perceive) {
    term_builder out = {0};
    term_open_list(&out);
    form_each_from (fact, perceive, 1)
        term_add(&out, phrase_percept(&self->phrases, fact));
    return built(self, &out);
}

static const term *probe_percept(staging *self, const char *belief, uint32_t number) {
    term_builder out = {0};
    variable_names inputs = {0};
    term_open(&out, belief);
    term_key(&out, "n");
    term_add_integer(&out, number);
    script_inputs(self->def->script, number, &inputs);
    vec_each (name, &inputs) {
        term_key(&out, arena_format(&self->store, PROBE_PREFIX "%s", *name));
        term_add_text(&out, TERM_VARIABLE, *name, strlen(*name));
    }
    vec_free(&inputs);
    return built(self, &out);
}

/* What the diary shows when that step's conditions hold. */
static const term *probe_observation(staging *self, uint32_t number) {
    term_builder out = {0};
    variable_names outputs = {0};
    script_outputs(self->def->script, number, &outputs);
    term_open(&out, "holds");
    term_open(&out, arena_format(&self->store, PROBE_GOAL "%u", number));
    vec_each (name, &outputs)
        term_add_text(&out, TERM_VARIABLE, *name, strlen(*name));
    vec_free(&outputs);
    term_close(&out);
    return built(self, &out);
}

/* `cue` may be NULL. */
static void require_values(staging *self, uint32_t number, const form *source, const form *cue) {
    if (source->type >= FORM_VARIABLE && (!cue || !form_has_variable(cue, source->text)) &&
        !script_has_bound(self->def->script, number, source->text))
        mistake_at(self->phrases.found, source->place, "this has no value here; write one%s",
                   cue ? ", or a variable of the pattern" : "");
    form_each (item, source)
        require_values(self, number, item, cue);
}

static const term *responses_of(staging *self, const form *on, uint32_t number) {
    term_builder out = {0};
    term_open_list(&out);
    form_each_from (response, on, 2) {
        require_values(self, number, response, on->items[1]);
        term_open(&out, form_head(response));
        bool is_reply = form_has_head(response, "reply");
        if (is_reply)
            term_add_integer(&out, script_performative(response->items[1], self->phrases.found));
        if (form_has_head(response, "perceive"))
            term_add(&out, percepts_of(self, response));
        else
            form_each_from (item, response, 1 + is_reply)
                term_add(&out, phrase_term(&self->phrases, item));
        term_close(&out);
    }
    return built(self, &out);
}

static void cast(staging *self, const form *name) {
    if (!doubles_cast(self->troupe, name->text))
        mistake_at(self->phrases.found, name->place,
                   "'%s' is a real agent here, and cannot be scripted; use another name",
                   name->text);
}

typedef struct {
    suggestion nearest;
    bool is_known;
} plan_search;

static void offer_plan(void *context, const char *name, source_place place, bool is_builtin) {
    plan_search *search = context;
    (void)place, (void)is_builtin;
    search->is_known |= strcmp(name, search->nearest.wanted) == 0;
    suggestion_offer(&search->nearest, name);
}

static void require_plan(staging *self, const form *name) {
    plan_search search = {.nearest.wanted = name->text};
    brains_each_plan(simulation_brains(self->world), self->kind->name.text, offer_plan, &search);
    if (!search.is_known)
        mistake_at(self->phrases.found, name->place, "there is no plan '%s'; %s", name->text,
                   suggestion_advice(&search.nearest, "name a defplan"));
}

static step_terms check_terms(staging *self, const test_step *step, uint32_t number) {
    const form *watched = step->source->items[1];
    bool has_name = watched->count > 1 && watched->items[1]->type == FORM_SYMBOL;
    if (step->watched->event == EVENT_RULE_FIRED)
        return (step_terms){probe_observation(self, number),
                            .content = probe_percept(self, PROBE_WATCH, number)};
    if (has_name && step->watched->event == EVENT_PLAN_CHOSEN)
        require_plan(self, watched->items[1]);
    if (has_name && step->watched->event == EVENT_MESSAGE)
        doubles_cast(self->troupe, watched->items[1]->text);
    return (step_terms){.pattern = phrase_observation(&self->phrases, watched)};
}

static step_terms terms_of(staging *self, const test_step *step, uint32_t number) {
    const form *source = step->source;
    mistakes *found = self->phrases.found;
    switch (step->verb) {
    case TEST_ACT:
        return (step_terms){.content = probe_percept(self, PROBE_STEP, number)};
    case TEST_PERCEIVE:
        require_values(self, number, source, NULL);
        return (step_terms){.content = percepts_of(self, source)};
    case TEST_RECEIVE:
        cast(self, source->items[1]);
        return (step_terms){
            .content = source->count > 3 ? phrase_term(&self->phrases, source->items[3]) : NULL,
            .act = script_performative(source->items[2], found)};
    case TEST_ON:
        if (step->watched->event == EVENT_MESSAGE)
            cast(self, source->items[1]->items[1]);
        else if (self->plan.world)
            mistake_at(found, source->place,
                       "the scenario's world performs the actions; remove this, or (scenario)");
        return (step_terms){phrase_observation(&self->phrases, source->items[1]),
                            .content = responses_of(self, source, number)};
    case TEST_EXPECT:
    case TEST_FORBID:
        return check_terms(self, step, number);
    case TEST_APPROVE:
    case TEST_DENY:
        return (step_terms){.pattern = phrase_action(&self->phrases, source->items[1])};
    case TEST_DETAIL:
    case TEST_WAIT:
        break;
    }
    return (step_terms){0};
}

static void call_doubles(staging *self) {
    VEC(const vocabulary *) all = {0};
    vec_each (kind, &self->plan.kinds.all)
        vec_push(&all, brains_vocabulary(simulation_brains(self->world), kind->name.text));
    self->troupe = doubles_create(&(doubles_def){simulation_node(self->world), self->npc,
                                                 &self->phrases, simulation_bodies(self->world),
                                                 self->plan.world != NULL, all.items, all.count});
    vec_free(&all);
}

bool staging_open(staging *self, mistakes *found) {
    const test_script *script = self->def->script;
    node_def def = node_def_default();
    def.fast = true;
    def.workers = 1;
    def.seed = self->def->seed;
    if (!draw_up_scenario(self, found))
        return false;
    self->world =
        simulation_create(&self->plan, def, (simulation_role){.has_engine = !self->plan.world},
                          self->def->files, found);
    if (!self->world)
        return false;
    self->phrases =
        (phrasebook){brains_vocabulary(simulation_brains(self->world), self->kind->name.text),
                     &self->store, found};
    call_doubles(self);
    simulation_populate(self->world);
    self->terms = arena_new(&self->store, step_terms, script->steps.count);
    for (uint32_t at = 0; at < script->steps.count; at++)
        self->terms[at] = terms_of(self, &script->steps.items[at], at);
    return !found->errors;
}

void staging_close(staging *self) {
    simulation_destroy(self->world);
    if (self->troupe)
        doubles_destroy(self->troupe);
    vec_free(&self->plan.kinds.all);
    arena_free(&self->store);
}
