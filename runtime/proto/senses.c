/* What a script reads of its member and the world, and what it does to them. */
#include "runtime/proto/compiler.h"

/* The flag is for three numbers. */
static const value *own_input(compiler *self, const primitive *called, const value **given,
                              uint32_t count) {
    instruction step = STEP(.op = OP_INPUT, .slot = (uint32_t)called->detail);
    (void)given, (void)count;
    return called->flag ? value_of_vector(self, step)
                        : value_of_column(self, emit_instruction(self, step));
}

static const value *last_wish(compiler *self, const primitive *called, const value **given,
                              uint32_t count) {
    (void)called, (void)given, (void)count;
    return value_of_vector(self, STEP(.op = OP_LOAD, .slot = SLOT_VELOCITY));
}

static const value *from_machine(compiler *self, const primitive *called, const value **given,
                                 uint32_t count) {
    (void)given, (void)count;
    return value_of_column(
        self, emit_instruction(self, STEP(.op = (opcode)called->detail, .slot = self->draws++)));
}

static const value *infinity(compiler *self, const primitive *called, const value **given,
                             uint32_t count) {
    (void)called, (void)given, (void)count;
    return value_of_number(self, INFINITY);
}

/* Its three columns, or NULL after a mistake. */
static uint32_t *axes_of(compiler *self, const char *user, const value *given) {
    if (!given->count || given->numbers > 3 || given->numbers != given->count) {
        compiler_fail(self, "%s needs a tuple of up to three numbers; write (tup X Y)", user);
        return NULL;
    }
    uint32_t *axes = arena_new(&self->scratch, uint32_t, 3);
    for (uint32_t at = 0; at < 3; at++)
        axes[at] = at < given->count ? given->items[at]->column : emit_number(self, 0);
    return axes;
}

/* The flag is for walking there. */
static const value *line_of_sight(compiler *self, const primitive *called, const value **given,
                                  uint32_t count) {
    const uint32_t *axes = axes_of(self, called->name, given[count - 1]);
    if (!axes)
        return NULL;
    instruction step = {OP_SIGHT, .in = {axes[0], axes[1], axes[2], self->where.mask},
                        .slot = called->flag};
    for (int i = 0; i < 3; i++)
        step.on_edges |= column_is_field(self, axes[i]);
    for (int i = 0; step.on_edges && i < MOST_OPERANDS; i++)
        step.in[i] = emit_on_edges(self, step.in[i]);
    return value_of_column(self, emit_instruction(self, step));
}

static void store_if(compiler *self, uint32_t slot, uint32_t column, uint32_t mask) {
    emit_with(self, STEP(.op = OP_STORE_IF, .slot = slot), column, mask);
}

void emit_move(compiler *self, const value *velocity, uint32_t mask) {
    const uint32_t *axes =
        value_is_local(self, "mov", velocity) ? axes_of(self, "mov", velocity) : NULL;
    for (uint32_t at = 0; axes && at < 3; at++)
        store_if(self, SLOT_VELOCITY + at, axes[at], mask);
}

static const value *move(compiler *self, const primitive *called, const value **given,
                         uint32_t count) {
    (void)called;
    self->has_mov = true;
    emit_move(self, given[count - 1], self->where.mask);
    return given[0];
}

static const double *constants_in(compiler *self, const char *name, const value *usual) {
    const uint32_t *columns = value_columns(self, usual);
    double *numbers = arena_new(&self->program->store, double, usual->numbers);
    for (uint32_t at = 0; at < usual->numbers; at++)
        if (!column_is_constant(self, columns[at], &numbers[at]))
            compiler_fail(self, "the default of '%s' is not fixed; write plain numbers", name);
    return numbers;
}

const value *add_input(compiler *self, const char *name, const value *usual) {
    proto_program *program = self->program;
    const value *shape = usual ? usual : value_of_number(self, 0);
    const proto_input *known = NULL;
    vec_each (each, &program->inputs)
        if (strcmp(each->name, name) == 0)
            known = each;
    if (known && known < program->inputs.items + program->parameter_count)
        return compiler_fail(self, "'%s' is a parameter of the script; sense it by another name",
                             name);
    if (known &&
        (known->size != shape->numbers || !known->usual || !usual ||
         memcmp(known->usual, constants_in(self, name, usual), known->size * sizeof(double)) != 0))
        return compiler_fail(self, "'%s' has another default elsewhere; give it one", name);
    if (!known) {
        proto_input made = {arena_copy_string(&self->program->store, name), shape->numbers,
                            usual ? constants_in(self, name, usual) : NULL,
                            program->code->input_count};
        program->code->input_count += made.size;
        vec_push(&program->inputs, made);
        known = &vec_last(&program->inputs);
    }
    return value_from_slots(self, shape, STEP(.op = OP_INPUT, .slot = known->first));
}

/* A macro may have been handed the name. NULL if it is not known. */
static const char *read_name(compiler *self, const char *user, const form *source,
                             const binding *names) {
    while (names && source->type == FORM_SYMBOL) {
        if (!names->is_text || strcmp(names->name, source->text) != 0) {
            names = names->outer;
        } else if (!(source = names->text)) {
            return NULL;
        } else {
            names = names->text_names;
        }
    }
    if (source->type == FORM_SYMBOL)
        return source->text;
    compiler_fail(self, "%s needs a name here; write a word such as alarm", user);
    return NULL;
}

static const value *sense(compiler *self, const primitive *called, const form *call,
                          const binding *names) {
    const char *name = read_name(self, called->name, call->items[1], names);
    const value *usual =
        call->count > 2 ? expand(self, call->items[2], names) : value_of_number(self, 0);
    return name && usual ? add_input(self, name, usual) : NULL;
}

static const value *label(compiler *self, const primitive *called, const form *call,
                          const binding *names) {
    const char *name = read_name(self, called->name, call->items[1], names);
    if (name) {
        vec_push(&self->program->labels, arena_copy_string(&self->program->store, name));
        store_if(self, SLOT_LABEL, emit_number(self, self->program->labels.count),
                 self->where.mask);
    }
    return expand_body(self, call, 2, names);
}

/* It is raised in the round in which a member comes to it, and not again while the member stays. */
static const value *add_event(compiler *self, proto_event made, const value **values) {
    uint32_t *sizes = arena_new(&self->program->store, uint32_t, made.slot_count);
    for (uint32_t at = 0; at < made.slot_count; at++)
        if (!value_is_local(self, "an event", values[at]))
            return NULL;
    made.sizes = sizes;
    made.place = self->blame;
    made.first = self->program->code->slot_count;
    for (uint32_t at = 0; at < made.slot_count; at++)
        value_store(self, values[at], emit_slots(self, sizes[at] = values[at]->numbers));
    uint32_t is_new = emit_and(self, emit_not(self, self->where.was_here), self->where.mask);
    emit_with(self, STEP(.op = OP_RAISE, .slot = self->program->events.count), is_new, NO_COLUMN);
    vec_push(&self->program->events, made);
    return value_of_number(self, 1);
}

static const value *raise_event(compiler *self, const primitive *called, const form *call,
                                const binding *names) {
    const char *name = read_name(self, called->name, call->items[1], names);
    if (call->count % 2)
        return compiler_fail(self, "a slot has no value; write (raise EVENT SLOT VALUE...)");
    uint32_t count = call->count / 2 - 1;
    const char **slots = arena_new(&self->program->store, const char *, count);
    const value **values = arena_new(&self->scratch, const value *, count);
    for (uint32_t at = 0; at < count; at++) {
        const char *slot = read_name(self, called->name, call->items[2 + 2 * at], names);
        slots[at] = arena_copy_string(&self->program->store, slot ? slot : "");
        values[at] = expand(self, call->items[3 + 2 * at], names);
    }
    return name ? add_event(self,
                            (proto_event){arena_copy_string(&self->program->store, name), slots,
                                          .slot_count = count},
                            values)
                : NULL;
}

static const value *finish(compiler *self, const primitive *called, const value **given,
                           uint32_t count) {
    static const char *const slots[] = {"value"};
    (void)called;
    return add_event(self, (proto_event){.slots = slots, .slot_count = count}, given);
}

const primitive proto_senses[] = {
    {"position", 0, 0, own_input, .detail = INPUT_POSITION, .flag = true},
    {"last-position", 0, 0, own_input, .detail = INPUT_LAST_POSITION, .flag = true},
    {"last-mov", 0, 0, .function = last_wish},
    {"mid", 0, 0, own_input, .detail = INPUT_NUMBER},
    {"dt", 0, 0, from_machine, .detail = OP_SECONDS},
    {"random", 0, 0, from_machine, .detail = OP_RANDOM},
    {"inf", 0, 0, .function = infinity},
    {"line-of-sight", 1, 1, .function = line_of_sight},
    {"clear-path", 1, 1, .function = line_of_sight, .flag = true},
    {"mov", 1, 1, .function = move},
    {"sense", 1, 2, .special = sense},
    {"label", 2, ANY_NUMBER, .special = label},
    {"raise", 1, ANY_NUMBER, .special = raise_event},
    {"finish", 0, 1, .function = finish},
    {0},
};
