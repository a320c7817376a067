#include "agents/brain/language/emitter.h"

#include "agents/brain/language/fuzzy.h"
#include "agents/brain/talk/remote.h"

label label_new(emitter *out) {
    vec_push(&out->labels, 0);
    return out->labels.count;
}

void label_place(emitter *out, label placed) {
    out->labels.items[placed - 1] = out->steps.count;
}

step *emit(emitter *out, step_op op, const form *source, label target) {
    step made = {.op = op, .result = NO_VARIABLE, .depth = out->depth, .place = source->place};
    vec_push(&out->steps, (draft_step){made, target, out->handler});
    return &vec_last(&out->steps).compiled;
}

const form *emit_into_temporary(emitter *out, const form *source) {
    arena *store = scope_scratch(out->names);
    const char *name = arena_format(store, "wits%%%u", out->names->variables.count);
    emit_step(out, source, (int32_t)scope_add(out->names, name));
    return form_atom(store, source, FORM_VARIABLE, name);
}

static bool is_look_up(const scope *names, const form *source) {
    const remote_step *remote = remote_step_named(form_head(source));
    return remote && remote->manner == REMOTE_LOOKS_UP && scope_means_wits(names, remote->name);
}

/* Whether the call always evaluates the item at that index, once, as an expression. */
static bool is_plain_argument(const scope *names, const form *call, uint32_t index) {
    const char *name = form_head(call);
    const struct FunctionDefinition *stock = FindFunction(names->load->engine->env, name);
    if (strcmp(name, "and") == 0 || strcmp(name, "or") == 0)
        return index == 1;
    if (fuzzy_function_named(names, name))
        return index == 2;
    if (is_wits_step(names, name))
        return index == 1 && remote_step_named(name) &&
               strstr(remote_step_named(name)->usage, " TO ");
    return index > 0 && (stock ? !stock->parser || strcmp(name, "bind") == 0
                               : rulebook_hides(names->load->book, name));
}

static bool has_look_up(const scope *names, const form *source) {
    form_each (item, source)
        if (item->count && (is_look_up(names, item) || has_look_up(names, item)) &&
            is_plain_argument(names, source, item_at))
            return true;
    return false;
}

/* Runs the look-ups among a call's arguments first, and puts their values in their place. */
static const form *emit_look_ups(emitter *out, const form *source) {
    if (!has_look_up(out->names, source))
        return source;
    list_form copy = list_form_begin(scope_scratch(out->names), source);
    form_each (item, source) {
        if (!is_plain_argument(out->names, source, item_at))
            list_form_add(&copy, item);
        else
            list_form_add(&copy, (is_look_up(out->names, item) ? emit_into_temporary
                                                               : emit_look_ups)(out, item));
    }
    return copy.made;
}

const form *emit_operand(emitter *out, const form *source) {
    return form_may_wait(out->names, source) ? emit_into_temporary(out, source) : source;
}

static void emit_expression(emitter *out, const form *source, int32_t result) {
    const expr *compiled = compile_expression(out->names, source);
    step *made = emit(out, STEP_EVALUATE, source, out->end);
    made->arguments = compiled;
    made->result = result;
}

void emit_constant(emitter *out, const form *where, const char *symbol, int32_t result) {
    if (result != NO_VARIABLE)
        emit_expression(out, form_atom(scope_scratch(out->names), where, FORM_SYMBOL, symbol),
                        result);
}

bool form_may_wait(const scope *names, const form *source) {
    const char *name = form_head(source);
    if (step_may_wait(names, name) || has_look_up(names, source))
        return true;
    if (!block_compiler(name) && strcmp(name, "case") != 0 && strcmp(name, "default") != 0)
        return false;
    form_each_from (item, source, 1)
        if (form_may_wait(names, item))
            return true;
    return false;
}

/* What it holds is still checked, as steps if it is a misspelt block. */
static void emit_unknown(emitter *out, const form *source, int32_t result) {
    if (refuse_call(out->names, source))
        emit_sequence(out, source, *form_head(source) ? 1 : 0, source->count, result);
}

void emit_step(emitter *out, const form *source, int32_t result) {
    source = emit_look_ups(out, source);
    const char *name = form_head(source);
    step_compiler *compile = waiting_step_compiler(out->names, name);
    if (!compile)
        compile = block_compiler(name);
    bool is_only_a_value = strcmp(name, "not") == 0 || strcmp(name, "bind") == 0;
    if (is_only_a_value && !form_may_wait(out->names, source) &&
        !(source->count == 3 && form_has_head(source->items[2], "progn")))
        compile = NULL;
    if (strcmp(name, "finally") == 0 && scope_means_wits(out->names, name)) {
        scope_error(out->names, source, "finally ends a plan; move it after the last step");
        emit_sequence(out, source, 1, source->count, result);
        return;
    }
    if (!compile && source->type == FORM_LIST && !function_exists(out->names, name))
        compile = emit_unknown;
    (compile ? compile : emit_expression)(out, source, result);
}

void emit_sequence(emitter *out, const form *parent, uint32_t from, uint32_t to, int32_t result) {
    if (from >= to)
        emit_constant(out, parent, "FALSE", result);
    for (uint32_t at = from; at < to; at++)
        emit_step(out, parent->items[at], at + 1 == to ? result : NO_VARIABLE);
}

static void emit_body(emitter *out, const form *parent, uint32_t from, uint32_t to) {
    out->end = label_new(out);
    emit_sequence(out, parent, from, to, NO_VARIABLE);
    label_place(out, out->end);
    emit(out, STEP_END, parent, 0);
    /* For a return from inside an expression, which may have branches to leave. */
    emit(out, STEP_JUMP, parent, out->end);
}

static bool ends_plan(const step *at) {
    while (at->op == STEP_JUMP && at->target > at)
        at = at->target;
    return at->op == STEP_END;
}

static const step *link_steps(emitter *out, bool has_finally) {
    step *steps = arena_new(&out->names->load->program->store, step, out->steps.count);
    for (uint32_t i = 0; i < out->steps.count; i++) {
        const draft_step *draft = &out->steps.items[i];
        steps[i] = draft->compiled;
        steps[i].target = draft->target ? &steps[out->labels.items[draft->target - 1]] : NULL;
        steps[i].handler = draft->handler ? &steps[out->labels.items[draft->handler - 1]] : NULL;
    }
    for (step *each = steps; each < steps + out->steps.count; each++)
        if (each->op == STEP_ACHIEVE)
            each->is_last = !has_finally && !each->handler && !each->depth && ends_plan(each + 1);
    return steps;
}

void steps_compile(scope *names, const form *definition, uint32_t from, plan *compiled) {
    emitter out = {.names = names};
    const form *last = definition->items[definition->count - 1];
    bool has_finally = form_has_head(last, "finally") && scope_means_wits(names, "finally");
    emit_body(&out, definition, from, definition->count - has_finally);
    uint32_t finally = out.steps.count;
    if (has_finally)
        emit_body(&out, last, 1, last->count);
    compiled->steps = link_steps(&out, has_finally);
    compiled->finally = has_finally ? compiled->steps + finally : NULL;
    vec_free(&out.steps);
    vec_free(&out.labels);
}
