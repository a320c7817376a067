#include "agents/brain/mind/tables.h"

#include "agents/brain/language/options.h"

/* Beyond these, calls are likely to want each other's answers, which detours do not keep. */
enum { MOST_CALLS_WITH_DETOURS = 16 };

typedef struct tables tables;
typedef struct table table;

/* A clause, stopped at a recursive call. */
typedef struct consumer {
    table *producing;
    const query_clause *clause;
    const condition *call;
    const table *source;
    datum *variables;
    uint32_t answers_seen;
    bool is_queued;
    struct consumer *next;
} consumer;

/* The work that is left on queries that call one another. */
typedef struct {
    VEC(table *) unstarted;
    VEC(consumer *) hungry;
} agenda;

struct table {
    const query *query;
    const datum *arguments;
    bool is_closed; /* every argument is given, so there is at most one answer */
    VEC(const datum *) answers;
    map answered;
    consumer *consumers;
    agenda *work;
    /* While a query that is not recursive is first answered, its caller goes on with each answer
     * as it comes, so that the first need not wait for the rest. */
    search *caller;
    const condition *call;
    bool is_cut_short;
    /* A call that ends a clause, and leaves open just what the clause's own call did, is a detour:
     * it gives its answers straight to the outermost call, so that they are not copied at each
     * level of a right recursion. That call and its detours all point to it. */
    table *outermost;
};

struct tables {
    map by_call;
    uint64_t size; /* calls, answers and consumers */
    uint32_t calls_with_detours;
    arena store;
};

typedef struct {
    search search;
    const query_clause *clause;
} clause_search;

static uint64_t hash_values(uint64_t hash, const datum *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, values[i].type == MULTIFIELD ? datum_hash(values[i])
                                                           : (uintptr_t)values[i].value);
    return hash;
}

static bool values_equal(const datum *left, const datum *right, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if ((left[i].value || right[i].value) && !datum_equal(left[i], right[i]))
            return false;
    return true;
}

static void *keep(search *asked, const void *bytes, size_t size) {
    return arena_copy(&asked->tables->store, bytes, size);
}

/* Calls and waiting clauses count too, since they can grow without a single answer. */
static bool allow_growth(search *asked, uint32_t answers) {
    const uint64_t most = asked->mind->quotas->query_answers,
                   usual = quotas_default().query_answers;
    if (answers <= most && ++asked->tables->size <= 4 * (most > usual ? most : usual))
        return true;
    engine_fail(asked->mind->engine, "overloaded");
    return false;
}

static void queue(agenda *work, consumer *waiting) {
    if (!waiting->is_queued)
        vec_push(&work->hungry, waiting);
    waiting->is_queued = true;
}

static bool add_answer(search *solved) {
    const query_clause *clause = container_of(solved, clause_search, search)->clause;
    table *target = solved->producing->outermost ? solved->producing->outermost : solved->producing;
    uint32_t arity = target->query->arity;
    datum answer[MOST_PARAMETERS];
    for (uint32_t i = 0; i < arity; i++) {
        const parameter *head = &clause->parameters[i];
        answer[i] = target->arguments[i].value      ? target->arguments[i]
                    : head->variable != NO_VARIABLE ? solved->variables[head->variable]
                                                    : head->constant;
    }
    uint64_t hash = hash_values(0, answer, arity);
    const datum *known;
    map_each_match (known, &target->answered, hash)
        if (values_equal(known, answer, arity))
            return target->is_closed;
    known = keep(solved, answer, arity * sizeof(datum));
    map_add(&target->answered, hash, (void *)known);
    vec_push(&target->answers, known);
    for (consumer *each = target->consumers; each; each = each->next)
        queue(target->work, each);
    if (!allow_growth(solved, target->answers.count))
        return true;
    if (target->caller) {
        solved->mind->engine->locals = target->caller->variables;
        target->is_cut_short = solve_with_answer(target->caller, target->call, known);
        solved->mind->engine->locals = solved->variables;
    }
    return target->is_cut_short || target->is_closed;
}

static clause_search clause_search_for(const search *outer, table *producing,
                                       const query_clause *clause) {
    return (clause_search){{outer->mind, &clause->conditions, clause->variable_count,
                            .found = add_answer, .tables = outer->tables, .producing = producing},
                           clause};
}

static bool is_answered(const table *target) {
    return target->is_closed && target->answers.count;
}

static void start(search *outer, table *target) {
    uint32_t arity = target->query->arity;
    for (const query_clause *clause = target->query->clauses; clause; clause = clause->next) {
        clause_search inner = clause_search_for(outer, target, clause);
        if (parameters_allow(clause->parameters, target->arguments, arity) &&
            solve_for(&inner.search, clause->parameters, target->arguments, arity))
            return;
    }
}

static void feed(search *outer, consumer *fed) {
    engine *host = outer->mind->engine;
    clause_search inner = clause_search_for(outer, fed->producing, fed->clause);
    inner.search.variables = host->locals = fed->variables;
    while (fed->answers_seen < fed->source->answers.count && !is_answered(fed->producing) &&
           !engine_halted(host))
        solve_with_answer(&inner.search, fed->call,
                          fed->source->answers.items[fed->answers_seen++]);
    fed->is_queued = false;
    host->locals = outer->variables;
}

static void finish(search *outer, agenda *work) {
    uint32_t started = 0, fed = 0;
    while (!engine_halted(outer->mind->engine)) {
        if (started < work->unstarted.count)
            start(outer, work->unstarted.items[started++]);
        else if (fed < work->hungry.count)
            feed(outer, work->hungry.items[fed++]);
        else
            break;
        if (fed == work->hungry.count)
            fed = work->hungry.count = 0;
    }
    vec_each (done, &work->unstarted)
        (*done)->work = NULL;
    vec_free(&work->unstarted);
    vec_free(&work->hungry);
}

static table *outermost_if_detour(const table *one) {
    return one->outermost == one ? NULL : one->outermost;
}

/* With `outermost`, a detour of that. */
static table *table_for(search *asked, const query *called, const datum *arguments, agenda *work,
                        table *outermost) {
    uint64_t hash =
        hash_values(hash_mix((uintptr_t)outermost, (uintptr_t)called), arguments, called->arity);
    table *known;
    map_each_match (known, &asked->tables->by_call, hash)
        if (known->query == called && !known->caller && !known->is_cut_short &&
            outermost_if_detour(known) == outermost &&
            values_equal(known->arguments, arguments, called->arity))
            return known;
    known = arena_new(&asked->tables->store, table, 1);
    *known = (table){called, keep(asked, arguments, called->arity * sizeof(datum)), true,
                     .work = work, .outermost = outermost};
    for (uint32_t i = 0; i < called->arity; i++)
        known->is_closed &= arguments[i].value != NULL;
    map_add(&asked->tables->by_call, hash, known);
    vec_push(&work->unstarted, known);
    allow_growth(asked, 0);
    return known;
}

static void wait_for_answers(search *asked, const condition *call, table *source) {
    consumer *waiting = arena_new(&asked->tables->store, consumer, 1);
    *waiting = (consumer){asked->producing,
                          container_of(asked, clause_search, search)->clause,
                          call,
                          source,
                          keep(asked, asked->variables, asked->variable_count * sizeof(datum)),
                          .next = source->consumers};
    source->consumers = waiting;
    if (source->answers.count)
        queue(source->work, waiting);
    allow_growth(asked, 0);
}

static bool is_recursive(const query *called) {
    const query_call *each = called->calls;
    while (each && !each->call->is_recursive)
        each = each->next;
    return each != NULL;
}

static bool is_detour(const search *asked, const condition *call, const datum *arguments) {
    const table *from = asked->producing;
    const parameter *head = container_of(asked, clause_search, search)->clause->parameters;
    const condition *next = call->next;
    while (next && next->kind == CONDITION_JOIN)
        next = next->next;
    bool is_passed_on = !next && from->outermost && from->query == call->query;
    for (const probe *at = call->probes; is_passed_on && at->op != PROBE_END; at++) {
        bool is_open = !arguments[at->slot].value;
        is_passed_on =
            is_open == !from->arguments[at->slot].value && !at->constraints &&
            (!is_open || (at->variable != NO_VARIABLE && at->variable == head[at->slot].variable));
        for (const probe *earlier = call->probes; is_open && earlier < at; earlier++)
            is_passed_on &= earlier->variable != at->variable;
    }
    return is_passed_on;
}

bool tables_call(search *asked, const condition *call, const datum *arguments) {
    engine *host = asked->mind->engine;
    agenda own_work = {0};
    if (!asked->tables)
        asked->tables = memory_new(tables);
    if (call->is_recursive && is_detour(asked, call, arguments)) {
        table_for(asked, call->query, arguments, asked->producing->work,
                  asked->producing->outermost);
        return engine_halted(host);
    }
    table *source = table_for(asked, call->query, arguments,
                              call->is_recursive ? asked->producing->work : &own_work, NULL);
    bool is_streamed = source->work == &own_work && !is_recursive(call->query);
    if (is_streamed) {
        source->caller = asked;
        source->call = call;
    } else if (source->work == &own_work && !source->is_closed &&
               asked->tables->calls_with_detours++ < MOST_CALLS_WITH_DETOURS) {
        source->outermost = source;
    }
    if (source->work == &own_work)
        finish(asked, &own_work);
    if (is_streamed) {
        source->caller = NULL;
        return source->is_cut_short || engine_halted(host);
    }
    if (source->work)
        wait_for_answers(asked, call, source);
    else
        for (uint32_t i = 0; i < source->answers.count && !engine_halted(host); i++)
            if (solve_with_answer(asked, call, source->answers.items[i]))
                return true;
    return engine_halted(host);
}

void tables_free(tables *all) {
    table *each;
    map_each (each, &all->by_call) {
        vec_free(&each->answers);
        map_free(&each->answered);
    }
    map_free(&all->by_call);
    arena_free(&all->store);
    free(all);
}
