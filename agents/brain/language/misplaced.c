#include "agents/brain/language/misplaced.h"

#include "agents/brain/language/expressions.h"
#include "agents/brain/talk/remote.h"

static const char *const predicates[] = {
    ">",       "<",     ">=",      "<=",      "=",        "<>",        "!=",
    "eq",      "neq",   "numberp", "floatp",  "integerp", "symbolp",   "stringp",
    "lexemep", "evenp", "oddp",    "member$", "subsetp",  "any-factp", "multifieldp"};

/* Most steps that send a message, such as in, offer and position, make likelier facts. */
static bool is_step(const scope *names, const char *name) {
    static const char *const others[] = {"printout", "assert", "retract", "modify", "do", "tell"};
    return name_is_among(name, others, count_of(others)) ||
           (is_wits_step(names, name) && !remote_step_named(name));
}

static bool is_test(scope *names, const form *pattern) {
    return name_is_among(form_head(pattern), predicates, count_of(predicates)) ||
           rulebook_hides(names->load->book, form_head(pattern));
}

/* A pattern such as (key ?k) or (layer top) is more likely a fact's. */
static bool is_goal_option(const form *pattern) {
    bool has_field = false;
    form_each_from (item, pattern, 1)
        has_field |= item->type != FORM_LIST && !form_is_number(item);
    return !has_field && !form_has_head(pattern, "key") && goal_option_exists(form_head(pattern));
}

const char *explain_misplaced(scope *names, const form *pattern) {
    arena *store = scope_scratch(names);
    const char *name = form_head(pattern);
    bool is_in_plan = names->within && names->within->kind == CONSTRUCT_PLAN;
    if (is_test(names, pattern))
        return arena_format(store, "'%s' is a function, not a fact; write (test (%s ...))", name,
                            name);
    if (strcmp(name, "holds") == 0)
        return names->is_in_pattern ? "holds is a step, not a fact; write (test (holds ...))"
                                    : "holds is a step, not a fact; write its conditions alone";
    if (names->is_in_pattern && strcmp(name, "bind") == 0)
        return "bind is not a condition in a defrule; move it after the =>";
    if ((is_in_plan || names->is_in_pattern) && is_step(names, name))
        return arena_format(store, "'%s' is a step, not a condition; move it after the =>", name);
    if (is_in_plan && strcmp(name, "cost") == 0)
        return "this cost would be matched as a fact; write (cost VALUE) directly after the for";
    if (is_in_plan && is_goal_option(pattern))
        return arena_format(
            store, "'%s' is an option of a goal, not of a plan; move it to a defgoal", name);
    return NULL;
}
