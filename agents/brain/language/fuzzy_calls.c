/* Calls of degree, best-set and the controllers: checked when loaded, and pure when they run. */
#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/options.h"

/* Text given to build can hold a rewritten call with any numbers. */
static bool evaluate_index(engine *host, const expr *source, uint64_t count, uint32_t *index) {
    int64_t number;
    if (evaluate_integer(host, source, "a rewritten call", &number) && (uint64_t)number >= count)
        engine_error(host, "this function is not for rule files to call");
    *index = (uint32_t)number;
    return !engine_unwinding(host);
}

/* The first two arguments are a variable's number and a value of it. */
static const fuzzy_variable *evaluate_value(engine *host, const expr *call, const char *what,
                                            double *value) {
    const fuzzy_library *library = program_of(host)->book->fuzzy;
    uint32_t number;
    if (!evaluate_index(host, call->argList, library->variables.count, &number) ||
        !evaluate_number(host, call->argList->nextArg, what, value))
        return NULL;
    const fuzzy_variable *of = library->variables.items[number];
    *value = fuzzy_clamp(of->range, *value);
    return of->is_faulty ? NULL : of;
}

/* (%degree VARIABLE VALUE SET HEDGES) */
static datum run_degree(engine *host, const expr *call) {
    double value;
    uint32_t set, hedges;
    const expr *third = call->argList->nextArg->nextArg;
    const fuzzy_variable *of = evaluate_value(host, call, "degree", &value);
    if (!of || !evaluate_index(host, third, of->set_count, &set) ||
        !evaluate_index(host, third->nextArg, UINT32_MAX, &hedges))
        return datum_float(host, 0);
    return datum_float(host, fuzzy_degree((fuzzy_phrase){&of->sets[set], hedges}, value));
}

static datum run_best_set(engine *host, const expr *call) {
    double value, highest = 0;
    const fuzzy_variable *of = evaluate_value(host, call, "best-set", &value);
    const fuzzy_set *best = NULL;
    for (uint32_t i = 0; of && i < of->set_count; i++) {
        double degree = fuzzy_degree((fuzzy_phrase){&of->sets[i], 0}, value);
        if (degree > highest) {
            highest = degree;
            best = &of->sets[i];
        }
    }
    return best ? datum_symbol(host, best->name) : host->no;
}

/* One with a mistake gives 0, since a defglobal may call it while the rest is being checked. */
datum run_controller(engine *host, const expr *call) {
    const named_controller *self = controller_named(program_of(host)->book, call_name(call));
    uint32_t wanted = self->arithmetic.input_count, given = 0;
    double inputs[FUZZY_MOST_INPUTS];
    if (!self->arithmetic.outline)
        return datum_float(host, 0);
    for (const expr *each = call->argList; each; each = each->nextArg, given++)
        if (given < wanted && !evaluate_number(host, each, self->function.name, &inputs[given]))
            return host->no;
    if (given != wanted)
        return engine_error(host, "controller '%s' takes %u argument%s, not %u",
                            self->function.name, wanted, plural(wanted), given);
    return datum_float(host, fuzzy_control(&self->arithmetic, inputs));
}

void define_fuzzy_functions(loader *load) {
    static const native functions[] = {
        {"%degree", run_degree, "44", false},
        {"%best-set", run_best_set, "22", false},
    };
    for (size_t i = 0; load->book->fuzzy && i < count_of(functions); i++)
        native_define(load->engine, functions[i].name, &functions[i]);
}

void load_controller(loader *load, const construct *item) {
    if (FindFunction(load->engine->env, item->name))
        load_error(load, item->source->items[1],
                   "'%s' is a function of CLIPS; give the controller another name", item->name);
    else
        native_define(load->engine, item->name,
                      &controller_named(load->book, item->name)->function);
}

static list_form call_on_value(scope *names, const form *call, const char *head,
                               const fuzzy_variable *of) {
    list_form made = list_form_call(scope_scratch(names), call, head);
    list_form_add(&made, form_integer(scope_scratch(names), call, of ? of->number : 0));
    rewrite_term_arguments(names, call, 2, &made);
    return made;
}

static const form *rewrite_degree(scope *names, const form *call) {
    const char *usage = "(degree (VARIABLE HEDGE... SET) VALUE)";
    if (call->count > 1 && !*form_head(call->items[1])) {
        scope_error(names, call->items[1], "this must name a variable and its set; write %s",
                    usage);
        return call;
    }
    if (!has_arguments(names, call, 2, 2, usage))
        return call;
    const form *words = call->items[1];
    const fuzzy_variable *of = fuzzy_variable_named(names, words, form_head(words));
    list_form made = call_on_value(names, call, "%degree", of);
    if (!of)
        return call;
    fuzzy_phrase phrase = fuzzy_phrase_read(names, of, words, 1, words->count);
    int64_t set = phrase.set ? phrase.set - of->sets : 0;
    list_form_add(&made, form_integer(scope_scratch(names), call, set));
    list_form_add(&made, form_integer(scope_scratch(names), call, phrase.hedges));
    return made.made;
}

static const form *rewrite_best_set(scope *names, const form *call) {
    if (!has_arguments(names, call, 2, 2, "(best-set VARIABLE VALUE)"))
        return call;
    const form *name = call->items[1];
    const fuzzy_variable *of =
        fuzzy_variable_named(names, name, form_text(scope_scratch(names), name));
    return call_on_value(names, call, "%best-set", of).made;
}

static const form *rewrite_control(scope *names, const form *call, const named_controller *called) {
    const form *parameters = called->parameters;
    bool is_spread = false;
    form_each_from (item, call, 1)
        is_spread |= form_has_head(item, "expand$");
    if (parameters && !is_spread)
        has_arity(names, call, "controller", parameters->count, parameters->place);
    list_form made = list_form_call(scope_scratch(names), call, called->function.name);
    rewrite_each(names, call, 1, &made);
    return made.made;
}

static const struct {
    const char *name;
    rewriter *rewrite;
} fuzzy_functions[] = {
    {"degree", rewrite_degree},
    {"best-set", rewrite_best_set},
};

rewriter *fuzzy_function_named(const scope *names, const char *name) {
    for (size_t i = 0; i < count_of(fuzzy_functions); i++)
        if (strcmp(name, fuzzy_functions[i].name) == 0 && scope_means_wits(names, name))
            return fuzzy_functions[i].rewrite;
    return NULL;
}

const form *rewrite_fuzzy_call(scope *names, const form *call) {
    const char *name = form_head(call);
    rewriter *rewrite = fuzzy_function_named(names, name);
    if (rewrite)
        return rewrite(names, call);
    const named_controller *called = controller_named(names->load->book, name);
    return called ? rewrite_control(names, call, called) : NULL;
}

void offer_fuzzy_functions(suggestion *nearest) {
    for (size_t i = 0; i < count_of(fuzzy_functions); i++)
        suggestion_offer(nearest, fuzzy_functions[i].name);
}
