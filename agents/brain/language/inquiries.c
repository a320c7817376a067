#include "agents/brain/language/plans.h"
#include "agents/brain/language/scope.h"

static void find_inputs(scope *outer, scope *inner, const form *source, list_form *inputs) {
    if (form_is_variable(source) && scope_has_value(outer, source->text) &&
        !scope_is_bound(inner, source->text)) {
        scope_add(inner, source->text);
        list_form_add(inputs, form_atom(scope_scratch(outer), source, FORM_VARIABLE, source->text));
    }
    form_each (item, source)
        find_inputs(outer, inner, item, inputs);
}

static void list_outputs(scope *inner, inquiry *made) {
    arena *store = &inner->load->program->store;
    uint32_t *outputs = arena_new(store, uint32_t, made->variable_count);
    const char **names = arena_new(store, const char *, made->variable_count);
    for (uint32_t slot = made->input_count; slot < made->variable_count; slot++) {
        if (!inner->variables.items[slot].is_bound)
            continue;
        names[made->output_count] = inner->variables.items[slot].name;
        outputs[made->output_count++] = slot;
    }
    made->outputs = outputs;
    made->output_names = names;
}

inquiry *inquiry_compile(scope *names, const form *call, uint32_t from, list_form *inputs) {
    inquiry *made = arena_new(&names->load->program->store, inquiry, 1);
    scope inner = scope_open(names->load, SCOPE_CONDITION, NULL);
    inner.is_builtin = names->is_builtin;
    if (call->count <= from)
        scope_error(names, call, "%s has no conditions; write (%s (NAME ...))", form_head(call),
                    form_head(call));
    form_each_from (item, call, from)
        find_inputs(names, &inner, item, inputs);
    made->input_count = inner.variables.count;
    made->conditions = conditions_compile(&inner, call, from, call->count);
    made->variable_count = inner.variables.count;
    list_outputs(&inner, made);
    names->reads_clock = inner.reads_clock;
    scope_close(&inner);
    return made;
}

void inquiry_bind_outputs(scope *names, inquiry *asked) {
    uint32_t *destinations = arena_new(&names->load->program->store, uint32_t, asked->output_count);
    for (uint32_t i = 0; i < asked->output_count; i++)
        destinations[i] = scope_bind(names, asked->output_names[i]);
    asked->output_destinations = destinations;
}
