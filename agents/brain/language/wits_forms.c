#include "agents/brain/language/expressions.h"
#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/unknown_names.h"
#include "agents/brain/talk/remote.h"

bool has_arity(scope *names, const form *source, const char *what, uint32_t arity,
               source_place declared) {
    if (source->count - 1 != arity)
        scope_error(names, source, "%s '%s' takes %u argument%s, not %u; see %s:%u", what,
                    form_head(source), arity, plural(arity), source->count - 1, declared.file,
                    declared.line);
    return source->count - 1 == arity;
}

goal_type *goal_served_by(scope *names, const form *source) {
    goal_type *type = map_find_named(&names->load->program->goals_by_name, form_head(source));
    if (!type)
        refuse_unknown_goal(names, source);
    return type && has_arity(names, source, "goal", type->arity, type->place) ? type : NULL;
}

goal_type *goal_named_by(scope *names, const form *source) {
    loader_remember(names->load, &names->load->goals_used, form_head(source));
    return goal_served_by(names, source);
}

const action_type *action_named_by(scope *names, const form *source) {
    const action_type *type = map_find_named(&names->load->program->actions, form_head(source));
    if (!type)
        refuse_unknown_action(names, source);
    return type && has_arity(names, source, "action", type->declared.parameter_count, type->place)
               ? type
               : NULL;
}

static list_form call_with_number(scope *names, const form *call, const char *head,
                                  uint32_t number) {
    list_form made = list_form_call(scope_scratch(names), call, head);
    list_form_add(&made, form_integer(scope_scratch(names), call, number));
    return made;
}

static const form *rewrite_adopt(scope *names, const form *call) {
    names->load->adopts = true;
    if (!has_arguments(names, call, 1, 1, "(adopt (GOAL argument...))"))
        return call;
    const goal_type *type = goal_named_by(names, call->items[1]);
    list_form made = call_with_number(names, call, "%adopt", type ? type->number : 0);
    rewrite_term_arguments(names, call->items[1], 1, &made);
    return made.made;
}

static const form *rewrite_abandon(scope *names, const form *call) {
    if (!has_arguments(names, call, 1, 1, "(abandon (GOAL argument...))"))
        return call;
    goal_type *type = goal_named_by(names, call->items[1]);
    list_form made = call_with_number(names, call, "%abandon", type ? type->number : 0);
    if (type)
        type->is_abandoned = true;
    form_each_from (item, call->items[1], 1)
        list_form_add(&made, item->type == FORM_WILDCARD
                                 ? form_call(scope_scratch(names), item, "%anything", NULL, NULL)
                                 : rewrite_expression(names, item));
    return made.made;
}

/* What these steps compile to lasts as long as the program, so eval cannot make one. */
static bool is_loading(scope *names, const form *call) {
    bool may_build = names->load->states || names->is_typed;
    if (!may_build)
        scope_error(names, call,
                    "%s cannot be built while an NPC runs; put it in a deffunction and call that",
                    form_head(call));
    return may_build;
}

/* (if (%holds N input...) then (bind ?output (%output 0))... TRUE) */
static const form *rewrite_holds(scope *names, const form *call) {
    program *target = names->load->program;
    arena *store = scope_scratch(names);
    if (!is_loading(names, call))
        return call;
    list_form inputs = list_form_begin(store, call);
    const inquiry *asked = inquiry_compile(names, call, 1, &inputs);
    list_form test = call_with_number(names, call, "%holds", target->inquiries.count);
    list_form_add_range(&test, inputs.made, 0, inputs.made->count);
    vec_push(&target->inquiries, asked);
    if (!asked->output_count || names->kind == SCOPE_CONDITION || names->is_in_pattern)
        return test.made;
    list_form choice = list_form_call(store, call, "if");
    list_form_add(&choice, test.made);
    list_form_add(&choice, form_atom(store, call, FORM_SYMBOL, "then"));
    for (uint32_t i = 0; i < asked->output_count; i++) {
        scope_bind(names, asked->output_names[i]);
        list_form_add(&choice,
                      form_call(store, call, "bind",
                                form_atom(store, call, FORM_VARIABLE, asked->output_names[i]),
                                call_with_number(names, call, "%output", asked->outputs[i]).made));
    }
    list_form_add(&choice, form_atom(store, call, FORM_SYMBOL, "TRUE"));
    return choice.made;
}

static const form *rewrite_remote(scope *names, const form *call) {
    program *target = names->load->program;
    if (!is_loading(names, call))
        return call;
    list_form arguments = list_form_begin(scope_scratch(names), call);
    const remote_site *site = remote_compile(names, call, &arguments);
    list_form made = call_with_number(names, call, "%remote", target->remote_sites.count);
    list_form_add_range(&made, arguments.made, 0, arguments.made->count);
    vec_push(&target->remote_sites, site);
    return made.made;
}

static const struct {
    const char *name;
    rewriter *rewrite;
} steps[] = {
    {"adopt", rewrite_adopt},
    {"abandon", rewrite_abandon},
    {"holds", rewrite_holds},
};

static rewriter *step_rewriter(const scope *names, const char *name) {
    for (size_t i = 0; i < count_of(steps); i++)
        if (strcmp(name, steps[i].name) == 0 && scope_means_wits(names, name))
            return steps[i].rewrite;
    const remote_step *remote = remote_step_named(name);
    return remote && remote->manner == REMOTE_AT_ONCE && scope_means_wits(names, name)
               ? rewrite_remote
               : NULL;
}

bool is_wits_step(const scope *names, const char *name) {
    return step_rewriter(names, name) || step_may_wait(names, name);
}

void offer_wits_names(suggestion *nearest) {
    for (size_t i = 0; i < count_of(steps); i++)
        suggestion_offer(nearest, steps[i].name);
    offer_waiting_steps(nearest);
    offer_fuzzy_functions(nearest);
}

static const char *alias_of(scope *names, const char *name) {
    return arena_format(scope_scratch(names), "%s%s", ALIAS_PREFIX, name);
}

bool note_wits_function(scope *names, const form *named) {
    program *target = names->load->program;
    const char *name = named->text;
    if (!scope_means_wits(names, name) || !FindFunction(target->engine.env, alias_of(names, name)))
        return false;
    bool is_steady = strcmp(name, "self") == 0 || strcmp(name, "kind") == 0 ||
                     strcmp(name, "index") == 0 || strcmp(name, "dna") == 0;
    target->is_plain &= !names->load->states;
    target->asks_about_origins |= strcmp(name, "source-of") == 0 ||
                                  strcmp(name, "requester") == 0 || strcmp(name, "age-of") == 0;
    target->may_spawn |= strcmp(name, "spawn") == 0;
    names->is_volatile |= !is_steady;
    names->reads_clock |= strcmp(name, "now") == 0 || strcmp(name, "age-of") == 0;
    names->needs_npc = true;
    return true;
}

static const form *rewrite_trait(scope *names, const form *call) {
    const form *name = call->items[1];
    int32_t index = traits_find(&names->load->book->traits, name->text);
    loader_remember(names->load, &names->load->traits_read, name->text);
    if (index < 0)
        refuse_unknown_trait(names, name);
    return call_with_number(names, call, "%trait", index < 0 ? 0 : (uint32_t)index).made;
}

static void check_kind(scope *names, const form *named) {
    const brains_def *cast = names->load->book->cast;
    suggestion nearest = {.wanted = named->text};
    for (uint32_t i = 0; i < cast->kind_count; i++) {
        if (strcmp(cast->kinds[i].name.text, named->text) == 0)
            return;
        suggestion_offer(&nearest, cast->kinds[i].name.text);
    }
    scope_error(names, named, "there is no kind '%s'; %s", named->text,
                suggestion_advice(&nearest, "add it under npcs: in the scenario"));
}

static void check_heredity(scope *names, const form *call) {
    form_each_from (item, call, 2) {
        if (item->type != FORM_SYMBOL || item->text[0] != ':')
            continue;
        suggestion nearest = {.wanted = item->text};
        suggestion_offer(&nearest, ":parents");
        suggestion_offer(&nearest, ":mutation");
        if (!form_is_symbol(item, ":parents") && !form_is_symbol(item, ":mutation"))
            scope_error(names, item, "spawn has no option '%s'; %s", item->text,
                        suggestion_advice(&nearest, "its options are :parents, :mutation"));
        else if (form_is_symbol(item, ":mutation") && item_at + 1 == call->count)
            scope_error(names, item, ":mutation has no value; write a number from 0 to 1 after it");
    }
}

static const form *rewrite_function(scope *names, const form *call) {
    const char *name = form_head(call);
    bool names_something = call->count > 1 && call->items[1]->type == FORM_SYMBOL;
    if (strcmp(name, "dna") == 0 && call->count == 2 && names_something)
        return rewrite_trait(names, call);
    if (names_something && (strcmp(name, "spawn") == 0 || strcmp(name, "members") == 0))
        check_kind(names, call->items[1]);
    if (strcmp(name, "spawn") == 0)
        check_heredity(names, call);
    bool is_hidden = rulebook_hides(names->load->book, name);
    list_form made =
        list_form_call(scope_scratch(names), call, is_hidden ? alias_of(names, name) : name);
    rewrite_each(names, call, 1, &made);
    return made.made;
}

static const form *refuse_waiting(scope *names, const form *call) {
    if (names->kind == SCOPE_PLAN)
        scope_error(names, call,
                    "'%s' is a waiting step, which cannot be part of an expression; make it a step "
                    "of its own, the test of an if or a while, or the value of a bind",
                    form_head(call));
    else
        scope_error(names, call, "'%s' is a waiting step, which only a plan can take; %s",
                    form_head(call),
                    names->kind == SCOPE_CONDITION || names->is_in_pattern
                        ? "move it after the => of a defplan"
                        : "move it into a defplan, and adopt that plan's goal here");
    return call;
}

const form *rewrite_wits_call(scope *names, const form *call) {
    const char *name = form_head(call);
    if (note_wits_function(names, call->items[0]))
        return rewrite_function(names, call);
    if (!is_wits_step(names, name))
        return rewrite_fuzzy_call(names, call);
    names->load->program->is_plain &= !names->load->states;
    names->is_volatile = names->needs_npc = true;
    rewriter *rewrite = step_rewriter(names, name);
    return (rewrite ? rewrite : refuse_waiting)(names, call);
}
