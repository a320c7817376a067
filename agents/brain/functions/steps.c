/* The steps that never wait. Each is rewritten to a call that begins with the number of a goal, an
 * inquiry or a remote step. Since build can reach these too, every number is checked. */
#include "agents/brain/functions/functions.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/goal_lookup.h"
#include "agents/brain/mind/inquiries.h"
#include "agents/brain/talk/remote.h"

static bool read_number(engine *host, const expr *given, uint32_t count, uint32_t *number) {
    bool is_valid = given && given->type == INTEGER && (uint64_t)ValueToLong(given->value) < count;
    *number = is_valid ? (uint32_t)ValueToLong(given->value) : 0;
    if (!is_valid)
        engine_error(host, "this function is Wits's own; write the step instead");
    return is_valid;
}

/* A wildcard leaves its argument unbound. */
static const goal_type *read_goal(engine *host, const expr *call, datum *arguments,
                                  bool takes_wildcards) {
    const program *loaded = program_of(host);
    uint32_t number;
    if (!read_number(host, call->argList, loaded->goals.count, &number))
        return NULL;
    const goal_type *type = loaded->goals.items[number];
    const expr *given = call->argList->nextArg;
    for (uint32_t i = 0; i < type->arity; i++, given = given ? given->nextArg : NULL) {
        bool is_wildcard = takes_wildcards && given && strcmp(call_name(given), "%anything") == 0;
        arguments[i] = is_wildcard ? DATUM_UNBOUND : given ? evaluate(host, given) : host->nil;
    }
    if (host->matching || EngineData(host->env)->JoinOperationInProgress)
        engine_error(host, "conditions cannot change goals; move this after the =>");
    return engine_unwinding(host) ? NULL : type;
}

static datum adopt(engine *host, const expr *call) {
    datum arguments[MOST_PARAMETERS];
    const goal_type *type = read_goal(host, call, arguments, false);
    return datum_boolean(host, type && goal_adopt(host->mind, type, arguments, type->arity, NULL));
}

static datum abandon(engine *host, const expr *call) {
    datum arguments[MOST_PARAMETERS];
    const goal_type *type = read_goal(host, call, arguments, true);
    return datum_boolean(host, type && goals_abandon(host->mind, type, arguments));
}

static datum holds(engine *host, const expr *call) {
    const program *loaded = program_of(host);
    uint32_t number;
    return datum_boolean(
        host, read_number(host, call->argList, loaded->inquiries.count, &number) &&
                  inquire(host->mind, loaded->inquiries.items[number], call->argList->nextArg));
}

static datum output(engine *host, const expr *call) {
    workshop *shop = host->mind->shop;
    uint32_t number;
    if (!read_number(host, call->argList, shop->outputs.count, &number))
        return host->no;
    datum found = shop->outputs.items[number];
    return found.value ? found : host->nil;
}

static datum trait_by_number(engine *host, const expr *call) {
    uint32_t number;
    read_number(host, call->argList, program_of(host)->book->traits.count, &number);
    return datum_float(host, host->mind->dna[number]);
}

static datum remote(engine *host, const expr *call) {
    const program *loaded = program_of(host);
    uint32_t number;
    if (!read_number(host, call->argList, loaded->remote_sites.count, &number))
        return host->no;
    const remote_site *site = loaded->remote_sites.items[number];
    uint32_t count = 0;
    for (const expr *each = call->argList->nextArg; each; each = each->nextArg)
        count++;
    if (count != site->argument_count)
        return engine_error(host, "a multifield is one argument here; leave out expand$");
    return site->step->start(&(remote_call){host->mind, NULL, site->data, call->argList->nextArg});
}

static datum do_nothing(engine *host, const expr *call) {
    (void)call;
    return host->nil;
}

const native step_functions[] = {
    {"%adopt", adopt, "1*", true},
    {"%abandon", abandon, "1*", true},
    {"%holds", holds, "1*", true},
    {"%output", output, "11", true},
    {"%trait", trait_by_number, "11", true},
    {"%remote", remote, "1*", true},
    {"%anything", do_nothing, "00", false},
    {ARGUMENTS_FUNCTION, do_nothing, "0*", false},
    {0},
};
