#include "agents/brain/language/expressions.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/slot_values.h"
#include "agents/brain/language/unknown_names.h"

static const form *rewrite_slot(scope *names, const relation *target, const form *item) {
    int32_t slot = target ? relation_slot_for(names, target, item) : -1;
    if (!item->count)
        return item;
    if (slot >= 0 && !target->slots[slot].is_multi && item->count != 2 &&
        !(item->count == 3 && form_is_symbol(item->items[1], "=")))
        scope_suspect(names, item,
                      "slot '%s' holds one value; give it one, or declare it a multislot",
                      form_head(item));
    list_form copy = list_form_begin(scope_scratch(names), item);
    list_form_add(&copy, item->items[0]);
    rewrite_each(names, item, 1, &copy);
    return copy.made;
}

bool is_written_with_slots(scope *names, const form *source) {
    bool has_unknown_head = false;
    form_each_from (item, source, 1) {
        if (!*form_head(item))
            return false;
        has_unknown_head |= !function_exists(names, form_head(item));
    }
    return has_unknown_head;
}

const form *rewrite_fact(scope *names, const form *source) {
    loader *load = names->load;
    const relation *target = relation_for(names, source);
    if (!target)
        return source;
    loader_remember(load, &load->relations_asserted, target->name);
    if (map_find_named(&load->program->queries, target->name))
        scope_error(names, source,
                    "'%s' is a query, whose answers follow from other facts; assert those",
                    target->name);
    list_form copy = list_form_call(&load->scratch, source, target->name);
    if (!target->is_ordered) {
        check_slot_values(names, target, source);
        form_each_from (item, source, 1)
            list_form_add(&copy, rewrite_slot(names, target, item));
    } else if (is_written_with_slots(names, source)) {
        refuse_unknown_belief(names, source);
        return source;
    } else if (load->program->is_shared) {
        list_form fields = list_form_call(&load->scratch, source, ORDERED_SLOT);
        rewrite_each(names, source, 1, &fields);
        list_form_add(&copy, fields.made);
    } else {
        rewrite_each(names, source, 1, &copy);
    }
    return copy.made;
}

/* One call for each fact, as CLIPS would make them, so that each has its own place. */
const form *rewrite_assert(scope *names, const form *call) {
    arena *store = scope_scratch(names);
    bool is_split = call->count > 2 && names->load->program->is_shared;
    list_form copy = list_form_call(store, call, is_split ? "progn" : "assert");
    form_each_from (item, call, 1) {
        const form *rewritten = rewrite_fact(names, item);
        list_form_add(&copy,
                      is_split ? form_call(store, item, "assert", rewritten, NULL) : rewritten);
    }
    return copy.made;
}

static const form *rewrite_address(scope *names, const form *call, const form *address) {
    const char *name = form_head(address);
    const loader *load = names->load;
    bool is_fact = rulebook_find(&load->book->templates, name) ||
                   map_find_named(&load->program->relations_by_name, name);
    if (!is_fact || function_exists(names, name))
        return rewrite_expression(names, address);
    scope_suspect(names, address,
                  "%s needs the address of a fact; match it with ?f <- (%s ...), and write ?f here",
                  form_head(call), name);
    return address;
}

const form *rewrite_retract(scope *names, const form *call) {
    list_form copy = list_form_call(scope_scratch(names), call, form_head(call));
    form_each_from (item, call, 1)
        list_form_add(&copy, rewrite_address(names, call, item));
    return copy.made;
}

const form *rewrite_modify(scope *names, const form *call) {
    if (call->count < 2)
        return call;
    const form *address = call->items[1];
    int32_t slot = form_is_variable(address) ? scope_find(names, address->text) : NO_VARIABLE;
    const relation *target = slot == NO_VARIABLE ? NULL : names->variables.items[slot].relation;
    list_form copy = list_form_call(scope_scratch(names), call, form_head(call));
    list_form_add(&copy, rewrite_address(names, call, address));
    if (target && target->is_ordered && !names->load->program->is_plain)
        scope_error(names, call,
                    "'%s' is an ordered fact, which has no slots to change; retract it and assert "
                    "another, or declare it with defbelief",
                    target->name);
    form_each_from (item, call, 2)
        list_form_add(&copy,
                      rewrite_slot(names, target && !target->is_ordered ? target : NULL, item));
    return copy.made;
}

/* A member such as (?f name...) may name a relation that only later text mentions. */
static const form *rewrite_member(scope *names, const form *member) {
    list_form copy = list_form_begin(scope_scratch(names), member);
    relation *only = NULL;
    list_form_add_range(&copy, member, 0, 1);
    form_each_from (item, member, 1) {
        if (item->type == FORM_SYMBOL && !strstr(item->text, "::")) {
            const form *pattern = form_call(scope_scratch(names), item, item->text, NULL, NULL);
            only = relation_for(names, pattern);
            if (only)
                only->is_queried = true;
            if (only && only->is_ordered)
                vec_push(&names->load->ordered_patterns, (ordered_pattern){pattern, NULL});
        }
        names->load->program->reads_every_fact |= item->type != FORM_SYMBOL;
        list_form_add(&copy, rewrite_expression(names, item));
    }
    uint32_t slot = scope_add(names, member->count ? member->items[0]->text : "");
    names->variables.items[slot].relation = member->count == 2 ? only : NULL;
    return member->count ? copy.made : member;
}

const form *rewrite_fact_query(scope *names, const form *call) {
    if (call->count < 2 || !call->items[1]->count)
        return call;
    scope_enter_loop(names, call);
    uint32_t first = names->variables.count;
    list_form members = list_form_begin(scope_scratch(names), call->items[1]);
    form_each (member, call->items[1])
        list_form_add(&members, rewrite_member(names, member));
    list_form copy = list_form_call(scope_scratch(names), call, form_head(call));
    list_form_add(&copy, members.made);
    rewrite_each(names, call, 2, &copy);
    scope_end_block(names, first, members.made->count);
    return copy.made;
}
