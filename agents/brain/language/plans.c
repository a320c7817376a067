#include "agents/brain/language/expressions.h"
#include "agents/brain/language/fields.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"

/* The TERM of the plan's (for TERM), or NULL. */
static const form *purpose_of(const construct *item) {
    const form *source = item->source;
    const form *option = item->body < source->count ? source->items[item->body] : source;
    bool is_sound = form_has_head(option, "for") && option->count == 2 &&
                    *form_head(option->items[1]) && option->items[1]->count <= MOST_PARAMETERS + 1;
    return is_sound ? option->items[1] : NULL;
}

void declare_planned_goal(loader *load, const construct *item) {
    const form *purpose = purpose_of(item);
    if (!purpose)
        load_error(load, item->source,
                   "plan '%s' does not say what it is for; begin it with (for (GOAL argument...))",
                   item->name);
    else if (!map_find_named(&load->program->goals_by_name, form_head(purpose)))
        goal_type_add(load->program, form_head(purpose), purpose->count - 1, purpose->place);
}

static void compile_cost(scope *names, const form *option, plan *made) {
    const form *value = option->items[1];
    if (form_is_number(value))
        made->fixed_cost = form_number(value);
    else if (form_is_constant(value))
        scope_error(names, value, "a cost is a number; write one, or an expression that gives one");
    else
        made->cost = compile_expression(names, value);
}

static void warn_of_events(loader *load, const conditions *applies) {
    for (uint32_t i = 0; i < applies->pattern_count; i++)
        if (applies->patterns[i]->relation->is_event)
            mistakes_add(load->found, MISTAKE_WARNING, applies->patterns[i]->place,
                         "event '%s' is over before a plan is chosen; match it in the goal's when, "
                         "and pass its slots as parameters",
                         applies->patterns[i]->relation->name);
}

/* Where the steps begin. What stands between two arrows could be conditions or steps. */
static uint32_t skip_arrows(scope *names, const form *source, uint32_t arrow) {
    for (uint32_t next; (next = form_find_symbol(source, arrow + 1, "=>")) < source->count;) {
        scope_error(names, source->items[next], "a plan has one =>; remove this or the one before");
        while (++arrow < next)
            pattern_bind_loosely(names, source->items[arrow]);
    }
    return arrow + 1;
}

static void compile_head(scope *names, const construct *item, uint32_t arrow, plan *made) {
    const form *source = item->source;
    uint32_t first = item->body + 1;
    const form *cost = first < arrow ? source->items[first] : source;
    bool has_cost =
        form_has_head(cost, "cost") && cost->count == 2 && !relation_declared(names->load, "cost");
    made->parameters = parameters_compile(names, purpose_of(item), 1);
    made->conditions = conditions_compile(names, source, first + has_cost, arrow);
    warn_of_events(names->load, &made->conditions);
    made->fixed_cost = 1;
    if (has_cost)
        compile_cost(names, cost, made);
    made->matched_count = names->variables.count;
}

static const char *const *keep_names(const scope *names) {
    arena *store = &names->load->program->store;
    const char **kept = arena_new(store, const char *, names->variables.count);
    for (uint32_t i = 0; i < names->variables.count; i++) {
        const char *name = names->variables.items[i].name;
        kept[i] = strchr(name, '%') ? "" : arena_copy_string(store, name);
    }
    return kept;
}

void load_plan(loader *load, const construct *item) {
    const form *source = item->source, *purpose = purpose_of(item);
    uint32_t arrow = form_find_symbol(source, item->body, "=>");
    if (!purpose)
        return;
    if (arrow == source->count) {
        load_error(load, source,
                   "plan '%s' has no =>; put one between its conditions and its steps", item->name);
        return;
    }
    scope names = scope_open(load, SCOPE_CONDITION, item);
    plan *made = arena_new(&load->program->store, plan, 1);
    goal_type *type = goal_served_by(&names, purpose);
    *made =
        (plan){.name = item->name, .number = load->program->plan_count++, .place = source->place};
    made->source = source;
    compile_head(&names, item, arrow, made);
    names.kind = SCOPE_PLAN;
    steps_compile(&names, source, skip_arrows(&names, source, arrow), made);
    made->variable_count = names.variables.count;
    made->variable_names = keep_names(&names);
    scope_close(&names);
    if (!type)
        return;
    vec_push(&type->plans, made);
    type->plans_read |= made->conditions.reads;
    if (made->variable_count > type->frame_variables)
        type->frame_variables = made->variable_count;
}
