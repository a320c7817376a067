#include "agents/brain/language/scope.h"

scope scope_open(loader *load, scope_kind kind, const construct *within) {
    return (scope){
        .load = load, .kind = kind, .within = within, .is_builtin = within && within->is_builtin};
}

void scope_close(scope *names) {
    vec_free(&names->variables);
    mistakes_free(&names->suspicions);
}

arena *scope_scratch(scope *names) {
    return &names->load->scratch;
}

int32_t scope_find(const scope *names, const char *name) {
    for (uint32_t slot = names->variables.count; slot--;)
        if (strcmp(names->variables.items[slot].name, name) == 0)
            return (int32_t)slot;
    return NO_VARIABLE;
}

bool scope_is_bound(const scope *names, const char *name) {
    int32_t slot = scope_find(names, name);
    return slot != NO_VARIABLE && names->variables.items[slot].is_bound;
}

uint32_t scope_add(scope *names, const char *name) {
    vec_push(&names->variables, (variable){.name = name, .is_bound = true});
    return names->variables.count - 1;
}

uint32_t scope_bind(scope *names, const char *name) {
    int32_t slot = scope_find(names, name);
    if (slot == NO_VARIABLE)
        return scope_add(names, name);
    names->variables.items[slot].is_bound = true;
    return (uint32_t)slot;
}

void scope_end_block(scope *names, uint32_t first, uint32_t count) {
    for (uint32_t slot = first; slot < first + count; slot++)
        names->variables.items[slot].name = "";
}

void scope_enter_loop(scope *names, const form *loop) {
    if (form_has_head(loop, "bind") && loop->count > 1 && form_is_variable(loop->items[1]) &&
        !scope_is_bound(names, loop->items[1]->text)) {
        uint32_t slot = scope_bind(names, loop->items[1]->text);
        names->variables.items[slot].is_bound = false;
        names->variables.items[slot].may_be_bound = true;
    }
    form_each (item, loop)
        scope_enter_loop(names, item);
}

bool scope_has_value(scope *names, const char *name) {
    const char *colon = strchr(name, ':');
    if (scope_is_bound(names, name))
        return true;
    return colon &&
           scope_is_bound(names, arena_string(scope_scratch(names), name, (size_t)(colon - name)));
}

void scope_check_use(scope *names, const form *use) {
    int32_t slot = scope_find(names, use->text);
    const variable *known = slot == NO_VARIABLE ? NULL : &names->variables.items[slot];
    const char *colon = strchr(use->text, ':');
    if (colon && strcmp(colon + 1, OWNER_SLOT) == 0 && names->load->program->is_shared)
        scope_error(names, use, "there is no slot '%s'; name one that is declared", colon + 1);
    if (scope_has_value(names, use->text) || (known && known->may_be_bound))
        return;
    suggestion nearest = {.wanted = arena_format(scope_scratch(names), "?%s", use->text)};
    vec_each (each, &names->variables)
        if (each->is_bound && (strlen(each->name) > 1 || strlen(use->text) == 1))
            suggestion_offer(&nearest, arena_format(scope_scratch(names), "?%s", each->name));
    const char *advice = suggestion_advice(&nearest, "bind it first, in a condition or with bind");
    if (known)
        advice = known->why_unbound ? known->why_unbound
                                    : "it is bound only inside a not, an exists or a forall";
    scope_suspect(names, use, "%s has no value here; %s", nearest.wanted, advice);
}

bound_set scope_bound_now(scope *names) {
    bound_set now = {arena_new(scope_scratch(names), bool, names->variables.count), 0};
    vec_each (each, &names->variables)
        now.is_bound[now.count++] = each->is_bound;
    return now;
}

static bool set_has(bound_set set, uint32_t slot) {
    return slot < set.count && set.is_bound[slot];
}

void scope_restore(scope *names, bound_set earlier) {
    for (uint32_t slot = 0; slot < names->variables.count; slot++)
        names->variables.items[slot].is_bound = set_has(earlier, slot);
}

void scope_leave_group(scope *names, bound_set outside) {
    for (uint32_t slot = 0; slot < names->variables.count; slot++) {
        variable *each = &names->variables.items[slot];
        each->was_local |= each->is_bound && !set_has(outside, slot);
    }
    scope_restore(names, outside);
}

bound_set scope_enter_else(scope *names, bound_set earlier) {
    bound_set then = scope_bound_now(names);
    vec_each (each, &names->variables)
        each->may_be_bound |= each->is_bound;
    scope_restore(names, earlier);
    return then;
}

void scope_join_branches(scope *names, bound_set then) {
    for (uint32_t slot = 0; slot < then.count; slot++)
        names->variables.items[slot].is_bound |= then.is_bound[slot];
}

void scope_intersect(scope *names, bound_set other, const char *why) {
    for (uint32_t slot = 0; slot < names->variables.count; slot++) {
        variable *each = &names->variables.items[slot];
        if (each->is_bound != set_has(other, slot))
            each->why_unbound = why;
        each->is_bound &= set_has(other, slot);
    }
}

bool scope_means_wits(const scope *names, const char *name) {
    const construct *rival = rulebook_find(&names->load->book->functions, name);
    return !rival || (names->is_builtin && !rival->is_builtin);
}
