#include "agents/brain/clips/arithmetic.h"

#include <math.h>

#include "agents/brain/clips/evaluate.h"

enum { BELOW = 1, LEVEL = 2, ABOVE = 4, ADD = 8, SUBTRACT, MULTIPLY, DIVIDE };

static const struct {
    const char *name;
    short operation; /* or the orders for which a comparison holds */
} operations[] = {
    {"<", BELOW},    {"<=", BELOW | LEVEL}, {"=", LEVEL}, {">=", LEVEL | ABOVE},
    {">", ABOVE},    {"<>", BELOW | ABOVE}, {"+", ADD},   {"-", SUBTRACT},
    {"*", MULTIPLY}, {"/", DIVIDE},
};

/* The mark goes in a field that only bsave uses, and NPCs cannot call that. */
void arithmetic_exclude(struct FunctionDefinition *function) {
    function->bsaveIndex = 0;
}

void arithmetic_install(engine *self) {
    for (struct FunctionDefinition *each = GetFunctionList(self->env); each; each = each->next)
        arithmetic_exclude(each);
    for (size_t i = 0; i < count_of(operations); i++)
        FindFunction(self->env, operations[i].name)->bsaveIndex = operations[i].operation;
}

/* A result on the way, which needs no place in CLIPS's tables. */
typedef struct {
    bool is_whole;
    long long whole;
    double real;
} number;

static double as_real(number value) {
    return value.is_whole ? (double)value.whole : value.real;
}

/* Or 0, also for a call with fewer than two arguments. */
static int operation_of(const expr *call) {
    return call->argList && call->argList->nextArg
               ? ((const struct FunctionDefinition *)call->value)->bsaveIndex
               : 0;
}

static inline datum operand(const engine *self, const expr *source) {
    if (source->type == EXPR_LOCAL)
        return self->locals[((const local_variable *)source->value)->slot];
    return (datum){source->type, source->value};
}

/* Throughout, false leaves the whole expression to CLIPS. */
static bool calculate_apart(engine *self, const expr *call, number *total);

/* Through a copy, so that the caller's number can stay in registers. */
static inline bool read_result(engine *self, const expr *call, number *value) {
    number result;
    if (operation_of(call) < ADD || !calculate_apart(self, call, &result))
        return false;
    *value = (number){result.is_whole, result.whole, result.real};
    return true;
}

static inline __attribute__((always_inline)) bool read_operand(engine *self, const expr *source,
                                                               number *value) {
    if (source->type == FCALL)
        return read_result(self, source, value);
    datum given = operand(self, source);
    if (!given.value || !datum_is_number(given))
        return false;
    *value = given.type == INTEGER ? (number){true, .whole = ValueToLong(given.value)}
                                   : (number){false, .real = ValueToDouble(given.value)};
    return true;
}

static inline __attribute__((always_inline)) bool combine(engine *self, int operation,
                                                          number *total, number next) {
    if (total->is_whole && next.is_whole && operation != DIVIDE) {
        long long *whole = &total->whole;
        return !(operation == ADD        ? __builtin_add_overflow(*whole, next.whole, whole)
                 : operation == SUBTRACT ? __builtin_sub_overflow(*whole, next.whole, whole)
                                         : __builtin_mul_overflow(*whole, next.whole, whole));
    }
    double left = as_real(*total), right = as_real(next);
    if (operation == DIVIDE && (right == 0 || !EnvGetAutoFloatDividend(self->env)))
        return false;
    /* CLIPS begins a sum with 0, so none is -0.0. */
    *total = (number){false, .real = operation == ADD        ? 0.0 + left + right
                                     : operation == SUBTRACT ? left - right
                                     : operation == MULTIPLY ? left * right
                                                             : left / right};
    return !isnan(total->real);
}

static inline __attribute__((always_inline)) bool calculate(engine *self, const expr *call,
                                                            int operation, number *total) {
    if (!read_operand(self, call->argList, total))
        return false;
    number next;
    for (const expr *each = call->argList->nextArg; each; each = each->nextArg)
        if (!read_operand(self, each, &next) || !combine(self, operation, total, next))
            return false;
    return true;
}

static OUT_OF_LINE bool calculate_apart(engine *self, const expr *call, number *total) {
    return calculate(self, call, operation_of(call), total);
}

/* 0 if either is not a number. */
static inline int order_of(number left, number right) {
    if (left.is_whole && right.is_whole)
        return left.whole < right.whole ? BELOW : left.whole > right.whole ? ABOVE : LEVEL;
    double a = as_real(left), b = as_real(right);
    return a < b ? BELOW : a > b ? ABOVE : a == b ? LEVEL : 0;
}

static OUT_OF_LINE datum evaluate_any(engine *self, const expr *call, int operation) {
    number left, right;
    if (operation >= ADD) {
        if (!calculate(self, call, operation, &left))
            return DATUM_UNBOUND;
        return left.is_whole ? datum_integer(self, left.whole) : datum_float(self, left.real);
    }
    const expr *first = call->argList;
    if (first->nextArg->nextArg || !read_operand(self, first, &left) ||
        !read_operand(self, first->nextArg, &right))
        return DATUM_UNBOUND;
    int order = order_of(left, right);
    return order ? datum_boolean(self, operation & order) : DATUM_UNBOUND;
}

/* Most calls are on two integers, and need no stack frame. */
datum arithmetic_evaluate(engine *self, const expr *call) {
    int operation = operation_of(call);
    if (!operation)
        return DATUM_UNBOUND;
    const expr *second = call->argList->nextArg;
    datum left = operand(self, call->argList), right = operand(self, second);
    if (left.type != INTEGER || right.type != INTEGER || second->nextArg || operation == DIVIDE)
        return evaluate_any(self, call, operation);
    number total = {true, .whole = ValueToLong(left.value)};
    number next = {true, .whole = ValueToLong(right.value)};
    if (operation < ADD)
        return datum_boolean(self, operation & order_of(total, next));
    return combine(self, operation, &total, next) ? datum_integer(self, total.whole)
                                                  : DATUM_UNBOUND;
}
