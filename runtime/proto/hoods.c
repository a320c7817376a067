/* Fields, which have a value for each neighbour, and the hoods that reduce them. */
#include "runtime/proto/compiler.h"

static bool is_in_hood(compiler *self, const primitive *called) {
    return self->in_hood ||
           compiler_fail(self,
                         "%s has a value for each neighbour; put it straight in a hood such as "
                         "min-hood, with no if between",
                         called->name);
}

static const value *nbr(compiler *self, const primitive *called, const value **given,
                        uint32_t count) {
    const value *shared = given[count - 1];
    if (!is_in_hood(self, called) || !value_is_local(self, called->name, shared))
        return NULL;
    uint32_t slot = emit_slots(self, shared->numbers);
    value_store(self, shared, slot);
    return value_from_slots(self, shared, STEP(.op = OP_GATHER, .on_edges = true, .slot = slot));
}

/* These need no step, since OP_HOOD fills them, but belong to the hood all the same. */
static const value *geometry(compiler *self, const primitive *called, const value **given,
                             uint32_t count) {
    instruction step = STEP(.op = OP_GEOMETRY, .on_edges = true, .slot = (uint32_t)called->detail);
    (void)given, (void)count;
    if (!is_in_hood(self, called))
        return NULL;
    if (called->detail == GEOMETRY_VECTOR)
        return value_of_vector(self, step);
    uint32_t column = emit_instruction(self, step);
    if (called->detail == GEOMETRY_SQUARED)
        return value_of_column(self, emit_arithmetic(self, OP_ROOT, column, NO_COLUMN, NO_COLUMN));
    return value_of_column(self,
                           emit_and(self, column, emit_instruction(self, STEP(.op = OP_SECONDS))));
}

/* A tuple's later numbers count only among the neighbours that tie in the earlier ones. */
static void reduce(compiler *self, opcode op, uint32_t *columns, uint32_t count) {
    uint32_t beaten = emit_number(self, op == OP_LEAST ? INFINITY : -INFINITY);
    uint32_t is_tied = emit_number(self, 1);
    for (uint32_t at = 0; at < count; at++) {
        uint32_t field =
            emit_on_edges(self, emit_arithmetic(self, OP_SELECT, is_tied, columns[at], beaten));
        columns[at] = emit_with(self, STEP(.op = op), field, NO_COLUMN);
        if (op != OP_SUM && at + 1 < count)
            is_tied = emit_and(self, is_tied,
                               emit_arithmetic(self, OP_EQUAL, field, columns[at], NO_COLUMN));
    }
}

/* The flag leaves the member itself out. */
static const value *reduce_hood(compiler *self, const primitive *called, const form *call,
                                const binding *names) {
    hood *outer = self->in_hood, own = {.number = ++self->hoods};
    self->in_hood = &own;
    const value *field = expand(self, call->items[1], names);
    self->in_hood = NULL;
    emit_with(self,
              STEP(.op = OP_HOOD, .includes_self = !called->flag, .slot = self->where.presence),
              self->where.mask, NO_COLUMN);
    vec_each (waiting, &own.waiting)
        if (self->made.items[*waiting].op != OP_GEOMETRY)
            vec_push(&self->order, *waiting);
    vec_free(&own.waiting);
    uint32_t *columns = field ? value_columns(self, field) : NULL;
    if (field)
        reduce(self, (opcode)called->detail, columns, field->numbers);
    self->in_hood = outer;
    return field ? value_from_columns(self, field, columns) : NULL;
}

const primitive proto_hoods[] = {
    {"nbr", 1, 1, .function = nbr},
    {"nbr-vec", 0, 0, geometry, .detail = GEOMETRY_VECTOR},
    {"nbr-range", 0, 0, geometry, .detail = GEOMETRY_SQUARED},
    {"nbr-lag", 0, 0, geometry, .detail = GEOMETRY_IS_OTHER},
    {"min-hood", 1, 1, .special = reduce_hood, .detail = OP_LEAST},
    {"max-hood", 1, 1, .special = reduce_hood, .detail = OP_MOST},
    {"sum-hood", 1, 1, .special = reduce_hood, .detail = OP_SUM},
    {"min-hood+", 1, 1, .special = reduce_hood, .detail = OP_LEAST, .flag = true},
    {"max-hood+", 1, 1, .special = reduce_hood, .detail = OP_MOST, .flag = true},
    {"sum-hood+", 1, 1, .special = reduce_hood, .detail = OP_SUM, .flag = true},
    {0},
};
