/* Gives a defaction the preconditions and effects that a domain declares for it, as if the author
 * had written them as its options. */
#include "agents/brain/planning/domain.h"

#include "agents/brain/language/options.h"

typedef struct {
    arena *store;
    const domain *domain;
    const domain_action *binding;
    const form *parameters; /* the defaction's */
} translator;

/* NULL for a parameter that the defaction does not take. */
static const form *argument_form(const translator *self, pddl_argument argument) {
    if (!argument.is_parameter)
        return self->domain->constant_forms[argument.index];
    for (uint32_t i = 0; i < self->binding->argument_count; i++)
        if (self->binding->arguments[i] == argument.index)
            return self->parameters->items[i];
    return NULL;
}

/* NULL if the defaction cannot say it. */
static const form *literal_form(const translator *self, const pddl_literal *literal) {
    const form *where =
        arena_copy(self->store, &(form){.text = "", .place = literal->place}, sizeof(form));
    const domain_belief *belief =
        literal->kind == PDDL_FACT ? &self->domain->predicates[literal->symbol] : NULL;
    const form *arguments[MOST_PARAMETERS] = {0};
    if (belief ? !belief->matches.first : literal->kind != PDDL_EQUAL)
        return NULL;
    for (uint32_t i = 0; i < literal->arity; i++)
        if (!(arguments[i] = argument_form(self, literal->arguments[i])))
            return NULL;
    if (!belief)
        return form_call(self->store, where, "test",
                         form_call(self->store, where, literal->negated ? "neq" : "eq",
                                   arguments[0], arguments[1]),
                         NULL);
    const form *pattern = domain_belief_form(belief, where, arguments, self->store);
    return literal->negated ? form_call(self->store, where, "not", pattern, NULL) : pattern;
}

static void add_needs(const translator *self, const pddl_action *action, list_form *options) {
    list_form needs = list_form_call(self->store, self->parameters, "needs");
    for (uint32_t i = 0; i < action->precondition_count; i++) {
        const form *need = literal_form(self, &action->preconditions[i]);
        if (need)
            list_form_add(&needs, need);
    }
    if (needs.made->count > 1)
        list_form_add(options, needs.made);
}

/* All or none, since half of them would leave the beliefs at odds. */
static void add_effects(const translator *self, const pddl_action *action, list_form *options) {
    list_form effects = list_form_call(self->store, self->parameters, "effects");
    for (uint32_t i = 0; i < action->effect_count; i++) {
        const domain_belief *belief = &self->domain->predicates[action->effects[i].symbol];
        if (!belief->relation || belief->is_percept)
            continue;
        const form *effect = literal_form(self, &action->effects[i]);
        if (!effect)
            return;
        list_form_add(&effects, effect);
    }
    if (effects.made->count > 1)
        list_form_add(options, effects.made);
}

/* False unless exactly one domain has the action. */
static bool find_binding(translator *self, const program *loaded, const action_type *type) {
    uint32_t count = 0;
    for (const domain *each = loaded->domains; each < loaded->domains + loaded->book->domains.count;
         each++)
        for (uint32_t i = 0; i < each->pddl->action_count; i++)
            if (each->actions[i].action == type) {
                self->domain = each;
                self->binding = &each->actions[i];
                count++;
            }
    return count == 1;
}

const construct *domains_complete_action(loader *load, const construct *item,
                                         const action_type *type) {
    translator self = {&load->scratch, .parameters = type->parameters};
    if (!load->program->domains || item->is_builtin || !type->parameters ||
        !find_binding(&self, load->program, type))
        return item;
    const pddl_action *action = &self.domain->pddl->actions[self.binding - self.domain->actions];
    list_form source = list_form_begin(self.store, item->source);
    list_form_add_range(&source, item->source, 0, item->body + 1);
    add_needs(&self, action, &source);
    add_effects(&self, action, &source);
    list_form_add_range(&source, item->source, item->body + 1, item->source->count);
    construct *completed = arena_copy(self.store, item, sizeof *item);
    completed->source = source.made;
    return completed;
}
