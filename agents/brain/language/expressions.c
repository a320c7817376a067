#include "agents/brain/language/expressions.h"

#include "agents/brain/clips/stock.h"
#include "agents/brain/language/fields.h"
#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/unknown_names.h"

void rewrite_each(scope *names, const form *parent, uint32_t from, list_form *out) {
    form_each_from (item, parent, from)
        list_form_add(out, rewrite_expression(names, item));
}

/* A copy of the first `kept` items, to add the rest to. */
static list_form copy_start(scope *names, const form *source, uint32_t kept) {
    list_form copy = list_form_begin(scope_scratch(names), source);
    list_form_add_range(&copy, source, 0, kept);
    return copy;
}

static const form *rewrite_after(scope *names, const form *source, uint32_t kept) {
    list_form copy = copy_start(names, source, kept);
    rewrite_each(names, source, kept, &copy);
    return copy.made;
}

static const form *rewrite_bind(scope *names, const form *call) {
    const form *target = call->count > 1 ? call->items[1] : call;
    if (form_is_global(target))
        return rewrite_after(names, call, 1);
    if (!form_is_variable(target)) {
        const char *name = target->type == FORM_SYMBOL ? target->text : "name";
        scope_suspect(names, target, "bind needs a variable; write (bind ?%s VALUE)", name);
        scope_bind(names, name);
        return call;
    }
    if (names->kind == SCOPE_CONDITION)
        scope_error(names, call,
                    "an expression here cannot bind; make (bind ?%s VALUE) a condition of its own, "
                    "or call a deffunction",
                    target->text);
    const form *rewritten = rewrite_after(names, call, 2);
    uint32_t slot = scope_bind(names, target->text);
    names->variables.items[slot].relation = NULL;
    if (names->variables.items[slot].is_loop_variable)
        scope_suspect(names, target, "?%s belongs to its loop; bind another variable",
                      target->text);
    return rewritten;
}

bool binds_only_if_true(const scope *names, const form *test) {
    return is_wits_step(names, form_head(test)) && !form_has_head(test, "try");
}

static const form *rewrite_if(scope *names, const form *call) {
    list_form copy = copy_start(names, call, 1);
    bound_set before = scope_bound_now(names), then = {0};
    form_each_from (item, call, 1) {
        if (form_is_symbol(item, "else"))
            then = scope_enter_else(names, before);
        list_form_add(&copy, rewrite_expression(names, item));
        if (item_at == 1 && !binds_only_if_true(names, item))
            before = scope_bound_now(names);
    }
    scope_join_branches(names, then);
    return copy.made;
}

static const form *rewrite_while(scope *names, const form *call) {
    scope_enter_loop(names, call);
    return rewrite_after(names, call, 1);
}

/* Adds the body of a loop, with its variable and that variable's index in scope. */
static const form *finish_loop(scope *names, const form *call, const form *item, list_form *copy) {
    scope_enter_loop(names, call);
    uint32_t first = scope_add(names, item ? item->text : "");
    scope_add(names, item ? arena_format(scope_scratch(names), "%s-index", item->text) : "");
    rewrite_each(names, call, copy->made->count, copy);
    scope_end_block(names, first, 2);
    return copy->made;
}

/* (loop-for-count (?i ...) ...) and (progn$ (?x ...) ...), where the variable is optional. */
static const form *rewrite_ranged_loop(scope *names, const form *call) {
    if (call->count < 2)
        return call;
    const form *range = call->items[1];
    const form *item = range->count && form_is_variable(range->items[0]) ? range->items[0] : NULL;
    list_form copy = copy_start(names, call, 1);
    list_form_add(&copy, item ? rewrite_after(names, range, 1) : rewrite_expression(names, range));
    return finish_loop(names, call, item, &copy);
}

static const form *rewrite_foreach(scope *names, const form *call) {
    if (call->count < 3)
        return call;
    list_form copy = copy_start(names, call, 2);
    list_form_add(&copy, rewrite_expression(names, call->items[2]));
    return finish_loop(names, call, call->items[1], &copy);
}

static const form *rewrite_switch(scope *names, const form *call) {
    list_form copy = copy_start(names, call, 1);
    form_each_from (item, call, 1)
        list_form_add(&copy, item_at > 1 && item->count ? rewrite_after(names, item, 1)
                                                        : rewrite_expression(names, item));
    return copy.made;
}

static void note_stock_call(scope *names, const form *where, const char *name) {
    stock_class class = stock_classify(name);
    names->is_volatile |= class != STOCK_PURE;
    names->reads_clock |= strcmp(name, "time") == 0;
    names->needs_npc |= strcmp(name, "random") == 0;
    /* What these reach is not known until they run. */
    bool is_reflective =
        strcmp(name, "eval") == 0 || strcmp(name, "funcall") == 0 || class == STOCK_UNSHARABLE;
    names->load->program->asks_about_origins |= is_reflective;
    names->load->program->may_spawn |= is_reflective;
    names->load->program->reads_every_fact |=
        is_reflective || strcmp(name, "facts") == 0 || strcmp(name, "get-fact-list") == 0;
    names->load->program->may_use_fact_indices |=
        strncmp(name, "fact-", strlen("fact-")) == 0 || strcmp(name, "ppfact") == 0;
    names->load->reads_text |=
        is_reflective || strcmp(name, "assert-string") == 0 || strcmp(name, "str-assert") == 0;
    if (class == STOCK_FORBIDDEN)
        scope_error(names, where, STOCK_FORBIDDEN_MESSAGE, name);
    if (class == STOCK_UNSHARABLE)
        loader_note_unsharable(names->load, name, where->place);
}

/* A forbidden function that is reached by name is refused only when it runs. */
static const form *rewrite_call_by_name(scope *names, const form *call) {
    const form *named = call->count > 1 ? call->items[1] : call;
    if (form_is_constant(named) && !note_wits_function(names, named) &&
        !rulebook_hides(names->load->book, named->text) &&
        FindFunction(names->load->engine->env, named->text) &&
        stock_classify(named->text) == STOCK_UNSHARABLE)
        loader_note_unsharable(names->load, named->text, named->place);
    return rewrite_after(names, call, 1);
}

static const struct {
    const char *name;
    rewriter *rewrite;
} special_forms[] = {
    {"bind", rewrite_bind},
    {"if", rewrite_if},
    {"while", rewrite_while},
    {"loop-for-count", rewrite_ranged_loop},
    {"progn$", rewrite_ranged_loop},
    {"foreach", rewrite_foreach},
    {"switch", rewrite_switch},
    {"assert", rewrite_assert},
    {"retract", rewrite_retract},
    {"modify", rewrite_modify},
    {"duplicate", rewrite_modify},
    {"any-factp", rewrite_fact_query},
    {"find-fact", rewrite_fact_query},
    {"find-all-facts", rewrite_fact_query},
    {"do-for-fact", rewrite_fact_query},
    {"do-for-all-facts", rewrite_fact_query},
    {"delayed-do-for-all-facts", rewrite_fact_query},
    {"funcall", rewrite_call_by_name},
    {"sort", rewrite_call_by_name},
};

static bool is_authors_function(scope *names, const char *name) {
    void *env = names->load->engine->env;
    return rulebook_hides(names->load->book, name) || strstr(name, "::") ||
           LookupDeffunctionInScope(env, name) || LookupDefgenericInScope(env, name);
}

bool function_exists(scope *names, const char *name) {
    return FindFunction(names->load->engine->env, name) || is_authors_function(names, name) ||
           is_wits_step(names, name) || fuzzy_function_named(names, name);
}

/* Slots and parameters look like calls here, so a name that could be a slot's is left alone: if
 * it is a forbidden call after all, it is refused when it runs. */
const form *rewrite_loosely(scope *names, const form *source) {
    const char *name = form_head(source);
    if (source->type != FORM_LIST)
        return source;
    if (*name)
        note_wits_function(names, source->items[0]);
    loader_need(names->load, &names->load->book->functions, name);
    list_form copy = list_form_begin(scope_scratch(names), source);
    form_each (item, source)
        list_form_add(&copy, rewrite_loosely(names, item));
    return copy.made;
}

static bool refuse_headless(scope *names, const form *call) {
    const form *first = call->count ? call->items[0] : call;
    const form *second = call->count > 1 ? call->items[1] : call;
    if (second->type == FORM_SYMBOL && function_exists(names, second->text)) {
        scope_suspect(names, call, "a call begins with its function; write (%s A B), not (A %s B)",
                      second->text, second->text);
        return false;
    }
    bool is_group = first != call && first->type == FORM_LIST;
    scope_suspect(names, call, "a call begins with the name of a function; %s",
                  !is_group        ? "leave out the parentheses, or use create$ for a list"
                  : second == call ? "remove the extra parentheses"
                                   : "write (progn ...) to group several");
    return is_group;
}

bool refuse_call(scope *names, const form *call) {
    if (!*form_head(call))
        return refuse_headless(names, call);
    meant_arguments meant = refuse_unknown_function(names, call);
    if (meant == MEANT_EXPRESSIONS && !is_written_with_slots(names, call))
        rewrite_after(names, call, 1);
    else if (meant != MEANT_STEPS)
        pattern_bind_loosely(names, call);
    return meant == MEANT_STEPS;
}

static const form *rewrite_unknown(scope *names, const form *call) {
    /* CLIPS would accept these, which only rewritten text may call. */
    if (form_head(call)[0] == '%')
        scope_error(names, call, "there is no function '%s'; define it with deffunction",
                    form_head(call));
    else if (refuse_call(names, call))
        pattern_bind_loosely(names, call);
    return call;
}

static const form *rewrite_call(scope *names, const form *call) {
    const char *name = form_head(call);
    if (!*name)
        return rewrite_unknown(names, call);
    const form *wits_call = rewrite_wits_call(names, call);
    if (wits_call)
        return wits_call;
    loader_need(names->load, &names->load->book->functions, name);
    const struct FunctionDefinition *stock =
        name[0] == '%' ? NULL : FindFunction(names->load->engine->env, name);
    if (is_authors_function(names, name) || !stock) {
        names->is_volatile = true;
        return is_authors_function(names, name) ? rewrite_after(names, call, 1)
                                                : rewrite_unknown(names, call);
    }
    if (stock_classify(name) == STOCK_FORBIDDEN && refuse_term_as_call(names, call))
        return call;
    note_stock_call(names, call, name);
    for (size_t i = 0; i < count_of(special_forms); i++)
        if (strcmp(name, special_forms[i].name) == 0)
            return special_forms[i].rewrite(names, call);
    bool is_cool_command = stock->parser && stock_classify(name) == STOCK_UNSHARABLE;
    return is_cool_command ? rewrite_loosely(names, call) : rewrite_after(names, call, 1);
}

static void check_global(scope *names, const form *use) {
    loader *load = names->load;
    int count;
    names->is_volatile = true;
    loader_need(load, &load->book->globals, use->text);
    if (!rulebook_find(&load->book->globals, use->text) &&
        !FindImportedConstruct(load->engine->env, "defglobal", NULL, use->text, &count, TRUE, NULL))
        refuse_unknown_global(names, use);
}

const form *rewrite_expression(scope *names, const form *source) {
    if (source->type == FORM_LIST)
        return rewrite_call(names, source);
    if (form_is_variable(source))
        scope_check_use(names, source);
    else if (form_is_global(source))
        check_global(names, source);
    else if (!form_is_constant(source))
        scope_suspect(names, source, "wildcards, & | and ~ belong in patterns; write a value here");
    return source;
}

void rewrite_term_arguments(scope *names, const form *parent, uint32_t from, list_form *out) {
    form_each_from (item, parent, from)
        if (form_has_head(item, "expand$"))
            scope_error(names, item, "a multifield is one argument here; leave out expand$");
    rewrite_each(names, parent, from, out);
}
