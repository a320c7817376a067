/* Has CLIPS parse a rewritten expression, and ties its variables to their slots. */
#include "agents/brain/clips/parse.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/places.h"

static const local_variable *local_named(scope *names, arena *store, const char *name) {
    local_variable *local = arena_new(store, local_variable, 1);
    int32_t slot = scope_find(names, name);
    if (slot == NO_VARIABLE)
        slot = (int32_t)scope_add(names, "");
    *local = (local_variable){(uint32_t)slot, arena_copy_string(store, name)};
    return local;
}

/* CLIPS's parser has already replaced the variables of loops and fact queries. */
static void resolve_variables(scope *names, arena *store, expr *first) {
    engine *host = names->load->engine;
    for (expr *node = first; node; node = node->nextArg) {
        if (node->type == SF_VARIABLE || node->type == MF_VARIABLE) {
            node->type = EXPR_LOCAL;
            node->value = (void *)local_named(names, store, ValueToString(node->value));
        } else if (node->type == GBL_VARIABLE || node->type == MF_GBL_VARIABLE) {
            ReplaceGlobalVariable(host->env, node);
        } else if (strcmp(call_name(node), "bind") == 0 && node->argList->type == SYMBOL) {
            expr *target = node->argList;
            node->type = EXPR_BIND_LOCAL;
            node->value = (void *)local_named(names, store, ValueToString(target->value));
            node->argList = target->nextArg;
            target->nextArg = NULL;
            expression_free(host, target);
        }
        resolve_variables(names, store, node->argList);
    }
}

static expr *parse_checked(scope *names, arena *store, const form *rewritten, uint32_t errors) {
    loader *load = names->load;
    source_place where = rewritten->place;
    if (load->found->errors != errors)
        return NULL;
    expr *parsed = parse_expression(load->engine, rewritten, &where);
    resolve_variables(names, store, parsed);
    if (!engine_halted(load->engine))
        return parsed;
    loader_report_halt(load, where);
    expression_free(load->engine, parsed);
    return NULL;
}

const expr *compile_rewritten(scope *names, const form *rewritten, uint32_t errors) {
    program *target = names->load->program;
    expr *parsed = parse_checked(names, &target->store, rewritten, errors);
    if (!parsed)
        return NULL;
    const expr *kept = expression_keep(&target->engine, parsed);
    places_note_calls(target, kept, rewritten, 0);
    return kept;
}

const expr *compile_expression(scope *names, const form *source) {
    uint32_t errors = names->load->found->errors;
    return compile_rewritten(names, rewrite_expression(names, source), errors);
}

const expr *compile_arguments(scope *names, const form *parent, uint32_t from) {
    uint32_t errors = names->load->found->errors;
    list_form carrier = list_form_call(scope_scratch(names), parent, ARGUMENTS_FUNCTION);
    rewrite_term_arguments(names, parent, from, &carrier);
    const expr *call = compile_rewritten(names, carrier.made, errors);
    return call ? call->argList : NULL;
}

expr *compile_once(scope *names, const form *source) {
    uint32_t errors = names->load->found->errors;
    return parse_checked(names, scope_scratch(names), rewrite_expression(names, source), errors);
}
