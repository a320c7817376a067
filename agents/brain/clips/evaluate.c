#include "agents/brain/clips/evaluate.h"

#include <math.h>
#include <string.h>

#include "agents/brain/clips/arithmetic.h"
#include "agents/brain/clips/guards.h"

typedef struct {
    const native *function;
    struct FunctionDefinition stock;
} native_binding;

static native_binding *binding_of(const expr *call) {
    return ((const struct FunctionDefinition *)call->value)->context;
}

static inline datum run_native(engine *self, const expr *call) {
    const native *function = binding_of(call)->function;
    if (function->needs_npc && !self->mind)
        return datum_integer(self, 0);
    return guards_allow_deeper(self) ? function->run(self, call) : self->no;
}

static void call_from_clips(void *env, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    datum_to_object(run_native(self, self->evaluation->CurrentExpression), result);
}

#define NATIVE_ENTRY ((int (*)(void))(void (*)(void))call_from_clips)

void native_define(engine *self, const char *name, const native *function) {
    native_binding *binding = arena_new(&self->store, native_binding, 1);
    struct FunctionDefinition *defined = FindFunction(self->env, name);
    if (!defined) {
        EnvDefineFunction2(self->env, name, 'u', (int (*)(void *))(void (*)(void))call_from_clips,
                           function->name, function->arguments);
        defined = FindFunction(self->env, name);
        arithmetic_exclude(defined);
    }
    binding->function = function;
    binding->stock = defined->context ? ((native_binding *)defined->context)->stock : *defined;
    defined->context = binding;
    defined->functionPointer = NATIVE_ENTRY;
    defined->environmentAware = TRUE;
    if (defined->returnValueType != 'm')
        defined->returnValueType = 'u';
    if (function->arguments)
        defined->restrictions = function->arguments;
}

static OUT_OF_LINE datum evaluate_in_clips(engine *self, const expr *source) {
    DATA_OBJECT result;
    EvaluateExpression(self->env, (expr *)source, &result);
    return datum_from_object(self, &result);
}

datum native_call_stock(engine *self, const expr *call, const expr *args) {
    expr stock_call = {.type = FCALL, .value = &binding_of(call)->stock, .argList = (expr *)args};
    datum result = evaluate_in_clips(self, &stock_call);
    if (self->culprit == &stock_call)
        self->culprit = call;
    return result;
}

const void *native_stock_function(engine *self, const char *name) {
    return &((native_binding *)FindFunction(self->env, name)->context)->stock;
}

const char *call_name(const expr *call) {
    if (call->type == FCALL)
        return ValueToString(ExpressionFunctionCallName(call));
    if (call->type == PCALL || call->type == GCALL)
        return ValueToString(((const struct constructHeader *)call->value)->name);
    return call->type == EXPR_BIND_LOCAL || call->type == PROC_BIND ? "bind" : "";
}

datum evaluate_call(engine *self, const expr *source) {
    datum result = source->type == FCALL ? arithmetic_evaluate(self, source) : DATUM_UNBOUND;
    if (result.value)
        return result;
    if (source->type != FCALL || ExpressionFunctionPointer(source) != NATIVE_ENTRY)
        return evaluate_in_clips(self, source);
    expr *outer = self->evaluation->CurrentExpression;
    self->evaluation->CurrentExpression = (expr *)source;
    result = run_native(self, source);
    self->evaluation->CurrentExpression = outer;
    return result;
}

static intBool read_local(void *env, void *value, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    const local_variable *variable = value;
    datum bound = self->locals[variable->slot];
    if (!bound.value)
        bound = engine_error(self, "?%s has no value here; bind it on every path to this point",
                             variable->name);
    datum_to_object(bound, result);
    return TRUE;
}

static intBool bind_local(void *env, void *value, DATA_OBJECT *result) {
    engine *self = engine_of(env);
    const expr *first = self->evaluation->CurrentExpression->argList;
    datum bound = DATUM_UNBOUND;
    if (first && first->nextArg) {
        bound = (datum){MULTIFIELD, evaluate_fields(self, first)};
        AddToMultifieldList(env, bound.value);
    } else if (first) {
        bound = evaluate(self, first);
    }
    if (!engine_unwinding(self))
        datum_store(self, &self->locals[((const local_variable *)value)->slot], bound);
    datum_to_object(bound.value ? bound : self->no, result);
    return TRUE;
}

void evaluate_install(engine *self) {
    arithmetic_install(self);
    struct entityRecord *kinds = arena_new(&self->store, struct entityRecord, 2);
    kinds[0] = (struct entityRecord){"LOCAL", EXPR_LOCAL, .evaluateFunction = read_local};
    kinds[1] = (struct entityRecord){"BIND_LOCAL", EXPR_BIND_LOCAL, .evaluateFunction = bind_local};
    InstallPrimitive(self->env, &kinds[0], EXPR_LOCAL);
    InstallPrimitive(self->env, &kinds[1], EXPR_BIND_LOCAL);
}

datum wrong_type(engine *self, const char *what, const char *wanted, datum found) {
    if (engine_unwinding(self))
        return self->no;
    text shown = {0};
    datum_write(found, &shown);
    engine_error(self, "%s needs %s, not %.100s", what, wanted, text_string(&shown));
    text_free(&shown);
    return self->no;
}

bool evaluate_number(engine *self, const expr *source, const char *what, double *number) {
    datum found = evaluate(self, source);
    *number = datum_is_number(found) ? datum_number(found) : NAN;
    if (isnan(*number))
        wrong_type(self, what, "a number", found);
    return !engine_unwinding(self);
}

bool evaluate_integer(engine *self, const expr *source, const char *what, int64_t *number) {
    datum found = evaluate(self, source);
    *number = found.type == INTEGER ? ValueToLong(found.value) : 0;
    if (found.type != INTEGER)
        wrong_type(self, what, "an integer", found);
    return !engine_unwinding(self);
}

bool evaluate_name(engine *self, const expr *source, const char *what, const char **name) {
    datum found = evaluate(self, source);
    *name = datum_is_text(found) ? datum_text(found) : "";
    if (!datum_is_text(found))
        wrong_type(self, what, "a name", found);
    return !engine_unwinding(self);
}

multifield *evaluate_fields(engine *self, const expr *first) {
    size_t count = 0, length = 0, part_length;
    for (const expr *arg = first; arg; arg = arg->nextArg)
        count++;
    datum few[16];
    datum *parts = count <= count_of(few) ? few : memory_alloc(count * sizeof *parts);
    count = 0;
    for (const expr *arg = first; arg && !engine_unwinding(self); arg = arg->nextArg) {
        parts[count] = evaluate(self, arg);
        if (parts[count].type == RVOID)
            continue;
        datum_items(&parts[count++], &part_length);
        length += part_length;
    }
    if (length > count_of(few) && !guards_allow_more_memory(self, (double)length * sizeof(datum)))
        count = length = 0;
    multifield *joined = CreateMultifield2(self->env, (long)length);
    datum *field = fields_of(joined);
    for (size_t i = 0; i < count; i++)
        for (const datum *item = datum_items(&parts[i], &part_length); part_length--; item++)
            *field++ = *item;
    if (parts != few)
        free(parts);
    return joined;
}
