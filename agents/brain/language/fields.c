#include "agents/brain/language/fields.h"

#include "agents/brain/clips/parse.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/misplaced.h"
#include "agents/brain/language/slot_values.h"
#include "agents/brain/language/unknown_names.h"
#include "agents/brain/language/whole_floats.h"

typedef VEC(probe) probe_list;

/* A place in the items of a pattern, or of one of its slots. */
typedef struct {
    scope *names;
    const form *parent;
    uint32_t at;
    bool takes_expressions; /* bare calls are arguments, as in a query */
} cursor;

static const form *peek(const cursor *from) {
    return from->at < from->parent->count ? from->parent->items[from->at] : NULL;
}

static bool is_connective(const form *item, char which) {
    return item && item->type == FORM_CONNECTIVE && item->text[0] == which;
}

static bool accept(cursor *from, char connective) {
    bool is_there = is_connective(peek(from), connective);
    from->at += is_there;
    return is_there;
}

static void read_call(cursor *from, const form *mark, constraint *term) {
    const form *call = peek(from);
    term->kind = mark->text[0] == ':' ? SATISFIES : EQUALS_RESULT;
    if (!call || call->type != FORM_LIST) {
        scope_error(from->names, mark, "a call must follow this %s; write %s(function ...)",
                    mark->text, mark->text);
        return;
    }
    from->at++;
    term->expression = compile_expression(from->names, call);
}

static constraint *read_constraint(cursor *from, bool *is_multi) {
    scope *names = from->names;
    constraint *term = arena_new(&names->load->program->store, constraint, 1);
    term->negated = accept(from, '~');
    const form *item = peek(from);
    from->at++;
    if (!item) {
        scope_error(names, from->parent,
                    "this ends in the middle of a field; add what follows the &, | or ~");
    } else if (form_is_symbol(item, ":") || form_is_symbol(item, "=")) {
        read_call(from, item, term);
    } else if (form_is_constant(item)) {
        term->constant = parse_constant(names->load->engine, item);
    } else if (form_is_variable(item)) {
        scope_check_use(names, item);
        term->kind = EQUALS_VARIABLE;
        term->variable = scope_find(names, item->text);
        *is_multi |= item->type == FORM_MULTI_VARIABLE;
    } else if (form_is_global(item)) {
        term->kind = EQUALS_RESULT;
        term->expression = compile_expression(names, item);
    } else if (item->type == FORM_LIST) {
        scope_error(
            names, item,
            "a field cannot be a list; write =(...) to match a value, or ?x&:(...) to test one");
    } else {
        scope_error(names, item,
                    "a value or a variable must stand here; check the &, | and ~ around it");
    }
    return term;
}

static void read_constraints(cursor *from, probe *field, bool *is_multi) {
    constraint *first = read_constraint(from, is_multi), *last = first;
    for (bool is_or; (is_or = accept(from, '|')) || accept(from, '&');) {
        constraint *term = read_constraint(from, is_multi);
        term->begins_alternative = is_or;
        last->next = term;
        last = term;
    }
    if (first == last && first->kind == EQUALS_CONSTANT && !first->negated)
        field->constant = first->constant;
    else
        field->constraints = first;
}

/* As in CLIPS, a variable in front binds the whole field: ?x&a|b means ?x&(a|b). */
static probe read_field(cursor *from) {
    const form *item = from->parent->items[from->at++];
    probe field = {.position = NO_POSITION, .variable = NO_VARIABLE};
    bool is_multi = item->type == FORM_MULTI_WILDCARD || item->type == FORM_MULTI_VARIABLE;
    if (form_is_variable(item) && !is_connective(peek(from), '|')) {
        field.joins = scope_is_bound(from->names, item->text);
        field.variable = (int32_t)scope_bind(from->names, item->text);
        if (accept(from, '&'))
            read_constraints(from, &field, &is_multi);
    } else if (from->takes_expressions && (item->type == FORM_LIST || form_is_global(item))) {
        field.input = compile_expression(from->names, item);
    } else if (item->type != FORM_WILDCARD && item->type != FORM_MULTI_WILDCARD) {
        from->at--;
        read_constraints(from, &field, &is_multi);
    }
    field.op = is_multi ? PROBE_SPAN : PROBE_ITEM;
    return field;
}

static void read_multislot(cursor *from, uint32_t slot, probe_list *probes) {
    uint32_t enter = probes->count;
    int32_t position = 0;
    vec_push(probes, (probe){.op = PROBE_ENTER, .position = NO_POSITION, .variable = NO_VARIABLE});
    while (peek(from)) {
        probe field = read_field(from);
        if (field.op == PROBE_SPAN)
            position = NO_POSITION;
        field.position = position == NO_POSITION ? NO_POSITION : position++;
        vec_push(probes, field);
    }
    uint32_t fields_after = 0;
    bool is_exact = true;
    for (uint32_t i = probes->count; i-- > enter;) {
        probe *field = &probes->items[i];
        field->slot = slot;
        field->fields_after = fields_after;
        field->is_exact = is_exact;
        fields_after += field->op == PROBE_ITEM;
        is_exact &= field->op != PROBE_SPAN;
    }
}

static void read_single_slot(cursor *from, const slot_type *type, uint32_t slot,
                             probe_list *probes) {
    probe field = peek(from) ? read_field(from) : (probe){.op = PROBE_SPAN};
    if (field.op == PROBE_SPAN || peek(from))
        scope_error(from->names, from->parent,
                    "slot '%s' holds one value; match one, or declare it a multislot", type->name);
    field.op = PROBE_SLOT;
    field.slot = slot;
    vec_push(probes, field);
}

static const probe *finish(scope *names, probe_list *probes) {
    vec_push(probes, (probe){.op = PROBE_END});
    const probe *kept =
        arena_copy(&names->load->program->store, probes->items, probes->count * sizeof(probe));
    vec_free(probes);
    return kept;
}

void pattern_bind_loosely(scope *names, const form *source) {
    if (form_is_variable(source))
        scope_bind(names, source->text);
    form_each (item, source)
        pattern_bind_loosely(names, item);
}

const probe *pattern_compile(scope *names, const relation *target, const form *source) {
    probe_list probes = {0};
    bound_set before = scope_bound_now(names);
    if (target->is_ordered)
        read_multislot(&(cursor){names, source, 1, false}, 0, &probes);
    else
        form_each_from (item, source, 1) {
            int32_t slot = relation_slot_for(names, target, item);
            cursor from = {names, item, 1, false};
            if (slot < 0)
                pattern_bind_loosely(names, item);
            else if (target->slots[slot].is_multi)
                read_multislot(&from, (uint32_t)slot, &probes);
            else
                read_single_slot(&from, &target->slots[slot], (uint32_t)slot, &probes);
        }
    vec_each (field, &probes)
        field->joins = field->joins && (uint32_t)field->variable < before.count &&
                       before.is_bound[field->variable] &&
                       !names->variables.items[field->variable].was_local;
    return finish(names, &probes);
}

const probe *query_arguments_compile(scope *names, const query *asked, const form *source) {
    probe_list probes = {0};
    bound_set before = scope_bound_now(names);
    /* Computed arguments are needed before the call, so they cannot use what it binds. */
    for (cursor from = {names, source, 1, true}; peek(&from);) {
        bound_set so_far = scope_bound_now(names);
        bool is_computed = peek(&from)->type == FORM_LIST;
        if (is_computed)
            scope_restore(names, before);
        probe field = read_field(&from);
        if (is_computed)
            scope_restore(names, so_far);
        field.op = PROBE_SLOT;
        field.slot = probes.count;
        vec_push(&probes, field);
    }
    if (probes.count != asked->arity)
        scope_error(names, source, "query '%s' takes %u argument%s, not %u; see %s:%u", asked->name,
                    asked->arity, plural(asked->arity), probes.count, asked->place.file,
                    asked->place.line);
    return finish(names, &probes);
}

/* A list that no ordered pattern can hold, since it follows no : or =. */
static bool has_bare_list(const form *source) {
    form_each_from (item, source, 1) {
        const form *before = source->items[item_at - 1];
        if (item->type == FORM_LIST &&
            (item_at == 1 || !(form_is_symbol(before, ":") || form_is_symbol(before, "="))))
            return true;
    }
    return false;
}

const relation *pattern_relation(scope *names, const form *source) {
    bool is_equation = form_has_head(source, "=");
    const relation *target = is_equation ? NULL : relation_for(names, source);
    if (target && !target->is_ordered) {
        check_slot_values(names, target, source);
        whole_floats_note(names->load, target, source);
    }
    if (!is_equation && (!target || !target->is_ordered))
        return target;
    const char *misplaced = explain_misplaced(names, source);
    if (misplaced && (is_equation || has_bare_list(source))) {
        scope_suspect(names, source, "%s", misplaced);
        return NULL;
    }
    if (source->count > 1 && source->items[1]->type == FORM_LIST) {
        refuse_unknown_belief(names, source);
        return NULL;
    }
    vec_push(&names->load->ordered_patterns, (ordered_pattern){source, misplaced});
    return target;
}
