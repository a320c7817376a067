#include "agents/brain/planning/domain.h"

#include "agents/brain/clips/parse.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/unknown_names.h"
#include "agents/brain/planning/spelling.h"

#define ONTOLOGY_FOLDER "ontology/"

typedef struct {
    loader *load;
    arena *store;
    spellings spelt;
} binder;

const form *domain_belief_form(const domain_belief *self, const form *where,
                               const form *const *arguments, arena *store) {
    list_form made = list_form_call(store, where, self->name);
    for (uint32_t i = 0; i < self->arity; i++)
        list_form_add(&made, self->slots ? form_call(store, where,
                                                     self->relation->slots[self->slots[i]].name,
                                                     arguments[i], NULL)
                                         : arguments[i]);
    return made.made;
}

static bool is_among(uint32_t slot, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (slots[i] == slot)
            return true;
    return false;
}

/* A parameter takes the slot of its name. The others take the remaining slots in order. */
static const uint32_t *assign_slots(binder *self, const relation *template,
                                    const char *const *parameters, uint32_t arity) {
    uint32_t *slots = arena_new(self->store, uint32_t, arity);
    for (uint32_t i = 0; i < arity; i++) {
        slots[i] = PDDL_NONE;
        for (uint32_t slot = 0; slot < template->slot_count; slot++)
            if (is_spelling_of(template->slots[slot].name, parameters[i]) &&
                !is_among(slot, slots, i))
                slots[i] = slot;
    }
    for (uint32_t i = 0, unused = 0; i < arity; i++) {
        while (is_among(unused, slots, arity))
            unused++;
        if (slots[i] == PDDL_NONE)
            slots[i] = unused;
    }
    return slots;
}

/* Fills in what the rule files declare under its name. Returns why that will not do, or NULL. */
static const char *find_declaration(binder *self, domain_belief *made,
                                    const char *const *parameters) {
    loader *load = self->load;
    const query *asked = map_find_named(&load->program->queries, made->name);
    if (ReservedPatternSymbol(load->engine->env, made->name, NULL))
        return "has a name that no fact can have; rename it";
    if (asked && asked->arity != made->arity)
        return arena_format(
            &load->scratch, "needs %u argument%s, but the query at %s:%u takes %u; make them agree",
            made->arity, plural(made->arity), asked->place.file, asked->place.line, asked->arity);
    const construct *declared = rulebook_find(&load->book->templates, made->name);
    made->relation = asked || !declared ? NULL : relation_declared(load, made->name);
    if (!made->relation)
        return NULL;
    source_place place = declared->source->place;
    made->is_percept =
        declared->is_builtin && strncmp(place.file, ONTOLOGY_FOLDER, strlen(ONTOLOGY_FOLDER)) == 0;
    if (made->relation->is_event)
        return arena_format(&load->scratch,
                            "is an event at %s:%u, so does not last; make it a defbelief",
                            place.file, place.line);
    if (made->relation->slot_count < made->arity)
        return arena_format(
            &load->scratch, "needs %u slot%s, but the belief at %s:%u has %u; add what is missing",
            made->arity, plural(made->arity), place.file, place.line, made->relation->slot_count);
    made->slots = assign_slots(self, made->relation, parameters, made->arity);
    for (uint32_t i = 0; i < made->arity; i++)
        if (made->relation->slots[made->slots[i]].is_multi)
            return arena_format(&load->scratch, "has the multislot '%s' at %s:%u; make it a slot",
                                made->relation->slots[made->slots[i]].name, place.file, place.line);
    return NULL;
}

static void compile_belief(binder *self, domain_belief *made, source_place place, bool is_added) {
    loader *load = self->load;
    arena *scratch = &load->scratch;
    const form *where = arena_copy(scratch, &(form){.text = "", .place = place}, sizeof(form));
    const form *arguments[MOST_PARAMETERS];
    scope names = scope_open(load, SCOPE_CONDITION, NULL);
    names.is_builtin = true;
    for (uint32_t i = 0; i < made->arity; i++) {
        arguments[i] = form_atom(scratch, where, FORM_VARIABLE, arena_format(scratch, "a%u", i));
        scope_add(&names, arguments[i]->text);
    }
    const form *pattern = domain_belief_form(made, where, arguments, scratch);
    const form *assertion = form_call(scratch, where, "assert", pattern, NULL);
    uint32_t noted = load->ordered_patterns.count;
    made->matches = conditions_compile(&names, assertion, 1, 2);
    /* A predicate may well share its name with a function or a step. */
    if (noted < load->ordered_patterns.count)
        vec_last(&load->ordered_patterns).if_misplaced = NULL;
    made->relation = made->matches.first ? made->matches.first->relation : NULL;
    if (is_added && made->relation && !made->is_percept)
        made->assertion = compile_expression(&names, assertion);
    scope_close(&names);
}

static bool is_ever_added(const pddl_domain *pddl, uint32_t predicate) {
    for (const pddl_action *each = pddl->actions; each < pddl->actions + pddl->action_count; each++)
        for (uint32_t i = 0; i < each->effect_count; i++)
            if (each->effects[i].symbol == predicate && !each->effects[i].negated)
                return true;
    return false;
}

static domain_belief bind_symbol(binder *self, const pddl_symbol *symbol, bool is_function,
                                 bool is_added) {
    domain_belief made = {spelling_of(&self->spelt, symbol->name),
                          .arity = symbol->arity + is_function};
    const char *parameters[PDDL_MAX_ARITY + 1];
    for (uint32_t i = 0; i < made.arity; i++)
        parameters[i] = i < symbol->arity ? symbol->parameters[i].name : "value";
    const char *problem = made.arity > MOST_PARAMETERS
                              ? "has too many arguments for a mind; split it"
                              : find_declaration(self, &made, parameters);
    if (problem)
        mistake_at(self->load->found, symbol->place, "%s '%s'%s %s",
                   is_function ? "function" : "predicate", symbol->name,
                   is_function ? ", with its value," : "", problem);
    else
        compile_belief(self, &made, symbol->place, is_added);
    return made;
}

/* No type has to be a belief, so one that cannot be is no mistake. */
static domain_belief bind_type(binder *self, const pddl_type *type) {
    domain_belief made = {spelling_of(&self->spelt, type->name), .arity = 1};
    const relation *template = relation_declared(self->load, made.name);
    const char *parameter = template && relation_find_slot(template, "id") >= 0 ? "id" : "name";
    uint32_t noted = self->load->ordered_patterns.count;
    if (*type->name == '(' || find_declaration(self, &made, &parameter))
        return (domain_belief){0};
    compile_belief(self, &made, type->place, false);
    self->load->ordered_patterns.count = noted;
    return made;
}

static const form *constant_form(binder *self, const pddl_typed_name *constant) {
    mistakes ignored = {0};
    const char *name = spelling_of(&self->spelt, constant->name);
    const form *read = reader_read(name, strlen(name), constant->place, self->store, &ignored);
    mistakes_free(&ignored);
    return read->count == 1 && form_is_number(read->items[0])
               ? read->items[0]
               : form_atom(self->store, read, FORM_SYMBOL, name);
}

/* The parameter list of the defgoal or defaction, or NULL. */
static const form *parameters_declared(const rulebook *book, construct_kind kind,
                                       const char *name) {
    vec_each (each, &book->constructs)
        if ((*each)->kind == kind && strcmp((*each)->name, name) == 0)
            return (*each)->body < (*each)->source->count ? (*each)->source->items[(*each)->body]
                                                          : NULL;
    return NULL;
}

static bool pass_by_name(const pddl_action *action, const form *parameters, uint32_t count,
                         uint32_t *arguments) {
    if (!parameters || parameters->count != count)
        return false;
    form_each (each, parameters) {
        uint32_t at = 0;
        while (at < action->arity && !is_spelling_of(each->text, action->parameters[at].name))
            at++;
        if (at == action->arity)
            return false;
        arguments[each_at] = at;
    }
    return true;
}

static void refuse_unbound(loader *load, const pddl_action *action) {
    suggestion nearest = {.wanted = action->name};
    if (gaps_may_hold(&load->book->gaps, action->name))
        return;
    offer_each(load, &nearest, &load->program->actions);
    offer_each(load, &nearest, &load->program->goals_by_name);
    mistake_at(load->found, action->place, "action '%s' is neither a defaction nor a goal; %s",
               action->name,
               suggestion_advice(&nearest, "declare the action, or write a defplan for it"));
}

/* A goal comes first, since its plans may well use the body's action of the same name. */
static domain_action bind_action(binder *self, const pddl_action *action) {
    loader *load = self->load;
    domain_action made = {spelling_of(&self->spelt, action->name), .goal = NULL};
    made.goal = map_find_named(&load->program->goals_by_name, made.name);
    made.action = made.goal ? NULL : map_find_named(&load->program->actions, made.name);
    if (!made.goal && !made.action) {
        refuse_unbound(load, action);
        return (domain_action){0};
    }
    made.argument_count = made.goal ? made.goal->arity : made.action->declared.parameter_count;
    uint32_t *arguments = arena_new(self->store, uint32_t, made.argument_count);
    const form *parameters =
        parameters_declared(load->book, made.goal ? CONSTRUCT_GOAL : CONSTRUCT_ACTION, made.name);
    made.arguments = arguments;
    if (pass_by_name(action, parameters, made.argument_count, arguments))
        return made;
    for (uint32_t i = 0; i < made.argument_count; i++)
        arguments[i] = i;
    if (made.argument_count == action->arity)
        return made;
    source_place place = made.goal ? made.goal->place : made.action->place;
    mistake_at(load->found, action->place,
               "action '%s' has %u parameter%s, but the %s at %s:%u has %u; give it as many, or "
               "only some of the same names%s",
               action->name, action->arity, plural(action->arity), made.goal ? "goal" : "defaction",
               place.file, place.line, made.argument_count, parameters ? "" : " in a defgoal");
    return (domain_action){0};
}

/* A plan in progress names things by their numbers, and is checked against the conditions and
 * effects as they are now. */
static uint64_t print_of(const domain *self) {
    const pddl_domain *pddl = self->pddl;
    uint64_t print = hash_string(pddl->name);
    for (uint32_t i = 0; i < pddl->type_count; i++)
        print = hash_mix(print, hash_string(pddl->types[i].name));
    for (uint32_t i = 0; i < pddl->predicate_count; i++)
        print = hash_mix(print + pddl->predicates[i].arity, hash_string(pddl->predicates[i].name));
    for (uint32_t i = 0; i < pddl->function_count; i++)
        print = hash_mix(print + pddl->functions[i].arity, hash_string(pddl->functions[i].name));
    for (uint32_t i = 0; i < pddl->action_count; i++) {
        print = hash_mix(print + pddl->actions[i].arity, hash_string(pddl->actions[i].name));
        print = hash_mix(print, self->actions[i].goal != NULL);
    }
    return print;
}

static void bind_domain(binder *self, const pddl_domain *pddl, domain *made) {
    *made = (domain){pddl,
                     .predicates = arena_new(self->store, domain_belief, pddl->predicate_count),
                     .functions = arena_new(self->store, domain_belief, pddl->function_count),
                     .types = arena_new(self->store, domain_belief, pddl->type_count),
                     .actions = arena_new(self->store, domain_action, pddl->action_count),
                     .constant_forms = arena_new(self->store, const form *, pddl->constant_count),
                     .constants = arena_new(self->store, datum, pddl->constant_count)};
    for (uint32_t i = 0; i < pddl->predicate_count; i++)
        made->predicates[i] =
            bind_symbol(self, &pddl->predicates[i], false, is_ever_added(pddl, i));
    for (uint32_t i = 0; i < pddl->function_count; i++)
        made->functions[i] = bind_symbol(self, &pddl->functions[i], true, false);
    for (uint32_t i = PDDL_OBJECT + 1; i < pddl->type_count; i++)
        made->types[i] = bind_type(self, &pddl->types[i]);
    for (uint32_t i = 0; i < pddl->constant_count; i++) {
        made->constant_forms[i] = constant_form(self, &pddl->constants[i]);
        made->constants[i] = parse_constant(self->load->engine, made->constant_forms[i]);
    }
    for (uint32_t i = 0; i < pddl->action_count; i++)
        made->actions[i] = bind_action(self, &pddl->actions[i]);
    made->print = print_of(made);
}

void domains_load(loader *load) {
    const pddl_domains *read = &load->book->domains;
    if (!read->count)
        return;
    binder self = {load, .store = &load->program->store};
    domain *made = arena_new(self.store, domain, read->count);
    spellings_gather(&self.spelt, load->book);
    for (uint32_t i = 0; i < read->count; i++)
        bind_domain(&self, read->items[i], &made[i]);
    load->program->domains = made;
    spellings_free(&self.spelt);
}

static bool has_parameter_of(const pddl_domain *pddl, const pddl_symbol *symbols, uint32_t count,
                             uint32_t type) {
    for (const pddl_symbol *each = symbols; each < symbols + count; each++)
        for (uint32_t i = 0; i < each->arity; i++)
            if (pddl_is_subtype(pddl, each->parameters[i].type, type))
                return true;
    return false;
}

static bool can_have_objects(const loader *load, const domain *self, uint32_t type) {
    const pddl_domain *pddl = self->pddl;
    for (uint32_t i = 0; i < pddl->constant_count; i++)
        if (pddl_is_subtype(pddl, pddl->constants[i].type, type))
            return true;
    for (uint32_t i = 0; i < pddl->type_count; i++) {
        const domain_belief *told = &self->types[i];
        if (told->name && pddl_is_subtype(pddl, i, type) &&
            (told->slots || !told->relation ||
             map_find_named(&load->relations_asserted, told->name)))
            return true;
    }
    return has_parameter_of(pddl, pddl->predicates, pddl->predicate_count, type) ||
           has_parameter_of(pddl, pddl->functions, pddl->function_count, type);
}

static void warn_of_empty_types(loader *load, const domain *self, const pddl_action *action) {
    for (const pddl_typed_name *each = action->parameters;
         each < action->parameters + action->arity; each++) {
        const pddl_type *type = &self->pddl->types[each->type];
        if (self->types[each->type].name && !can_have_objects(load, self, each->type))
            mistakes_add(load->found, MISTAKE_WARNING, type->place,
                         "no belief shows what is of type '%s'; assert (%s NAME) for each",
                         type->name, type->name);
    }
}

static void check_length(loader *load, const domain *self, const form *fact) {
    form_each_from (field, fact, 1)
        if (!form_is_constant(field))
            return;
    for (uint32_t i = 0; i < self->pddl->predicate_count; i++) {
        const domain_belief *told = &self->predicates[i];
        if (told->relation && !told->slots && form_has_head(fact, told->name) &&
            fact->count - 1 != told->arity)
            mistakes_add(
                load->found, MISTAKE_WARNING, fact->place,
                "the planner will not see this fact; in domain '%s', '%s' has %u argument%s",
                self->pddl->name, told->name, told->arity, plural(told->arity));
    }
}

static void warn_of_unseen_facts(loader *load, const domain *self) {
    vec_each (item, &load->book->constructs)
        if ((*item)->kind == CONSTRUCT_FACTS)
            form_each_from (fact, (*item)->source, (*item)->body)
                check_length(load, self, fact);
    vec_each (fact, &load->book->beliefs)
        check_length(load, self, *fact);
}

void domains_warn(loader *load) {
    for (uint32_t i = 0; i < load->book->domains.count && !load->reads_text; i++) {
        const domain *each = &load->program->domains[i];
        for (uint32_t at = 0; at < each->pddl->action_count; at++)
            warn_of_empty_types(load, each, &each->pddl->actions[at]);
        warn_of_unseen_facts(load, each);
    }
}
