#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/stock_constructs.h"

static void apply_key(scope *names, const form *option, void *target) {
    relation *belief = target;
    uint32_t *key = arena_new(&names->load->program->store, uint32_t, option->count);
    belief->is_keyed = true;
    belief->key = key;
    belief->key_count = 0;
    form_each_from (item, option, 1) {
        int32_t slot = relation_slot_for(
            names, belief, form_call(scope_scratch(names), item, item->text, NULL, NULL));
        if (slot >= 0)
            key[belief->key_count++] = (uint32_t)slot;
    }
}

static void apply_lifetime(scope *names, const form *option, void *target) {
    relation *belief = target;
    belief->lifetime = compile_seconds(names, option->items[1]);
    belief->is_dated = true;
}

static void apply_shown(scope *names, const form *option, void *target) {
    relation *declared = target;
    declared->is_shown = declared->is_mentioned = true;
    declared->shown_from = read_detail_level(names, option);
}

static void apply_public(scope *names, const form *option, void *target) {
    (void)names, (void)option;
    ((relation *)target)->is_public = true;
}

static void apply_entrenchment(scope *names, const form *option, void *target) {
    if (form_is_number(option->items[1]))
        ((relation *)target)->entrenchment = form_number(option->items[1]);
    else
        scope_error(names, option->items[1],
                    "entrenchment is a number; write one, as in (entrenchment 5)");
}

#define SLOT_OPTION(name, usage) \
    { name, 0, ANY_NUMBER, usage, NULL, true }
#define SLOT_OPTIONS                                                                  \
    SLOT_OPTION("slot", "(slot NAME)"), SLOT_OPTION("multislot", "(multislot NAME)"), \
        SLOT_OPTION("field", ""), SLOT_OPTION("multifield", "")

static const option_type belief_options[] = {
    {"key", 0, ANY_NUMBER, "(key SLOT...)", apply_key, false},
    {"forget-after", 1, 1, "(forget-after SECONDS)", apply_lifetime, false},
    {"entrenchment", 1, 1, "(entrenchment NUMBER)", apply_entrenchment, false},
    {"public", 0, 0, "(public)", apply_public, false},
    {"shown", 1, 1, "(shown LEVEL)", apply_shown, false},
    SLOT_OPTIONS,
    {0},
};

static const option_type event_options[] = {
    {"public", 0, 0, "(public)", apply_public, false},
    SLOT_OPTIONS,
    {0},
};

static bool is_slot(const form *item) {
    return form_has_head(item, "slot") || form_has_head(item, "multislot") ||
           form_has_head(item, "field") || form_has_head(item, "multifield");
}

static const form *rewrite_default(scope *names, const form *attribute) {
    list_form copy = list_form_call(scope_scratch(names), attribute, form_head(attribute));
    names->needs_npc = false;
    form_each_from (item, attribute, 1)
        list_form_add(&copy, form_is_variable(item) ? item : rewrite_expression(names, item));
    if (names->needs_npc && form_has_head(attribute, "default") && !names->load->program->is_plain)
        scope_error(names, attribute,
                    "a default is worked out once, before there is any NPC; write default-dynamic");
    return copy.made;
}

static const form *rewrite_slot(scope *names, const form *slot) {
    list_form copy = list_form_begin(scope_scratch(names), slot);
    form_each (item, slot) {
        bool is_default = form_has_head(item, "default") || form_has_head(item, "default-dynamic");
        list_form_add(&copy, is_default ? rewrite_default(names, item) : item);
    }
    return copy.made;
}

static void add_owner(loader *load, const form *source, list_form *template) {
    arena *store = &load->scratch;
    if (load->program->is_shared)
        list_form_add(template, form_call(store, source, "slot",
                                          form_atom(store, source, FORM_SYMBOL, OWNER_SLOT), NULL));
}

static list_form template_header(loader *load, const construct *item) {
    list_form template = list_form_call(&load->scratch, item->source, "deftemplate");
    list_form_add_range(&template, item->source, 1, item->body);
    return template;
}

/* The slot that a faulty part, such as (id) or (slto id), was meant to declare; otherwise NULL. */
static const form *slot_meant(loader *load, const form *part) {
    const form *name = part->count ? part->items[0] : part;
    if (name->type != FORM_SYMBOL)
        return NULL;
    const option_type *meant = option_meant(belief_options, name->text);
    if (!meant)
        return form_call(&load->scratch, part, "slot", name, NULL);
    return !meant->apply && part->count > 1
               ? form_call(&load->scratch, part, meant->name, part->items[1], NULL)
               : NULL;
}

/* Only the slots' names, so that what uses a faulty template is still checked. */
static void define_stand_in(loader *load, const construct *item) {
    list_form template = template_header(load, item);
    map seen = {0};
    form_each_from (part, item->source, item->body) {
        const form *slot = is_slot(part) ? part : slot_meant(load, part);
        if (!slot || slot->count < 2 || slot->items[1]->type != FORM_SYMBOL ||
            map_find_named(&seen, slot->items[1]->text))
            continue;
        loader_remember(load, &seen, slot->items[1]->text);
        list_form_add(&template,
                      form_call(&load->scratch, slot, form_head(slot), slot->items[1], NULL));
    }
    map_free(&seen);
    add_owner(load, item->source, &template);
    hand_to_clips_quietly(load, template.made);
}

void load_template(loader *load, const construct *item) {
    scope names = scope_open(load, SCOPE_STOCK, item);
    uint32_t errors = load->found->errors;
    list_form template = template_header(load, item);
    form_each_from (part, item->source, item->body) {
        if (is_slot(part)) {
            list_form_add(&template, rewrite_slot(&names, part));
        } else if (item->kind == CONSTRUCT_TEMPLATE) {
            scope_suspect(
                &names, part,
                "a deftemplate holds only slots; write (slot NAME), or use defbelief for options");
            list_form_add(&template, part);
        } else if (slot_meant(load, part)) {
            list_form_add(&template, slot_meant(load, part));
        }
    }
    add_owner(load, item->source, &template);
    if (!hand_to_clips(&names, template.made, errors))
        define_stand_in(load, item);
    /* A relation pins its template, which a stock program may yet redefine. */
    if (load->program->is_shared || (load->book->has_wits_constructs && !load->book->has_modules))
        relation_declared(load, item->name);
    scope_close(&names);
}

void load_belief_options(loader *load, const construct *item) {
    relation *declared = relation_declared(load, item->name);
    if (!declared || item->kind == CONSTRUCT_TEMPLATE)
        return;
    scope names = scope_open(load, SCOPE_CONDITION, item);
    declared->is_event = item->kind == CONSTRUCT_EVENT;
    options_apply(&names, item, item->body, declared->is_event ? event_options : belief_options,
                  declared);
    scope_close(&names);
}

void load_conflict(loader *load, const construct *item) {
    scope names = scope_open(load, SCOPE_CONDITION, item);
    uint32_t errors = load->found->errors;
    conflict *made = arena_new(&load->program->store, conflict, 1);
    made->conditions = conditions_compile(&names, item->source, item->body, item->source->count);
    made->variable_count = names.variables.count;
    made->place = item->source->place;
    if (made->conditions.pattern_count < 2 && errors == load->found->errors)
        load_error(load, item->source,
                   "conflict '%s' is between fewer than two beliefs; give it a pattern for each",
                   item->name);
    for (uint32_t i = 0; i < made->conditions.pattern_count; i++) {
        const condition *pattern = made->conditions.patterns[i];
        relation *party = load->program->relations.items[pattern->relation->number];
        party->is_dated = true;
        vec_push(&party->conflicts, (seed){made, pattern});
    }
    scope_close(&names);
}
