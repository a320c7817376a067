#include "agents/brain/language/actions.h"

#include <math.h>

#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/unknown_names.h"
#include "agents/brain/planning/domain.h"

#define LEGS "legs"

typedef struct {
    vocabulary_action *declared;
    action_model model;
    const action_literal **next_check, **next_effect;
    list_form needs; /* those of every such option */
} draft;

static vocabulary_action *declared_in(void *target) {
    return ((draft *)target)->declared;
}

static bool read_seconds(const form *option, double *out) {
    const form *seconds = option->items[1];
    bool is_sound = form_is_number(seconds) && form_number(seconds) > 0;
    *out = is_sound ? form_number(seconds) : 0;
    return is_sound;
}

static void apply_timeout(scope *names, const form *option, void *target) {
    if (form_is_symbol(option->items[1], "never"))
        declared_in(target)->timeout = INFINITY;
    else if (!read_seconds(option, &declared_in(target)->timeout))
        scope_error(names, option->items[1],
                    "a timeout is a number of seconds above 0; write one, as in (timeout 5)");
}

static void apply_approve(scope *names, const form *option, void *target) {
    if (!read_seconds(option, &declared_in(target)->approve_within))
        scope_error(names, option->items[1],
                    "the time to answer is a number of seconds above 0; write one, as in "
                    "(approve 5)");
}

/* The names live as long as the rulebook. */
static const char **texts_of(loader *load, const form *source, uint32_t from) {
    const char **texts = arena_new(&load->program->store, const char *, source->count + 1);
    form_each_from (item, source, from)
        texts[item_at - from] = item->text;
    return texts;
}

static void apply_uses(scope *names, const form *option, void *target) {
    vocabulary_action *action = declared_in(target);
    form_each_from (item, option, 1)
        if (item->type != FORM_SYMBOL)
            scope_error(names, item, "a part of the body is a name; write one, as in (uses legs)");
    action->uses = texts_of(names->load, option, 1);
    action->use_count = option->count - 1;
}

static void apply_shown(scope *names, const form *option, void *target) {
    declared_in(target)->shown_from = read_detail_level(names, option);
}

static void apply_rollback(scope *names, const form *option, void *target) {
    (void)names, (void)option;
    declared_in(target)->rolls_back = true;
}

static void apply_sensed(scope *names, const form *option, void *target) {
    (void)names, (void)option;
    declared_in(target)->is_sensed = true;
}

static const expr *compile_slot(scope *names, const slot_type *slot, const form *given) {
    if (!slot->is_multi && given->count == 2)
        return compile_expression(names, given->items[1]);
    if (!slot->is_multi) {
        scope_error(names, given,
                    "slot '%s' holds one value; give it one, or declare it a multislot",
                    slot->name);
        return NULL;
    }
    list_form values = list_form_call(scope_scratch(names), given, "create$");
    list_form_add_range(&values, given, 1, given->count);
    return compile_expression(names, values.made);
}

static const action_literal **add_literal(scope *names, const action_literal **end,
                                          const relation *type, const form *written,
                                          bool is_negated) {
    arena *store = &names->load->program->store;
    action_literal *made = arena_new(store, action_literal, 1);
    *made = (action_literal){type, is_negated, arena_new(store, const expr *, type->slot_count + 1),
                             NULL};
    if (type->is_ordered) {
        made->slots[0] = compile_slot(names, type->slots, written);
    } else {
        form_each_from (given, written, 1) {
            int32_t slot = relation_slot_for(names, type, given);
            if (slot >= 0)
                made->slots[slot] = compile_slot(names, &type->slots[slot], given);
        }
    }
    *end = made;
    return &made->next;
}

static bool is_negation(const form *source) {
    return form_has_head(source, "not") && source->count == 2;
}

static bool has_only_values(const scope *names, const form *source) {
    form_each_from (item, source, 1)
        if (!form_is_constant(item) &&
            !(form_is_variable(item) && scope_is_bound(names, item->text)))
            return false;
    return true;
}

/* A pattern may be passed on with fewer slots, but its negation would then say too much. */
static void add_check(scope *names, draft *self, const form *need) {
    const form *pattern = is_negation(need) ? need->items[1] : need;
    const relation *type =
        map_find_named(&names->load->program->relations_by_name, form_head(pattern));
    if (!type || (type->is_ordered && !has_only_values(names, pattern)))
        return;
    list_form plain = list_form_call(scope_scratch(names), pattern, type->name);
    form_each_from (part, pattern, 1)
        if (type->is_ordered || has_only_values(names, part))
            list_form_add(&plain, part);
    if (pattern == need || plain.made->count == pattern->count)
        self->next_check = add_literal(names, self->next_check, type, plain.made, pattern != need);
}

static void compile_needs(scope *names, draft *self) {
    const form *all = self->needs.made;
    uint32_t errors = names->load->found->errors;
    self->model.needs = conditions_compile(names, all, 0, all->count);
    if (errors == names->load->found->errors)
        form_each (need, all)
            add_check(names, self, need);
}

static void apply_effects(scope *names, const form *option, void *target) {
    draft *self = target;
    self->declared->is_modelled = true;
    form_each_from (effect, option, 1) {
        const form *written = is_negation(effect) ? effect->items[1] : effect;
        const relation *type = relation_for(names, written);
        if (type && type->is_ordered && is_written_with_slots(names, written))
            refuse_unknown_belief(names, written);
        else if (type)
            self->next_effect =
                add_literal(names, self->next_effect, type, written, written != effect);
        if (type && written == effect)
            loader_remember(names->load, &names->load->relations_asserted, type->name);
    }
}

static void apply_duration(scope *names, const form *option, void *target) {
    draft *self = target;
    self->declared->is_modelled = true;
    self->model.duration = compile_seconds(names, option->items[1]);
}

static void use_legs(scope *names, vocabulary_action *action) {
    const char **uses =
        arena_new(&names->load->program->store, const char *, action->use_count + 1);
    if (name_is_among(LEGS, action->uses, action->use_count))
        return;
    for (uint32_t i = 0; i < action->use_count; i++)
        uses[i] = action->uses[i];
    uses[action->use_count++] = LEGS;
    action->uses = uses;
}

/* Parameters alone need no work from the brain, so move-to costs nothing more for declaring this.
 */
static void apply_moves(scope *names, const form *option, void *target) {
    draft *self = target;
    vocabulary_action *action = self->declared;
    bool are_parameters = true;
    action->moves = action->is_modelled = true;
    use_legs(names, action);
    form_each_from (item, option, 1)
        are_parameters &= item->type == FORM_VARIABLE &&
                          name_is_among(item->text, action->parameters, action->parameter_count);
    if (!are_parameters)
        self->model.moves = compile_arguments(names, option, 1);
    else
        form_each_from (item, option, 1)
            action->move_parameters[item_at - 1] = item->text;
}

static void apply_claims(scope *names, const form *option, void *target) {
    ((draft *)target)->model.claims = compile_arguments(names, option, 1);
}

static void apply_assumed(scope *names, const form *option, void *target) {
    (void)names, (void)option;
    ((draft *)target)->model.is_assumed = true;
}

static const option_type action_options[] = {
    {"timeout", 1, 1, "(timeout SECONDS)", apply_timeout, false},
    {"uses", 1, ANY_NUMBER, "(uses PART...)", apply_uses, false},
    {"needs", 1, ANY_NUMBER, "(needs CONDITION...)", NULL, true},
    {"effects", 1, ANY_NUMBER, "(effects FACT...)", apply_effects, true},
    {"sensed", 0, 0, "(sensed)", apply_sensed, false},
    {"assumed", 0, 0, "(assumed)", apply_assumed, false},
    {"duration", 1, 1, "(duration SECONDS)", apply_duration, false},
    {"moves", 1, 2, "(moves X Y) or (moves NAME)", apply_moves, false},
    {"claims", 1, ANY_NUMBER, "(claims RESOURCE...)", apply_claims, false},
    {"rollback", 0, 0, "(rollback)", apply_rollback, false},
    {"shown", 1, 1, "(shown LEVEL)", apply_shown, false},
    {"approve", 1, 1, "(approve SECONDS)", apply_approve, false},
    {0},
};

/* The needs come first, since the other options may use what they bind. */
static void load_options(scope *names, const construct *item, uint32_t from, action_type *made) {
    draft self = {&made->declared, .needs = list_form_begin(scope_scratch(names), item->source)};
    const action_model *model = &self.model;
    self.next_check = &self.model.checks;
    self.next_effect = &self.model.effects;
    form_each_from (option, item->source, from)
        if (form_has_head(option, "needs"))
            list_form_add_range(&self.needs, option, 1, option->count);
    if (self.needs.made->count)
        compile_needs(names, &self);
    options_apply(names, item, from, action_options, &self);
    self.model.variable_count = names->variables.count;
    if (model->is_assumed && made->declared.is_sensed)
        scope_error(names, item->source, "'%s' is both sensed and assumed; leave one out",
                    item->name);
    if (model->needs.first || model->effects || model->duration || model->moves || model->claims ||
        model->is_assumed)
        made->model = arena_copy(&names->load->program->store, model, sizeof *model);
}

void declare_action(loader *load, const construct *item) {
    action_type *made = arena_new(&load->program->store, action_type, 1);
    made->declared.name = item->name;
    made->place = item->source->place;
    made->parameters = parameters_of(load, item, action_options);
    map_add_named(&load->program->actions, made);
    if (!made->parameters)
        return;
    made->declared.parameters = texts_of(load, made->parameters, 0);
    made->declared.parameter_count = made->parameters->count;
}

void load_action(loader *load, const construct *item) {
    action_type *made = map_find_named(&load->program->actions, item->name);
    item = domains_complete_action(load, item, made);
    scope names = scope_open(load, SCOPE_CONDITION, item);
    if (made->parameters)
        parameters_bind(&names, made->parameters);
    load_options(&names, item, item->body + (made->parameters ? 1 : 0), made);
    scope_close(&names);
}
