/* Which variables pass from one step of a test to another. */
#include "app/testing/script.h"
#include "runtime/base/words.h"

bool form_has_variable(const form *source, const char *name) {
    bool is_there = form_is_variable(source) && strcmp(source->text, name) == 0;
    form_each (item, source)
        is_there = is_there || form_has_variable(item, name);
    return is_there;
}

/* The ?f of ?f <- is in no condition, and a fact's address could not leave the NPC. */
static bool condition_binds(const form *source, const char *name) {
    bool any_does = false, all_do = true;
    if (!source->count || form_has_head(source, "not") || form_has_head(source, "exists") ||
        form_has_head(source, "forall") || form_has_head(source, "test"))
        return false;
    if (!form_has_head(source, "and") && !form_has_head(source, "or"))
        return form_has_variable(source, name);
    form_each_from (item, source, 1) {
        bool does = condition_binds(item, name);
        any_does |= does;
        all_do &= does || !item->count;
    }
    return any_does && (all_do || form_has_head(source, "and"));
}

static bool step_binds(const test_step *step, const char *name) {
    if (step->verb != TEST_EXPECT)
        return false;
    const form *watched = step->source->items[1];
    if (step->watched->event != EVENT_RULE_FIRED)
        return form_has_variable(watched, name);
    form_each_from (condition, watched, 1)
        if (condition_binds(condition, name))
            return true;
    return false;
}

bool script_has_bound(const test_script *self, uint32_t step, const char *name) {
    for (uint32_t at = 0; at < step; at++)
        if (step_binds(&self->steps.items[at], name))
            return true;
    return false;
}

static bool is_output(const test_script *self, uint32_t step, const char *name) {
    if (!step_binds(&self->steps.items[step], name) || script_has_bound(self, step, name))
        return false;
    for (uint32_t at = step + 1; at < self->steps.count; at++)
        if (form_has_variable(self->steps.items[at].source, name))
            return true;
    return false;
}

static void gather(const test_script *self, uint32_t step, const form *source,
                   bool (*is_wanted)(const test_script *, uint32_t, const char *),
                   variable_names *names) {
    if (form_is_variable(source) && !name_is_among(source->text, names->items, names->count) &&
        is_wanted(self, step, source->text))
        vec_push(names, source->text);
    form_each (item, source)
        gather(self, step, item, is_wanted, names);
}

void script_inputs(const test_script *self, uint32_t step, variable_names *names) {
    gather(self, step, self->steps.items[step].source, script_has_bound, names);
}

void script_outputs(const test_script *self, uint32_t step, variable_names *names) {
    gather(self, step, self->steps.items[step].source, is_output, names);
}
