#include "agents/brain/language/emitter.h"
#include "agents/brain/language/expressions.h"

static void emit_test(emitter *out, const form *test, label otherwise) {
    const expr *compiled = compile_expression(out->names, emit_operand(out, test));
    emit(out, STEP_JUMP_UNLESS, test, otherwise)->arguments = compiled;
}

static bool is_well_formed(emitter *out, const form *source, bool truth, const char *usage) {
    if (!truth)
        scope_error(out->names, source, "this %s is not well formed; write %s", form_head(source),
                    usage);
    return truth;
}

/* (not STEP) and (bind ?x STEP) */
static void emit_with_last_operand(emitter *out, const form *source, int32_t result) {
    bool is_bind = form_has_head(source, "bind");
    if (!is_well_formed(out, source,
                        is_bind ? source->count == 3 && !source->items[1]->count
                                : source->count == 2,
                        is_bind ? "(bind ?name STEP), with one step" : "(not STEP)"))
        return;
    list_form call = list_form_begin(scope_scratch(out->names), source);
    list_form_add_range(&call, source, 0, source->count - 1);
    list_form_add(&call, emit_into_temporary(out, source->items[source->count - 1]));
    emit_step(out, call.made, result);
}

static void emit_progn(emitter *out, const form *source, int32_t result) {
    emit_sequence(out, source, 1, source->count, result);
}

static void emit_if(emitter *out, const form *source, int32_t result) {
    if (!is_well_formed(out, source, form_find_symbol(source, 2, "then") == 2 && source->count > 2,
                        "(if TEST then STEP... else STEP...)"))
        return;
    uint32_t split = form_find_symbol(source, 3, "else");
    label otherwise = label_new(out), end = label_new(out);
    bound_set before = scope_bound_now(out->names);
    emit_test(out, source->items[1], otherwise);
    if (!binds_only_if_true(out->names, source->items[1]))
        before = scope_bound_now(out->names);
    emit_sequence(out, source, 3, split, result);
    if (split < source->count || result != NO_VARIABLE)
        emit(out, STEP_JUMP, source, end);
    label_place(out, otherwise);
    bound_set then = scope_enter_else(out->names, before);
    emit_sequence(out, source, split + 1, source->count, result);
    scope_join_branches(out->names, then);
    label_place(out, end);
}

static void emit_switch(emitter *out, const form *source, int32_t result) {
    const char *usage = "(switch VALUE (case VALUE then STEP...)... (default STEP...))";
    if (!is_well_formed(out, source, source->count > 1, usage))
        return;
    const form *subject = emit_into_temporary(out, source->items[1]);
    label end = label_new(out);
    form_each_from (clause, source, 2) {
        bool is_case = form_has_head(clause, "case") && clause->count > 2 &&
                       form_is_symbol(clause->items[2], "then");
        bool is_default = form_has_head(clause, "default") && clause_at + 1 == source->count;
        if (!is_well_formed(out, source, is_case || is_default, usage))
            continue;
        label next = label_new(out);
        if (is_case)
            emit_test(out,
                      form_call(scope_scratch(out->names), clause, "eq", subject, clause->items[1]),
                      next);
        emit_sequence(out, clause, is_case ? 3 : 1, clause->count, result);
        emit(out, STEP_JUMP, clause, end);
        label_place(out, next);
    }
    emit_constant(out, source, "FALSE", result);
    label_place(out, end);
}

typedef struct {
    const form *source;
    label top, exit, outer_exit;
    bool is_guarded;
    uint32_t passes;
} loop;

static loop loop_open(emitter *out, const form *source) {
    loop made = {
        source, label_new(out), label_new(out), out->loop_exit, !form_may_wait(out->names, source),
        0};
    scope_enter_loop(out->names, source);
    if (made.is_guarded) {
        made.passes = scope_add(out->names, "");
        step *start = emit(out, STEP_GUARD_START, source, 0);
        start->variable = made.passes;
        start->is_outermost = out->guarded_loops++ == 0;
    }
    return made;
}

static void loop_body(emitter *out, const loop *opened, uint32_t from) {
    const form *source = opened->source;
    if (opened->is_guarded)
        emit(out, STEP_GUARD_PASS, source, 0)->variable = opened->passes;
    out->loop_exit = opened->exit;
    from += from < source->count && form_is_symbol(source->items[from], "do");
    emit_sequence(out, source, from, source->count, NO_VARIABLE);
    out->loop_exit = opened->outer_exit;
}

static void loop_close(emitter *out, const loop *opened, int32_t result) {
    out->guarded_loops -= opened->is_guarded;
    label_place(out, opened->exit);
    emit_constant(out, opened->source, "FALSE", result);
}

static void emit_while(emitter *out, const form *source, int32_t result) {
    if (!is_well_formed(out, source, source->count > 1, "(while TEST do STEP...)"))
        return;
    loop opened = loop_open(out, source);
    label_place(out, opened.top);
    emit_test(out, source->items[1], opened.exit);
    loop_body(out, &opened, 2);
    emit(out, STEP_JUMP, source, opened.top);
    loop_close(out, &opened, result);
}

/* The variables of a counting or walking loop, side by side. */
static uint32_t add_loop_variables(emitter *out, const form *item, bool has_index) {
    scope *names = out->names;
    uint32_t first = scope_add(names, item ? item->text : "");
    scope_add(names,
              item && has_index ? arena_format(scope_scratch(names), "%s-index", item->text) : "");
    scope_add(names, "");
    names->variables.items[first].is_loop_variable = true;
    names->variables.items[first + 1].is_loop_variable = true;
    return first;
}

static void emit_count(emitter *out, const form *source, int32_t result) {
    arena *store = scope_scratch(out->names);
    const form *range = source->count > 1 ? source->items[1] : source;
    const form *item = range->count && form_is_variable(range->items[0]) ? range->items[0] : NULL;
    if (!is_well_formed(out, source,
                        range != source && (!item || range->count == 2 || range->count == 3),
                        "(loop-for-count (?i FIRST LAST) STEP...)"))
        return;
    const form *first = item && range->count == 3 ? range->items[1] : form_integer(store, range, 1);
    const form *last = item ? range->items[range->count - 1] : range;
    const expr *bounds = compile_arguments(out->names, form_call(store, range, "", first, last), 1);
    loop opened = loop_open(out, source);
    uint32_t counter = add_loop_variables(out, item, false);
    step *start = emit(out, STEP_COUNT_START, source, opened.exit);
    start->arguments = bounds;
    start->variable = counter;
    label_place(out, opened.top);
    loop_body(out, &opened, 2);
    emit(out, STEP_COUNT_NEXT, source, opened.top)->variable = counter;
    scope_end_block(out->names, counter, 2);
    loop_close(out, &opened, result);
}

static void emit_walk(emitter *out, const form *source, const form *item, const form *items,
                      uint32_t body, int32_t result) {
    const expr *compiled = compile_expression(out->names, emit_operand(out, items));
    loop opened = loop_open(out, source);
    uint32_t first = add_loop_variables(out, item, true);
    step *start = emit(out, STEP_EACH_START, source, 0);
    start->arguments = compiled;
    start->variable = first;
    label_place(out, opened.top);
    emit(out, STEP_EACH_NEXT, source, opened.exit)->variable = first;
    loop_body(out, &opened, body);
    emit(out, STEP_JUMP, source, opened.top);
    scope_end_block(out->names, first, 2);
    loop_close(out, &opened, result);
}

static void emit_foreach(emitter *out, const form *source, int32_t result) {
    if (is_well_formed(out, source, source->count > 2 && form_is_variable(source->items[1]),
                       "(foreach ?item MULTIFIELD STEP...)"))
        emit_walk(out, source, source->items[1], source->items[2], 3, result);
}

static void emit_progn_each(emitter *out, const form *source, int32_t result) {
    const form *range = source->count > 1 ? source->items[1] : source;
    const form *item = range->count && form_is_variable(range->items[0]) ? range->items[0] : NULL;
    if (is_well_formed(out, source, range != source && (!item || range->count == 2),
                       "(progn$ (?item MULTIFIELD) STEP...)"))
        emit_walk(out, source, item, item ? range->items[1] : range, 2, result);
}

static void emit_break(emitter *out, const form *source, int32_t result) {
    (void)result;
    if (!out->loop_exit)
        scope_error(out->names, source, "this break is in no loop; use return to end the plan");
    else if (is_well_formed(out, source, source->count == 1, "(break)"))
        emit(out, STEP_JUMP, source, out->loop_exit);
}

static void emit_return(emitter *out, const form *source, int32_t result) {
    (void)result;
    if (!is_well_formed(out, source, source->count <= 2, "(return) or (return VALUE)"))
        return;
    if (source->count == 2) {
        const expr *value = compile_expression(out->names, emit_operand(out, source->items[1]));
        emit(out, STEP_RETURN, source, 0)->arguments = value;
    }
    emit(out, STEP_JUMP, source, out->end);
}

typedef struct {
    const char *name;
    step_compiler *compile;
    bool holds_steps; /* and nothing that could not be read as one */
} block;

static const block blocks[] = {
    {"progn", emit_progn, true},
    {"if", emit_if, true},
    {"switch", emit_switch, false},
    {"while", emit_while, true},
    {"loop-for-count", emit_count, false},
    {"foreach", emit_foreach, false},
    {"progn$", emit_progn_each, false},
    {"break", emit_break, false},
    {"return", emit_return, false},
    {"not", emit_with_last_operand, false},
    {"bind", emit_with_last_operand, false},
};

static const block *find(const char *name) {
    for (size_t i = 0; i < count_of(blocks); i++)
        if (strcmp(name, blocks[i].name) == 0)
            return &blocks[i];
    return NULL;
}

step_compiler *block_compiler(const char *name) {
    const block *type = find(name);
    return type ? type->compile : NULL;
}

bool block_holds_steps(const char *name) {
    const block *type = find(name);
    return type && type->holds_steps;
}
