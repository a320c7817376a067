/* The functions of numbers and tuples. On a field they work neighbour by neighbour. */
#include "runtime/proto/compiler.h"

static uint32_t binary(compiler *self, opcode op, uint32_t a, uint32_t b) {
    return emit_arithmetic(self, op, a, b, NO_COLUMN);
}

static const value *of_numbers(compiler *self, const primitive *called, const value **given,
                               uint32_t count) {
    for (uint32_t at = 0; at < count; at++)
        if (!value_is_number(self, called->name, given[at]))
            return NULL;
    return value_of_column(self, binary(self, (opcode)called->detail, given[0]->column,
                                        count > 1 ? given[1]->column : NO_COLUMN));
}

static const value *combine(compiler *self, const char *user, opcode op, const value *left,
                            const value *right) {
    if (!values_align(self, user, &left, &right))
        return NULL;
    uint32_t *lefts = value_columns(self, left), *rights = value_columns(self, right);
    for (uint32_t at = 0; at < left->numbers; at++)
        lefts[at] = binary(self, op, lefts[at], rights[at]);
    return value_from_columns(self, left, lefts);
}

static const value *scale(compiler *self, opcode op, const value *whole, uint32_t by) {
    uint32_t *columns = value_columns(self, whole);
    for (uint32_t at = 0; at < whole->numbers; at++)
        columns[at] = binary(self, op, columns[at], by);
    return value_from_columns(self, whole, columns);
}

static const value *sum(compiler *self, const primitive *called, const value **given,
                        uint32_t count) {
    const value *total = given[0];
    if (count == 1 && called->detail == OP_SUBTRACT)
        return scale(self, OP_MULTIPLY, total, emit_number(self, -1));
    for (uint32_t at = 1; at < count; at++)
        total = combine(self, called->name, (opcode)called->detail, total, given[at]);
    return total;
}

static const value *product(compiler *self, const primitive *called, const value **given,
                            uint32_t count) {
    opcode op = (opcode)called->detail;
    const value *total = given[0];
    for (uint32_t at = 1; at < count; at++) {
        if (given[at]->count && (total->count || op == OP_DIVIDE))
            return compiler_fail(self, "%s can scale a tuple only by a number; for two, use vdot",
                                 called->name);
        total = given[at]->count ? scale(self, op, given[at], total->column)
                                 : scale(self, op, total, given[at]->column);
    }
    return total;
}

static const value *dot_product(compiler *self, const primitive *called, const value **given,
                                uint32_t count) {
    const value *products = combine(self, called->name, OP_MULTIPLY, given[0], given[count - 1]);
    if (!products)
        return NULL;
    uint32_t *columns = value_columns(self, products);
    for (uint32_t at = 1; at < products->numbers; at++)
        columns[0] = binary(self, OP_ADD, columns[0], columns[at]);
    return value_of_column(self, columns[0]);
}

/* Tuples go by the first number in which they differ. */
/* Whether the first comes before the second, or with `or_equal` is not after it. */
static uint32_t emit_comparison(compiler *self, const value *left, const value *right,
                                bool or_equal) {
    const uint32_t *lefts = value_columns(self, left), *rights = value_columns(self, right);
    uint32_t at = left->numbers - 1;
    uint32_t verdict = binary(self, or_equal ? OP_AT_MOST : OP_LESS, lefts[at], rights[at]);
    while (at--) {
        uint32_t is_tied = binary(self, OP_EQUAL, lefts[at], rights[at]);
        verdict = emit_arithmetic(self, OP_SELECT, is_tied, verdict,
                                  binary(self, OP_LESS, lefts[at], rights[at]));
    }
    return verdict;
}

/* The flag swaps the two. */
static const value *compare(compiler *self, const primitive *called, const value **given,
                            uint32_t count) {
    if (!values_align(self, called->name, &given[0], &given[count - 1]))
        return NULL;
    return value_of_column(self, emit_comparison(self, given[called->flag], given[!called->flag],
                                                 called->detail == OP_AT_MOST));
}

static const value *equal(compiler *self, const primitive *called, const value **given,
                          uint32_t count) {
    const value *each = combine(self, called->name, OP_EQUAL, given[0], given[count - 1]);
    if (!each)
        return NULL;
    uint32_t *columns = value_columns(self, each);
    for (uint32_t at = 1; at < each->numbers; at++)
        columns[0] = emit_and(self, columns[0], columns[at]);
    return value_of_column(self, columns[0]);
}

/* The flag asks for the greatest. */
static const value *extreme(compiler *self, const primitive *called, const value **given,
                            uint32_t count) {
    const value *best = given[0];
    for (uint32_t at = 1; at < count; at++) {
        const value *pair[] = {given[at], best};
        if (!values_align(self, called->name, &pair[0], &pair[1]))
            return NULL;
        uint32_t wins = emit_comparison(self, pair[called->flag], pair[!called->flag], false);
        best = value_select(self, called->name, wins, pair[0], pair[1]);
    }
    return best;
}

static const value *mux(compiler *self, const primitive *called, const value **given,
                        uint32_t count) {
    return value_is_number(self, "the test of mux", given[0])
               ? value_select(self, called->name, given[0]->column, given[1], given[count - 1])
               : NULL;
}

static const value *tuple(compiler *self, const primitive *called, const value **given,
                          uint32_t count) {
    (void)called;
    return value_of_items(self, given, count);
}

static const value *element(compiler *self, const primitive *called, const value **given,
                            uint32_t count) {
    const value *whole = given[0], *index = given[count - 1];
    double at;
    if (!whole->count)
        return compiler_fail(self, "%s needs a tuple, and has a number; make one with tup",
                             called->name);
    if (index->count || !column_is_constant(self, index->column, &at) || at != floor(at))
        return compiler_fail(self, "%s needs a fixed whole number; to choose as it runs, use mux",
                             called->name);
    if (at < 0 || at >= whole->count)
        return compiler_fail(self, "this tuple has no element %g; give 0 to %u", at,
                             whole->count - 1);
    return whole->items[(uint32_t)at];
}

const primitive proto_arithmetic[] = {
    {"+", 1, ANY_NUMBER, sum, .detail = OP_ADD},
    {"-", 1, ANY_NUMBER, sum, .detail = OP_SUBTRACT},
    {"*", 1, ANY_NUMBER, product, .detail = OP_MULTIPLY},
    {"/", 2, ANY_NUMBER, product, .detail = OP_DIVIDE},
    {"mod", 2, 2, of_numbers, .detail = OP_MODULO},
    {"pow", 2, 2, of_numbers, .detail = OP_POWER},
    {"atan2", 2, 2, of_numbers, .detail = OP_ARCTANGENT},
    {"abs", 1, 1, of_numbers, .detail = OP_ABSOLUTE},
    {"floor", 1, 1, of_numbers, .detail = OP_FLOOR},
    {"sqrt", 1, 1, of_numbers, .detail = OP_ROOT},
    {"log", 1, 1, of_numbers, .detail = OP_LOGARITHM},
    {"exp", 1, 1, of_numbers, .detail = OP_EXPONENTIAL},
    {"sin", 1, 1, of_numbers, .detail = OP_SINE},
    {"cos", 1, 1, of_numbers, .detail = OP_COSINE},
    {"<", 2, 2, compare, .detail = OP_LESS},
    {"<=", 2, 2, compare, .detail = OP_AT_MOST},
    {">", 2, 2, compare, .detail = OP_LESS, .flag = true},
    {">=", 2, 2, compare, .detail = OP_AT_MOST, .flag = true},
    {"=", 2, 2, .function = equal},
    {"min", 1, ANY_NUMBER, .function = extreme},
    {"max", 1, ANY_NUMBER, extreme, .flag = true},
    {"vdot", 2, 2, .function = dot_product},
    {"mux", 3, 3, .function = mux},
    {"tup", 1, ANY_NUMBER, .function = tuple},
    {"elt", 2, 2, .function = element},
    {0},
};
