#include "agents/brain/language/relations.h"

#include "agents/brain/clips/parse.h"

static bool is_constrained(const struct templateSlot *slot) {
    const CONSTRAINT_RECORD *allowed = slot->constraints;
    if (!allowed)
        return false;
    return !allowed->anyAllowed || allowed->restrictionList || slot->multislot ||
           allowed->minValue->type != SYMBOL || allowed->maxValue->type != SYMBOL;
}

static void describe_slots(program *self, relation *made) {
    struct deftemplate *template = made->template;
    made->slot_count =
        template->implied ? 1 : template->numberOfSlots - (self->is_shared ? 1U : 0U);
    slot_type *slots = arena_new(&self->store, slot_type, made->slot_count);
    uint32_t *key = arena_new(&self->store, uint32_t, made->slot_count);
    struct templateSlot *slot = template->slotList;
    for (uint32_t i = 0; i < made->slot_count; i++, slot = slot ? slot->next : NULL) {
        slots[i] = slot ? (slot_type){ValueToString(slot->slotName), slot->multislot,
                                      is_constrained(slot), slot, false}
                        : (slot_type){ORDERED_SLOT, true, false, NULL, false};
        key[i] = i;
    }
    made->slots = slots;
    made->key = key;
    made->key_count = made->slot_count;
}

relation *relation_add(program *self, struct deftemplate *template, bool is_ordered) {
    relation *made = arena_new(&self->store, relation, 1);
    made->name = ValueToString(template->header.name);
    made->template = template;
    made->number = self->relations.count;
    made->bit = (change_mask)1 << (made->number % RELATION_BITS);
    made->is_ordered = is_ordered;
    made->is_dated = self->asks_about_origins;
    describe_slots(self, made);
    template->busyCount++;
    vec_push(&self->relations, made);
    map_add(&self->relations_by_template, hash_mix(0, (uintptr_t) template), made);
    if (!map_find_named(&self->relations_by_name, made->name))
        map_add_named(&self->relations_by_name, made);
    return made;
}

/* Unlike CLIPS's, a retracted fact stays readable while anything holds it. */
static bool has_held_garbage(engine *host, const struct deftemplate *template) {
    for (const fact *each = host->facts->GarbageFacts; each; each = each->nextFact)
        if (each->whichDeftemplate == template && each->factHeader.busyCount)
            return true;
    vec_each (each, &host->parked)
        if ((*each)->whichDeftemplate == template && (*each)->factHeader.busyCount)
            return true;
    return false;
}

void relation_retire(program *self, relation *retired) {
    struct deftemplate *template = retired->template;
    if (template->busyCount != 1 || template->patternNetwork ||
        has_held_garbage(&self->engine, template))
        return;
    template->busyCount = 0;
    map_remove(&self->relations_by_template, hash_mix(0, (uintptr_t) template), retired);
    map_remove_named(&self->relations_by_name, retired);
    retired->name = arena_copy_string(&self->store, retired->name);
    retired->template = arena_new(&self->store, struct deftemplate, 1);
    retired->slot_count = retired->key_count = 0;
}

int32_t relation_find_slot(const relation *self, const char *name) {
    for (uint32_t i = 0; i < self->slot_count; i++)
        if (names_equal(self->slots[i].name, name))
            return (int32_t)i;
    return -1;
}

static void *find_template_by_index(void *env, const char *name) {
    engine *host = engine_of(env);
    const relation *known = map_find_named(&program_of(host)->relations_by_name, name);
    if (known && known->template->header.whichModule->theModule == EnvGetCurrentModule(env))
        return known->template;
    void *latest = parse_latest(host, "deftemplate", name);
    return latest ? latest : EnvFindDeftemplateInModule(env, name);
}

void relations_lend_index(program *self, bool is_lent) {
    FindModuleItem(self->engine.env, "deftemplate")->findFunction =
        is_lent ? find_template_by_index : EnvFindDeftemplateInModule;
}

static struct deftemplate *find_template(loader *load, const char *name) {
    int count;
    loader_need(load, &load->book->templates, name);
    if (strstr(name, "::"))
        return NULL;
    return FindImportedConstruct(load->engine->env, "deftemplate", NULL, name, &count, TRUE, NULL);
}

relation *relation_declared(loader *load, const char *name) {
    struct deftemplate *template = find_template(load, name);
    relation *known = template ? relation_of(load->program, template) : NULL;
    return known && !known->is_ordered ? known : NULL;
}

/* With an owner beside its fields, an ordered fact has to be a template's. */
static relation *define_ordered(loader *load, const form *source) {
    engine *host = load->engine;
    arena *store = &load->scratch;
    const form *name = source->items[0];
    if (!load->program->is_shared)
        return relation_of(
            load->program,
            CreateImpliedDeftemplate(host->env, EnvAddSymbol(host->env, name->text), TRUE));
    list_form template = list_form_call(store, source, "deftemplate");
    list_form_add(&template, name);
    list_form_add(&template, form_call(store, source, "multislot",
                                       form_atom(store, source, FORM_SYMBOL, ORDERED_SLOT), NULL));
    list_form_add(&template, form_call(store, source, "slot",
                                       form_atom(store, source, FORM_SYMBOL, OWNER_SLOT), NULL));
    source_place where;
    if (parse_construct(host, template.made, &where))
        return relation_add(load->program, find_template(load, name->text), true);
    loader_report_halt(load, where);
    return NULL;
}

relation *relation_for(scope *names, const form *source) {
    loader *load = names->load;
    const char *name = form_head(source);
    if (!*name || strcmp(name, "=") == 0 || strcmp(name, ":") == 0 || strstr(name, "::") ||
        ReservedPatternSymbol(load->engine->env, name, NULL) ||
        strcmp(name, ANCHOR_RELATION) == 0) {
        if (source->type == FORM_SYMBOL)
            scope_suspect(names, source, "a fact needs its own parentheses; write (%s)",
                          source->text);
        else
            scope_suspect(names, source,
                          "this is not a fact; write (NAME field...) or (NAME (slot value)...)");
        return NULL;
    }
    struct deftemplate *template = find_template(load, name);
    relation *found =
        template ? relation_of(load->program, template) : define_ordered(load, source);
    if (found)
        found->is_mentioned = true;
    return found;
}

int32_t relation_slot_for(scope *names, const relation *self, const form *item) {
    const char *name = form_head(item);
    int32_t slot = relation_find_slot(self, name);
    if (slot >= 0)
        return slot;
    suggestion nearest = {.wanted = name};
    text all = {0};
    for (uint32_t i = 0; i < self->slot_count; i++) {
        suggestion_offer(&nearest, self->slots[i].name);
        text_format(&all, "%s%s", i ? ", " : "its slots are ", self->slots[i].name);
    }
    const char *listed = all.length ? all.chars : "it has none";
    if (*name)
        scope_suspect(names, item, "'%s' has no slot '%s'; %s", self->name, name,
                      suggestion_advice(&nearest, listed));
    else
        scope_suspect(names, item, "'%s' is written with slots, as (%s (slot value)...); %s",
                      self->name, self->name, listed);
    text_free(&all);
    return -1;
}
