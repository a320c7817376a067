/* Arguments with which a stock function would crash, overrun a buffer, or take all memory. */
#include <limits.h>
#include <string.h>

#include "agents/brain/clips/guard_calls.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/clips/stock.h"

/* A unit of work is worth about this many turns of a tight loop in CLIPS. */
enum {
    STEPS_PER_WORK = 100,
    BYTES_PER_NUMBER = 24,
    SCANNER_GROWTH = 80,
    STEPS_PER_CHARACTER = 10,
    STEPS_PER_SORTED = 1000
};

/* CLIPS writes "f-" and the index of a fact that it cannot find into 20 bytes. */
#define LARGEST_FACT_INDEX 99999999999999999LL

static bool is_short_index(engine *self, datum index) {
    if (index.type != INTEGER || ValueToLong(index.value) <= LARGEST_FACT_INDEX)
        return true;
    engine_error(self, "unable to find fact f-%lld", ValueToLong(index.value));
    return false;
}

static bool allow_fact(engine *self, stock_call call) {
    return !call.count || is_short_index(self, call.values[0]);
}

/* Each is retracted before the next is evaluated. */
static datum retract_each(engine *self, const expr *call) {
    for (const expr *arg = call->argList; arg; arg = arg->nextArg) {
        datum given = evaluate(self, arg);
        expr constant = constant_expr(given);
        if (engine_unwinding(self))
            break;
        if (given.type == FACT_ADDRESS)
            EnvRetract(self->env, given.value);
        else if (given.type == MULTIFIELD || given.type == RVOID)
            wrong_type(self, "retract", "a fact", given);
        else if (is_short_index(self, given))
            guard_call_stock(self, call, &constant);
    }
    return self->nothing;
}

static size_t length_of(datum value) {
    size_t length;
    datum_items(&value, &length);
    return length;
}

static bool allow_steps(engine *self, double steps) {
    return guards_allow_much_work(self, steps / STEPS_PER_WORK);
}

static double text_bytes(const datum *values, size_t count) {
    double bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += datum_is_text(values[i]) || values[i].type == INSTANCE_NAME
                     ? (double)strlen(datum_text(values[i]))
                     : BYTES_PER_NUMBER;
    return bytes;
}

static bool allow_reading_text(engine *self, stock_call call) {
    return allow_steps(self, text_bytes(call.values, call.count));
}

static bool allow_changing_case(engine *self, stock_call call) {
    return allow_steps(self, text_bytes(call.values, call.count) * STEPS_PER_CHARACTER);
}

/* CLIPS adds up the lengths in an int. */
static bool allow_joined_text(engine *self, stock_call call) {
    double bytes = text_bytes(call.values, call.count);
    return guards_allow_more_memory(self, bytes) && allow_steps(self, bytes);
}

static bool allow_imploding(engine *self, stock_call call) {
    size_t count = 0;
    const datum *fields = call.count ? datum_items(call.values, &count) : NULL;
    return guards_allow_more_memory(self, text_bytes(fields, count));
}

static double count_fields(stock_call call) {
    double fields = 0;
    for (size_t i = 0; i < call.count; i++)
        fields += (double)length_of(call.values[i]);
    return fields;
}

static bool allow_joined_fields(engine *self, stock_call call) {
    double fields = count_fields(call);
    return guards_allow_more_memory(self, fields * sizeof(datum)) && allow_steps(self, fields);
}

static bool allow_count(engine *self, const char *name, size_t count) {
    const struct FunctionDefinition *called = FindFunction(self->env, name);
    return !called || CheckFunctionArgCount(self->env, name, called->restrictions, (int)count);
}

/* funcall, sort and expand$ make constants of values, and CLIPS exits on one that is void. So none
 * may reach them, whether by itself or in a multifield. */
static bool allow_values(engine *self, stock_call call) {
    for (size_t i = 0; i < call.count; i++)
        if (call.values[i].type == RVOID) {
            engine_error(self, "argument %zu of %s has no value", i + 1, call.name);
            return false;
        }
    return true;
}

static bool allow_splicing(engine *self, stock_call call) {
    return allow_count(self, call.name, call.count) && allow_values(self, call) &&
           allow_joined_fields(self, call);
}

/* CLIPS copies the whole multifield for each match, and frees no copy until the call is over. */
static bool allow_copy_per_match(engine *self, stock_call call, size_t first_sought,
                                 size_t added_each) {
    size_t length, matches = 0;
    if (call.count <= first_sought)
        return true;
    const datum *fields = datum_items(call.values, &length);
    if (!allow_steps(self, (double)length * (double)call.count))
        return false;
    for (const datum *sought = call.values + first_sought; sought < call.values + call.count;
         sought++) {
        size_t count;
        const datum *start = datum_items(sought, &count);
        for (size_t i = 0; count && i < length; i++)
            matches += datum_equal(fields[i], *start);
    }
    double found = (double)(matches < length ? matches : length);
    double mean_length = (double)length + found * ((double)added_each - 1) / 2;
    return guards_allow_more_memory(self, found * mean_length * sizeof(datum));
}

static bool allow_deleting(engine *self, stock_call call) {
    return allow_copy_per_match(self, call, 1, 0);
}

static bool allow_replacing(engine *self, stock_call call) {
    return call.count < 2 || (allow_values(self, call) &&
                              allow_copy_per_match(self, call, 2, length_of(call.values[1])));
}

static bool allow_subset(engine *self, stock_call call) {
    return call.count < 2 || allow_steps(self, (double)length_of(call.values[0]) *
                                                   (double)length_of(call.values[1]) / 2);
}

/* CLIPS compares afresh from each place where the first character or field is found. */
static bool allow_text_search(engine *self, stock_call call) {
    if (call.count < 2 || !datum_is_text(call.values[0]) || !datum_is_text(call.values[1]))
        return true;
    const char *sought = datum_text(call.values[0]);
    size_t length = strlen(sought), starts = 0;
    for (const char *at = datum_text(call.values[1]); length > STEPS_PER_WORK && *at; at++)
        starts += *at == *sought;
    return allow_steps(self, (double)starts * (double)length) && allow_reading_text(self, call);
}

static bool allow_field_search(engine *self, stock_call call) {
    size_t length = 0, count, starts = 0;
    const datum *sought = call.count == 2 ? datum_items(&call.values[0], &length) : NULL;
    if (length <= STEPS_PER_WORK)
        return allow_steps(self, count_fields(call));
    for (const datum *field = datum_items(&call.values[1], &count); count-- >= length; field++)
        starts += datum_equal(*field, *sought);
    return allow_steps(self, (double)starts * (double)length);
}

/* CLIPS's scanner copies a token each time that it has grown by a few characters. */
bool guard_allow_scanning(engine *self, const char *source) {
    size_t length = 0, copied = 0;
    bool is_quoted = false;
    for (const char *at = source; *at; at++) {
        is_quoted ^= *at == '"';
        at += is_quoted && at[0] == '\\' && at[1];
        length = is_quoted || !strchr(" \t\r\n()", *at) ? length + 1 : 0;
        copied += STEPS_PER_CHARACTER + length / SCANNER_GROWTH;
    }
    return allow_steps(self, (double)copied);
}

static bool allow_scanning(engine *self, stock_call call) {
    return !call.count || !datum_is_text(call.values[0]) ||
           guard_allow_scanning(self, datum_text(call.values[0]));
}

/* Only the parser checks the number of arguments. The pure functions, but for those that splice,
 * do without that, and programs rely on such as (funcall + 1). */
static bool allow_funcall(engine *self, stock_call call) {
    if (!call.count || !datum_is_text(call.values[0]))
        return true;
    const char *name = datum_text(call.values[0]);
    return allow_values(self, call) &&
           (stock_classify(name) == STOCK_PURE || allow_count(self, name, call.count - 1));
}

/* A function with syntax of its own trusts its arguments to be what its parser made. */
static bool allow_sorting(engine *self, stock_call call) {
    const char *name =
        call.count && datum_is_text(call.values[0]) ? datum_text(call.values[0]) : "";
    const struct FunctionDefinition *comparing = FindFunction(self->env, name);
    if (!comparing || (!comparing->parser && !strchr("(%", name[0])))
        return allow_values(self, call) && allow_steps(self, count_fields(call) * STEPS_PER_SORTED);
    engine_error(self, "sort cannot compare with '%s'; give it a function such as >", name);
    return false;
}

static bool is_everything(const char *name) {
    const char *module_end = strstr(name, "::");
    return strcmp(module_end ? module_end + 2 : name, "*") == 0;
}

/* Asked for all of them, CLIPS frees even the generic functions that other code calls. */
static bool allow_undefining(engine *self, stock_call call) {
    if (!call.count || !datum_is_text(call.values[0]) || !is_everything(datum_text(call.values[0])))
        return true;
    for (DEFGENERIC *each = NULL; (each = EnvGetNextDefgeneric(self->env, each));)
        if (each->busy) {
            engine_error(self, "generic function '%s' is still in use; name the others one by one",
                         ValueToString(each->header.name));
            return false;
        }
    return true;
}

/* The processor traps on the least integer divided by -1. */
static bool allow_dividing(engine *self, stock_call call) {
    const datum *values = call.values;
    if (EnvGetAutoFloatDividend(self->env) || !call.count || values[0].type != INTEGER ||
        ValueToLong(values[0].value) != LLONG_MIN)
        return true;
    size_t at = 1;
    while (at < call.count && values[at].type == INTEGER && ValueToLong(values[at].value) == 1)
        at++;
    if (at == call.count || values[at].type != INTEGER || ValueToLong(values[at].value) != -1)
        return true;
    engine_error(self, "the result of / is too large for an integer");
    return false;
}

/* Until a program asks for whole quotients, / is safe, and stays as fast as it is. */
static bool guard_dividing(engine *self, stock_call call) {
    static const guard dividing[] = {{"/", .allows = allow_dividing}, {0}};
    (void)call;
    guard_calls(self, dividing);
    return true;
}

const guard argument_guards[] = {
    {"retract", .replacement = retract_each},
    {"fact-relation", .allows = allow_fact},
    {"fact-slot-value", .allows = allow_fact},
    {"fact-slot-names", .allows = allow_fact},
    {"ppfact", .allows = allow_fact},
    {"dependencies", .allows = allow_fact},
    {"dependents", .allows = allow_fact},
    {"str-cat", .allows = allow_joined_text},
    {"sym-cat", .allows = allow_joined_text},
    {"str-length", .allows = allow_reading_text},
    {"str-compare", .allows = allow_reading_text},
    {"sub-string", .allows = allow_reading_text},
    {"upcase", .allows = allow_changing_case},
    {"lowcase", .allows = allow_changing_case},
    {"implode$", .allows = allow_imploding},
    {"str-implode", .allows = allow_imploding},
    {"create$", .allows = allow_joined_fields},
    {"mv-append", .allows = allow_joined_fields},
    {"insert$", .allows = allow_splicing},
    {"replace$", .allows = allow_splicing},
    {"mv-replace", .allows = allow_values},
    {"delete-member$", .allows = allow_deleting},
    {"replace-member$", .allows = allow_replacing},
    {"subsetp", .allows = allow_subset},
    {"subset", .allows = allow_subset},
    {"member$", .allows = allow_field_search},
    {"member", .allows = allow_field_search},
    {"str-index", .allows = allow_text_search},
    {"explode$", .allows = allow_scanning},
    {"str-explode", .allows = allow_scanning},
    {"string-to-field", .allows = allow_scanning},
    {"funcall", .allows = allow_funcall},
    {"sort", .allows = allow_sorting},
    {"undefgeneric", .allows = allow_undefining},
    {"set-auto-float-dividend", .allows = guard_dividing},
    /* Holding the list is all that these need: their steps may rebind what else held it. */
    {"foreach", .is_loop = true},
    {"progn$", .is_loop = true},
    {0},
};
