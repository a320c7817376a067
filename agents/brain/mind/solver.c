#include "agents/brain/mind/solver.h"

#include <limits.h>

#include "agents/brain/clips/guards.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"
#include "agents/brain/mind/tables.h"
#include "agents/brain/mind/voice.h"

enum { VARIABLES_ON_STACK = 24, BINDINGS_PER_CALL = 8, SMALL_BUCKET = 2 };
enum { MANY_FACTS = 1000, MOST_KEY_FIELDS = 16 };

/* Throughout, true means stop: a solution was accepted, or the engine has halted. */
static bool solve_from(search *asked, const condition *next);

/* A pattern, part of the way through one fact. */
typedef struct {
    const condition *pattern;
    const datum *slots;
    const datum *field, *end; /* within a multislot */
} reading;

static bool match_from(search *asked, const probe *at, const reading *from);

static bool match_all(search *asked, const condition *pattern, const probe *probes,
                      const datum *slots) {
    return match_from(asked, probes, &(reading){pattern, slots, slots, slots});
}

static bool has_failed(const search *asked) {
    return engine_halted(asked->mind->engine);
}

static bool meets(search *asked, const constraint *term, datum value) {
    engine *host = asked->mind->engine;
    switch (term->kind) {
    case EQUALS_CONSTANT:
        return datum_equal(value, term->constant);
    case EQUALS_VARIABLE:
        if (!asked->variables[term->variable].value)
            engine_error(host,
                         "a variable in this pattern has no value; give the query that argument");
        return datum_equal(value, asked->variables[term->variable]);
    case EQUALS_RESULT:
        return datum_equal(value, evaluate(host, term->expression));
    case SATISFIES:
        return !datum_is_false(host, evaluate(host, term->expression));
    }
    return false;
}

static OUT_OF_LINE bool meets_all(search *asked, const constraint *first, datum value) {
    bool holds = true;
    for (const constraint *term = first; term; term = term->next) {
        if (term->begins_alternative && holds)
            break;
        holds = (holds || term->begins_alternative) && meets(asked, term, value) != term->negated;
        if (has_failed(asked))
            return false;
    }
    return holds;
}

static bool accept(search *asked) {
    if (asked->pinned && asked->matched && !asked->matched[asked->pinned->ordinal])
        return false;
    return !asked->found || asked->found(asked) || has_failed(asked);
}

static inline bool go_on_to(search *asked, const condition *next) {
    return next ? solve_from(asked, next) : accept(asked);
}

/* The variables that one call has bound, and must unbind. */
typedef struct {
    datum *variables[BINDINGS_PER_CALL];
    uint32_t count;
} trail;

static inline void unbind(trail *bound) {
    while (bound->count)
        *bound->variables[--bound->count] = DATUM_UNBOUND;
}

/* Binds the probe's variable, or compares it, and checks its constraints. */
static inline bool fits(search *asked, const probe *at, datum value, trail *bound) {
    if (at->variable != NO_VARIABLE) {
        datum *variable = &asked->variables[at->variable];
        if (!variable->value)
            *(bound->variables[bound->count++] = variable) = value;
        else if (!datum_equal(*variable, value))
            return false;
    }
    return !at->constraints || meets_all(asked, at->constraints, value);
}

static OUT_OF_LINE bool match_span(search *asked, const probe *at, reading in) {
    engine *host = asked->mind->engine;
    const datum *start = in.field;
    size_t longest = (size_t)(in.end - start) - at->fields_after;
    bool is_used = at->variable != NO_VARIABLE || at->constraints, stop = false;
    for (size_t length = at->is_exact ? longest : 0; length <= longest && !stop; length++) {
        trail bound = {.count = 0};
        in.field = start + length;
        if (!guards_allow_work(host) || !guards_allow_memory(host) || !guards_allow_deeper(host))
            return true;
        stop = fits(asked, at, is_used ? datum_list(host, start, length) : host->nil, &bound)
                   ? match_from(asked, at + 1, &in)
                   : at->constraints && has_failed(asked);
        unbind(&bound);
    }
    return stop;
}

static inline bool enter_multislot(const probe *at, reading *in) {
    size_t count;
    in->field = datum_items(&in->slots[at->slot], &count);
    in->end = in->field + count;
    return at->is_exact ? count == at->fields_after : count >= at->fields_after;
}

/* Leaves what it binds in the trail. */
static inline bool match_probes(search *asked, const probe *at, reading in, trail *bound) {
    for (; at->op != PROBE_END; at++) {
        if (at->op == PROBE_SPAN)
            return match_span(asked, at, in);
        if (at->op == PROBE_ENTER) {
            if (!enter_multislot(at, &in))
                return false;
            continue;
        }
        if (bound->count == BINDINGS_PER_CALL)
            return !guards_allow_deeper(asked->mind->engine) ||
                   match_from(asked, at, &(reading){in.pattern, in.slots, in.field, in.end});
        datum value = at->op == PROBE_ITEM ? *in.field++ : in.slots[at->slot];
        if (at->constant.value && !datum_equal(at->constant, value))
            return false;
        if (value.value && !fits(asked, at, value, bound))
            return at->constraints && has_failed(asked);
    }
    return !guards_allow_deeper(asked->mind->engine) || go_on_to(asked, in.pattern->next);
}

static bool match_from(search *asked, const probe *at, const reading *from) {
    trail bound;
    bound.count = 0;
    bool stop = match_probes(asked, at, *from, &bound);
    unbind(&bound);
    return stop;
}

static bool match_fact(search *asked, const condition *pattern, fact *candidate) {
    if (!guards_allow_work(asked->mind->engine))
        return true;
    if (pattern->variable == NO_VARIABLE && (pattern->ordinal < 0 || !asked->matched))
        return match_all(asked, pattern, pattern->probes, fact_slots(candidate));
    datum unnamed = DATUM_UNBOUND;
    datum *variable =
        pattern->variable == NO_VARIABLE ? &unnamed : &asked->variables[pattern->variable];
    bool binds = !variable->value;
    if (!binds && variable->value != candidate)
        return false;
    fact *unused, **matched = asked->matched && pattern->ordinal >= 0
                                  ? &asked->matched[pattern->ordinal]
                                  : &unused;
    if (binds)
        *variable = datum_fact(candidate);
    *matched = candidate;
    bool stop = match_all(asked, pattern, pattern->probes, fact_slots(candidate));
    *matched = NULL;
    if (binds)
        *variable = DATUM_UNBOUND;
    return stop;
}

/* The value that the probe's field must have, if that is known before the pattern is matched. */
static datum known_value(const search *asked, const probe *at) {
    if (!probe_is_fixed(at))
        return DATUM_UNBOUND;
    return at->variable == NO_VARIABLE ? at->constant : asked->variables[at->variable];
}

/* Adds the slot's fields to a key, unless one of them is unknown. */
static bool know_slot(const search *asked, const probe *at, uint32_t slot, datum *key,
                      uint32_t *count) {
    while (at->op != PROBE_END && at->slot != slot)
        at++;
    uint32_t fields = 1;
    if (at->op == PROBE_ENTER && at->is_exact)
        fields = at++->fields_after;
    for (; fields; fields--, at++) {
        datum value = known_value(asked, at);
        if (!value.value || at->slot != slot || *count == MOST_KEY_FIELDS)
            return false;
        key[(*count)++] = value;
    }
    return true;
}

/* Spares a large relation a new index, which would take a long turn to build. */
static OUT_OF_LINE bool narrow_by_key(const search *asked, const condition *pattern, shelf *facts,
                                      const bucket **alike) {
    const relation *type = pattern->relation;
    datum key[MOST_KEY_FIELDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->key_count; i++)
        if (!know_slot(asked, pattern->probes, type->key[i], key, &count))
            return false;
    *alike = index_find_key(facts, type, key, count);
    return true;
}

/* The fewest facts that an index can narrow the pattern down to. False if none can. */
static OUT_OF_LINE bool narrow(search *asked, const condition *pattern, shelf *facts,
                               const bucket **fewest) {
    bool is_narrowed = false;
    if (facts->is_lore)
        facts = &asked->mind->shop->lore.items[pattern->relation->number].facts;
    if (facts->count > MANY_FACTS && narrow_by_key(asked, pattern, facts, fewest))
        return true;
    for (const probe *at = pattern->probes; at->op != PROBE_END; at++) {
        datum value = known_value(asked, at);
        if (!value.value)
            continue;
        const bucket *alike =
            index_find_value(facts, pattern->relation, at->slot, at->position, value);
        if (!is_narrowed || !alike || alike->live < (*fewest)->live)
            *fewest = alike;
        is_narrowed = true;
        if (!alike || alike->live <= SMALL_BUCKET)
            break;
    }
    return is_narrowed;
}

/* Each solution is found once, from its newest fact at the first pattern that matches it. */
static long long newest_allowed(const search *asked, const condition *pattern) {
    if (!asked->seed || pattern->ordinal < 0)
        return LLONG_MAX;
    return asked->seed->factIndex - (pattern->ordinal < asked->pinned->ordinal);
}

/* The tables of a query that was cut short are no use to go on with. */
static bool survives(search *asked, const condition *pattern) {
    return asked->survives_errors && asked->mind->engine->halt == HALT_ERROR &&
           pattern->ordinal >= 0 && !asked->tables &&
           voice_report_halt(asked->mind, pattern->place);
}

static bool solve_pattern(search *asked, const condition *pattern) {
    if (pattern == asked->pinned)
        return match_fact(asked, pattern, asked->seed);
    long long newest = newest_allowed(asked, pattern);
    shelf *facts = beliefs_shelf(asked->mind, pattern->relation);
    const bucket *alike = NULL;
    if (facts->is_lore &&
        (pattern->variable != NO_VARIABLE || (asked->matched && pattern->ordinal >= 0)))
        lore_copy(asked->mind, pattern->relation);
    if (facts->count <= FEW_FACTS || !narrow(asked, pattern, facts, &alike)) {
        fact *each = pattern->relation->template->factList;
        for (; each && each->factIndex <= newest; each = each->nextTemplateFact)
            if (match_fact(asked, pattern, each) && !survives(asked, pattern))
                return true;
        return false;
    }
    for (uint32_t i = alike ? alike->first : 0; alike && i < alike->entries.count; i++) {
        const bucket_entry *entry = &alike->entries.items[i];
        if (entry->index > newest)
            break;
        if (entry->filed && match_fact(asked, pattern, entry->filed) && !survives(asked, pattern))
            return true;
    }
    return false;
}

bool solve_with_answer(search *asked, const condition *call, const datum *answer) {
    return !guards_allow_work(asked->mind->engine) || match_all(asked, call, call->probes, answer);
}

static OUT_OF_LINE bool solve_query(search *asked, const condition *call) {
    datum arguments[MOST_PARAMETERS];
    for (const probe *at = call->probes; at->op != PROBE_END; at++)
        arguments[at->slot] =
            at->input ? evaluate(asked->mind->engine, at->input) : known_value(asked, at);
    return has_failed(asked) || tables_call(asked, call, arguments);
}

static OUT_OF_LINE bool solve_bind(search *asked, const condition *bind) {
    const probe steps[] = {{PROBE_SLOT, .variable = bind->variable}, {.op = PROBE_END}};
    datum value = evaluate(asked->mind->engine, bind->expression);
    return has_failed(asked) || match_all(asked, bind, steps, &value);
}

static bool solve_from(search *asked, const condition *next) {
    engine *host = asked->mind->engine;
    for (; next; next = next->next) {
        bool holds = true;
        switch (next->kind) {
        case CONDITION_PATTERN:
            return solve_pattern(asked, next);
        case CONDITION_QUERY:
            return solve_query(asked, next);
        case CONDITION_BIND:
            return solve_bind(asked, next);
        case CONDITION_GROUP_END:
            return true;
        case CONDITION_OR:
            while (next && !solve_from(asked, next->inner))
                next = next->alternative;
            return next != NULL;
        case CONDITION_TEST:
            holds =
                asked->ignores_groups || !datum_is_false(host, evaluate(host, next->expression));
            break;
        case CONDITION_NOT:
        case CONDITION_EXISTS:
            holds = asked->ignores_groups ||
                    solve_from(asked, next->inner) == (next->kind == CONDITION_EXISTS);
            break;
        case CONDITION_JOIN:
            break;
        }
        if (!holds || has_failed(asked))
            return has_failed(asked);
    }
    return accept(asked);
}

/* What the seed gives to variables that earlier patterns share, so that those can use an index. */
static void bind_from_seed(search *asked) {
    for (const probe *at = asked->pinned->probes; at->op != PROBE_END; at++)
        if (at->joins && probe_is_fixed(at))
            asked->variables[at->variable] = fact_field(asked->seed, at->slot, at->position);
}

static bool bind_parameters(datum *variables, uint32_t variable_count, const parameter *parameters,
                            const datum *arguments, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        int32_t slot = parameters ? parameters[i].variable : (int32_t)i;
        if ((uint32_t)slot >= variable_count || !arguments[i].value)
            continue;
        if (variables[slot].value && !datum_equal(variables[slot], arguments[i]))
            return false;
        variables[slot] = arguments[i];
    }
    return true;
}

bool parameters_allow(const parameter *parameters, const datum *arguments, uint32_t arity) {
    for (uint32_t i = 0; i < arity; i++)
        if (parameters[i].constant.value && arguments[i].value &&
            !datum_equal(parameters[i].constant, arguments[i]))
            return false;
    return true;
}

static inline bool run(search *asked) {
    engine *host = asked->mind->engine;
    datum *outer = host->locals;
    bool owns_tables = !asked->tables;
    host->locals = asked->variables;
    host->matching++;
    bool stop = !guards_allow_deeper(host) || go_on_to(asked, asked->conditions->first);
    host->matching--;
    host->locals = outer;
    if (owns_tables && asked->tables) {
        tables_free(asked->tables);
        asked->tables = NULL;
    }
    return stop;
}

static RARELY_CALLED void *take_room(search *asked, uint32_t facts) {
    asked->variables = memory_alloc(asked->variable_count * sizeof(datum) + facts * sizeof(fact *));
    asked->matched = facts ? (fact **)(asked->variables + asked->variable_count) : NULL;
    return asked->variables;
}

bool solve_for(search *asked, const parameter *parameters, const datum *arguments, uint32_t arity) {
    datum few_variables[VARIABLES_ON_STACK];
    fact *few_facts[VARIABLES_ON_STACK];
    uint32_t count = asked->variable_count,
             facts = asked->wants_facts ? asked->conditions->pattern_count : 0;
    asked->variables = few_variables;
    asked->matched = facts ? few_facts : NULL;
    void *block =
        count > VARIABLES_ON_STACK || facts > VARIABLES_ON_STACK ? take_room(asked, facts) : NULL;
    datum *variables = asked->variables;
    for (uint32_t i = 0; i < count; i++)
        variables[i] = DATUM_UNBOUND;
    for (uint32_t i = 0; i < facts; i++)
        asked->matched[i] = NULL;
    if (asked->seed && asked->pinned != asked->conditions->first)
        bind_from_seed(asked);
    bool stop = bind_parameters(variables, count, parameters, arguments, arity) && run(asked);
    asked->variables = NULL;
    asked->matched = NULL;
    if (block)
        free(block);
    return stop;
}

bool solve(search *asked, const datum *given, uint32_t given_count) {
    return solve_for(asked, NULL, given, given_count);
}
