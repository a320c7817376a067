/* Making instructions, with constants folded and a hood's repeats shared. */
#include "runtime/proto/compiler.h"

/* How far back in a hood to look for the same instruction. */
enum { SHARING_WINDOW = 256 };

/* Macros repeat a mistake with each expansion, and advice on it is dear. */
enum { MOST_FAILURES = 1000 };

const value *compiler_fail(compiler *self, const char *format, ...) {
    text message = {0};
    va_list args;
    if (self->has_given_up)
        return NULL;
    if (self->stock_call)
        text_format(&message, "in this '%s', ", self->stock_call);
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);
    mistake_at(self->found, self->blame, "%s", text_string(&message));
    text_free(&message);
    self->has_given_up = ++self->failures == MOST_FAILURES;
    return NULL;
}

bool column_is_field(const compiler *self, uint32_t column) {
    return column != NO_COLUMN && self->made.items[column].on_edges;
}

bool column_is_constant(const compiler *self, uint32_t column, double *number) {
    *number = column == NO_COLUMN ? 0 : self->made.items[column].constant;
    return column == NO_COLUMN || self->made.items[column].op == OP_CONSTANT;
}

static uint32_t find_twin(const compiler *self, const instruction *step) {
    const number_vec *waiting = &self->in_hood->waiting;
    for (uint32_t back = 1; back <= waiting->count && back <= SHARING_WINDOW; back++) {
        const instruction *other = &self->made.items[waiting->items[waiting->count - back]];
        if (other->op == step->op && other->slot == step->slot &&
            memcmp(other->in, step->in, sizeof step->in) == 0)
            return waiting->items[waiting->count - back];
    }
    return NO_COLUMN;
}

uint32_t emit_instruction(compiler *self, instruction step) {
    hood *within = step.on_edges ? self->in_hood : NULL;
    uint32_t twin = within ? find_twin(self, &step) : NO_COLUMN;
    if (twin != NO_COLUMN)
        return twin;
    step.out = within ? within->number : 0;
    vec_push(within ? &within->waiting : &self->order, self->made.count);
    vec_push(&self->made, step);
    return self->made.count - 1;
}

static uint32_t constant_column(compiler *self, double number, bool on_edges) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    uint64_t hash = hash_mix(hash_mix(0, bits), on_edges);
    const uint32_t *known;
    map_each_match (known, &self->constants, hash) {
        const instruction *other = &self->made.items[*known];
        if (other->on_edges == on_edges && other->constant == number)
            return *known;
    }
    map_add(&self->constants, hash, arena_copy(&self->scratch, &self->made.count, sizeof *known));
    vec_push(&self->made, STEP(.op = OP_CONSTANT, .on_edges = on_edges, .constant = number));
    return self->made.count - 1;
}

uint32_t emit_number(compiler *self, double number) {
    return constant_column(self, number, false);
}

uint32_t emit_with(compiler *self, instruction step, uint32_t a, uint32_t b) {
    step.in[0] = a;
    step.in[1] = b;
    return emit_instruction(self, step);
}

uint32_t emit_on_edges(compiler *self, uint32_t column) {
    double number;
    if (column == NO_COLUMN || column_is_field(self, column))
        return column;
    if (column_is_constant(self, column, &number))
        return constant_column(self, number, true);
    return emit_with(self, STEP(.op = OP_LIFT, .on_edges = true), column, NO_COLUMN);
}

uint32_t emit_arithmetic(compiler *self, opcode op, uint32_t a, uint32_t b, uint32_t c) {
    double x, y, z;
    bool knows_a = column_is_constant(self, a, &x), knows_b = column_is_constant(self, b, &y);
    if (knows_a && knows_b && column_is_constant(self, c, &z))
        return emit_number(self, arithmetic(op, x, y, z));
    if (op == OP_SELECT && (knows_a || b == c))
        return x != 0 ? b : c;
    if (knows_b && (op == OP_ADD || op == OP_SUBTRACT ? y == 0 : op == OP_MULTIPLY && y == 1))
        return a;
    instruction step = {op, .in = {a, b, c, NO_COLUMN}};
    step.on_edges =
        column_is_field(self, a) || column_is_field(self, b) || column_is_field(self, c);
    for (int i = 0; step.on_edges && i < MOST_OPERANDS; i++)
        step.in[i] = emit_on_edges(self, step.in[i]);
    return emit_instruction(self, step);
}

uint32_t emit_not(compiler *self, uint32_t a) {
    return emit_arithmetic(self, OP_EQUAL, a, emit_number(self, 0), NO_COLUMN);
}

uint32_t emit_and(compiler *self, uint32_t a, uint32_t b) {
    return emit_arithmetic(self, OP_SELECT, a, b, emit_number(self, 0));
}

uint32_t emit_slots(compiler *self, uint32_t count) {
    self->program->code->slot_count += count;
    return self->program->code->slot_count - count;
}
