/* Stock functions that would otherwise share state between NPCs, or reach the process. */
#include <inttypes.h>
#include <stdio.h>

#include "agents/brain/clips/guard_calls.h"
#include "agents/brain/clips/parse.h"
#include "agents/brain/functions/functions.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/places.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/sizes.h"
#include "agents/brain/mind/lore.h"

/* As many as the C library's rand gives on most systems, which stock CLIPS passes on. */
#define RANDOM_CHOICES ((uint64_t)1 << 31)

static datum draw_random(engine *host, const expr *call) {
    random_stream *luck = &host->mind->luck;
    int64_t low, high;
    if (!call->argList)
        return datum_integer(host, (int64_t)random_below(luck, RANDOM_CHOICES));
    if (!call->argList->nextArg)
        return engine_error(host, "random takes no arguments or two; write (random LOW HIGH)");
    if (!evaluate_integer(host, call->argList, "random", &low) ||
        !evaluate_integer(host, call->argList->nextArg, "random", &high))
        return host->no;
    if (high < low)
        return engine_error(host,
                            "random needs its lower bound first, not %" PRId64 " and then %" PRId64,
                            low, high);
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    return datum_integer(host, (int64_t)((uint64_t)low + (choices ? random_below(luck, choices)
                                                                  : random_next(luck))));
}

static datum set_seed(engine *host, const expr *call) {
    int64_t seed;
    if (evaluate_integer(host, call->argList, "seed", &seed))
        host->mind->luck = random_start((uint64_t)seed, "");
    return host->nothing;
}

/* In a shared engine another NPC's symbols must not make this one skip a number. */
static datum new_symbol(engine *host, const expr *call) {
    char name[32];
    if (!program_of(host)->is_shared || !host->mind)
        return native_call_stock(host, call, call->argList);
    (void)snprintf(name, sizeof name, "gen%llu", host->mind->next_symbol++);
    return datum_symbol(host, name);
}

static datum set_symbol_number(engine *host, const expr *call) {
    datum result = native_call_stock(host, call, call->argList);
    if (host->mind && result.type == INTEGER && !engine_halted(host))
        host->mind->next_symbol = (unsigned long long)ValueToLong(result.value);
    return result;
}

static datum run_parsed(engine *host, expr *parsed, uint32_t variable_count) {
    datum *outer = host->locals;
    host->locals = memory_zeroed(variable_count + 1, sizeof(datum));
    ExpressionInstall(host->env, parsed);
    datum result = evaluate(host, parsed);
    if (host->culprit && !places_find(program_of(host), host->culprit, (source_place){0}).file)
        host->culprit = host->evaluation->CurrentExpression;
    ExpressionDeinstall(host->env, parsed);
    expression_free(host, parsed);
    datums_release(host, host->locals, variable_count);
    free(host->locals);
    host->locals = outer;
    ProcedureFunctionData(host->env)->ReturnFlag = FALSE;
    return result;
}

/* Text is checked and rewritten as a rule file's is. `caller` is NULL for what a user has typed. */
static datum run_source(engine *host, const char *source, const char *verb, const char *caller) {
    program *loaded = program_of(host);
    mistakes found = {0};
    loader load = {.program = loaded, .engine = host, .book = loaded->book, .found = &found};
    scope names = scope_open(&load, SCOPE_PLAN, NULL);
    names.is_typed = !caller;
    if (host->mind)
        lore_copy_all(host->mind);
    const form *all =
        reader_read(source, strlen(source), (source_place){"", 1, 1}, &load.scratch, &found);
    expr *parsed = NULL;
    if (!caller && all->count > 1)
        mistake_at(&found, all->place, "there is more than one expression; put them in a progn");
    else if (all->count && !engine_halted(host) && size_check(all->items[0], &found) &&
             guard_allow_scanning(host, source))
        parsed =
            compile_once(&names, verb ? form_call(&load.scratch, all, verb, all->items[0], NULL)
                                      : all->items[0]);
    const char *fault = found.all.count ? found.all.items[0].message : "there is nothing";
    datum result = parsed   ? run_parsed(host, parsed, names.variables.count)
                   : caller ? engine_error(host, "in the text given to %s, %s", caller, fault)
                            : engine_error(host, "%s", fault);
    scope_close(&names);
    loader_free(&load);
    mistakes_free(&found);
    return result;
}

static datum run_text(engine *host, const expr *call, const char *verb) {
    const char *source;
    if (!evaluate_name(host, call->argList, call_name(call), &source))
        return host->no;
    return run_source(host, source, verb, call_name(call));
}

datum evaluate_typed(engine *host, const char *source) {
    return run_source(host, source, NULL, NULL);
}

static datum evaluate_text(engine *host, const expr *call) {
    return run_text(host, call, NULL);
}

static datum assert_text(engine *host, const expr *call) {
    return run_text(host, call, "assert");
}

/* CLIPS reads the text, and reports whatever else is wrong with it. */
static bool allow_building(engine *host, stock_call call) {
    const char *source = call.count && datum_is_text(*call.values) ? datum_text(*call.values) : "";
    arena store = {0};
    mistakes unread = {0}, found = {0};
    const form *all =
        reader_read(source, strlen(source), (source_place){"", 1, 1}, &store, &unread);
    if (all->count && !size_check(all->items[0], &found))
        engine_error(host, "in the text given to %s, %s", call.name, found.all.items[0].message);
    mistakes_free(&unread);
    mistakes_free(&found);
    arena_free(&store);
    return !engine_unwinding(host) && guard_allow_scanning(host, source);
}

/* A plan or a query holds a relation unknown to CLIPS, so only a plain program gives them up. */
static bool release_templates(engine *host, stock_call call) {
    program *loaded = program_of(host);
    if (!loaded->is_plain || !call.count || !datum_is_text(*call.values))
        return true;
    const char *name = datum_text(*call.values);
    const struct deftemplate *named = EnvFindDeftemplate(host->env, name);
    const struct defmodule *module = EnvGetCurrentModule(host->env);
    vec_each (each, &loaded->relations) {
        const struct defmoduleItemHeader *home = (*each)->template->header.whichModule;
        if ((*each)->template == named ||
            (strcmp(name, "*") == 0 && home && home->theModule == module))
            relation_retire(loaded, *each);
    }
    return true;
}

void building_guard(engine *host) {
    static const guard table[] = {{"build", .allows = allow_building},
                                  {"check-syntax", .allows = allow_building},
                                  {"undeftemplate", .allows = release_templates},
                                  {0}};
    guard_calls(host, table);
}

/* Stock CLIPS only gives FALSE for a function that does not exist. */
static datum call_by_name(engine *host, const expr *call) {
    datum name = evaluate(host, call->argList);
    FUNCTION_REFERENCE found;
    if (!datum_is_text(name))
        return wrong_type(host, call_name(call), "the name of a function", name);
    if (strchr("(%", datum_text(name)[0]) ||
        !GetFunctionReference(host->env, datum_text(name), &found))
        return engine_error(host, "%s found no function '%.100s'", call_name(call),
                            datum_text(name));
    expr first = constant_expr(name);
    first.nextArg = call->argList->nextArg;
    return native_call_stock(host, call, &first);
}

const native stock_functions[] = {
    {"random", draw_random, NULL, true},
    {"seed", set_seed, NULL, true},
    {"time", npc_now, NULL, true},
    {"exit", npc_despawn, NULL, true},
    {"gensym", new_symbol, NULL, false},
    {"gensym*", new_symbol, NULL, false},
    {"setgen", set_symbol_number, NULL, false},
    {"eval", evaluate_text, NULL, false},
    {"assert-string", assert_text, NULL, true},
    {"str-assert", assert_text, NULL, true},
    {"funcall", call_by_name, NULL, false},
    {"sort", call_by_name, NULL, false},
    {0},
};
