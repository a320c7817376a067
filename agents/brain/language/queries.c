#include "agents/brain/language/options.h"

void declare_query(loader *load, const construct *item) {
    const form *parameters = parameters_of(load, item, NULL);
    if (!parameters || map_find_named(&load->program->queries, item->name))
        return;
    const construct *rival = rulebook_find(&load->book->templates, item->name);
    if (rival)
        load_error(load, item->source,
                   "'%s' is already a belief, at %s:%u; give the query another name", item->name,
                   rival->source->place.file, rival->source->place.line);
    query *made = arena_new(&load->program->store, query, 1);
    *made = (query){.name = item->name, .arity = parameters->count, .place = item->source->place};
    map_add_named(&load->program->queries, made);
}

void load_query(loader *load, const construct *item) {
    const form *parameters = parameters_of(load, item, NULL);
    query *owner = map_find_named(&load->program->queries, item->name);
    if (!parameters)
        return;
    if (parameters->count != owner->arity)
        load_error(load, parameters,
                   "query '%s' has %u parameter%s at %s:%u; give every clause as many", item->name,
                   owner->arity, plural(owner->arity), owner->place.file, owner->place.line);
    scope names = scope_open(load, SCOPE_CONDITION, item);
    query_clause *clause = arena_new(&load->program->store, query_clause, 1),
                 **last = &owner->clauses;
    names.query = owner;
    clause->parameters = parameters_compile(&names, parameters, 0);
    clause->conditions =
        conditions_compile(&names, item->source, item->body + 1, item->source->count);
    clause->variable_count = names.variables.count;
    owner->reads |= clause->conditions.reads;
    while (*last)
        last = &(*last)->next;
    *last = clause;
    scope_close(&names);
}

/* Marks every query that `from` leads to, and returns all that they read. */
static change_mask visit(query *from, uint32_t mark) {
    if (from->visit == mark)
        return 0;
    from->visit = mark;
    change_mask reads = from->reads;
    for (const query_call *each = from->calls; each; each = each->next)
        reads |= visit((query *)each->call->query, mark);
    return reads;
}

void link_queries(loader *load) {
    uint32_t mark = 0;
    query *caller;
    map_each (caller, &load->program->queries) {
        for (const query_call *each = caller->calls; each; each = each->next) {
            caller->reads |= visit((query *)each->call->query, ++mark);
            each->call->is_recursive = caller->visit == mark;
            if (each->call->is_recursive && each->is_in_group)
                mistake_at(load->found, each->call->place,
                           "query '%s' depends on itself through a not, exists or forall, so it "
                           "has no single meaning; keep the recursion outside such groups",
                           caller->name);
        }
    }
}
